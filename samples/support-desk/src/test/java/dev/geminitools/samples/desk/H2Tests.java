package dev.geminitools.samples.desk;

import java.nio.file.Path;

import org.junit.jupiter.api.io.TempDir;

class H2Tests extends AbstractSharedDatabaseTests {

	@TempDir
	static Path folder;

	@Override
	String database() {
		return "jdbc:h2:async:" + folder.resolve("desk") + ";WRITE_DELAY=0;LOCK_TIMEOUT=30000;DB_CLOSE_ON_EXIT=FALSE";
	}

}
