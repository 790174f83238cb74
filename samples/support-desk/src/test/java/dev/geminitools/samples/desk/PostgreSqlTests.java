package dev.geminitools.samples.desk;

import java.util.UUID;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * Runs in a schema of its own, since other tests use the same database.
 */
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+",
		disabledReason = "-Dpostgresql.url does not name a database")
class PostgreSqlTests extends AbstractSharedDatabaseTests {

	private final String url = System.getProperty("postgresql.url", "");

	private final String schema = "desk_" + UUID.randomUUID().toString().replace("-", "");

	@Override
	String database() {
		execute("CREATE SCHEMA IF NOT EXISTS " + this.schema);
		return this.url + (this.url.contains("?") ? "&" : "?") + "currentSchema=" + this.schema;
	}

	@AfterAll
	void dropSchema() {
		execute("DROP SCHEMA " + this.schema + " CASCADE");
	}

	private void execute(String sql) {
		new JdbcTemplate(new DriverManagerDataSource(this.url)).execute(sql);
	}

}
