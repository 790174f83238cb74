package dev.geminitools.samples.desk;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+",
		disabledReason = "-Dpostgresql.url does not name a database")
class PostgreSqlTests extends AbstractSharedDatabaseTests {

	@Override
	String database() {
		return System.getProperty("postgresql.url");
	}

}
