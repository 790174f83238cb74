package dev.geminitools.autoconfigure;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

import org.springframework.boot.convert.DurationUnit;

/**
 * The settings under {@code gemini-tools.approvals}.
 *
 * @since 0.1.0
 */
public class ApprovalProperties {

	/**
	 * Where paused turns are kept.
	 */
	private Store store = Store.MEMORY;

	/**
	 * How long a paused turn can be resumed. A bare number is seconds.
	 */
	@DurationUnit(ChronoUnit.SECONDS)
	private Duration timeToLive = Duration.ofDays(7);

	/**
	 * When the table of the JDBC store is created at startup.
	 */
	private InitializeSchema initializeSchema = InitializeSchema.EMBEDDED;

	/**
	 * Location of the script that creates that table.
	 */
	private String schema = "classpath:dev/geminitools/approval/schema-@@platform@@.sql";

	public Store getStore() {
		return this.store;
	}

	public void setStore(Store store) {
		this.store = store;
	}

	public Duration getTimeToLive() {
		return this.timeToLive;
	}

	public void setTimeToLive(Duration timeToLive) {
		this.timeToLive = timeToLive;
	}

	public InitializeSchema getInitializeSchema() {
		return this.initializeSchema;
	}

	public void setInitializeSchema(InitializeSchema initializeSchema) {
		this.initializeSchema = initializeSchema;
	}

	public String getSchema() {
		return this.schema;
	}

	public void setSchema(String schema) {
		this.schema = schema;
	}

	/**
	 * Where paused turns are kept.
	 */
	public enum Store {

		/**
		 * On this instance's heap, until it stops.
		 */
		MEMORY,

		/**
		 * In a table of the application's DataSource.
		 */
		JDBC

	}

	/**
	 * When the table is created. These are the values of Boot's
	 * DatabaseInitializationMode, which an application without JDBC does not have.
	 */
	public enum InitializeSchema {

		/**
		 * In any database.
		 */
		ALWAYS,

		/**
		 * Only in an embedded database.
		 */
		EMBEDDED,

		/**
		 * Never.
		 */
		NEVER

	}

}
