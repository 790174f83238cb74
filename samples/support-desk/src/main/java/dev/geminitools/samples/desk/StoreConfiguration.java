package dev.geminitools.samples.desk;

import javax.sql.DataSource;

import org.springframework.ai.session.DefaultSessionService;
import org.springframework.ai.session.SessionService;
import org.springframework.ai.session.jdbc.JdbcSessionRepository;
import org.springframework.boot.jdbc.init.DataSourceScriptDatabaseInitializer;
import org.springframework.boot.jdbc.init.PlatformPlaceholderDatabaseDriverResolver;
import org.springframework.boot.sql.init.DatabaseInitializationMode;
import org.springframework.boot.sql.init.DatabaseInitializationSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class StoreConfiguration {

	@Bean
	DataSourceScriptDatabaseInitializer tables(DataSource dataSource) {
		DatabaseInitializationSettings settings = new DatabaseInitializationSettings();
		settings.setMode(DatabaseInitializationMode.ALWAYS);
		settings.setSchemaLocations(new PlatformPlaceholderDatabaseDriverResolver().resolveAll(dataSource,
				"classpath:org/springframework/ai/session/jdbc/schema-@@platform@@.sql", "classpath:schema.sql"));
		return new DataSourceScriptDatabaseInitializer(dataSource, settings);
	}

	@Bean
	SessionService sessions(DataSource dataSource) {
		return new MetadataKeepingSessions(DefaultSessionService.builder()
			.sessionRepository(JdbcSessionRepository.builder().dataSource(dataSource).build())
			.build());
	}

}
