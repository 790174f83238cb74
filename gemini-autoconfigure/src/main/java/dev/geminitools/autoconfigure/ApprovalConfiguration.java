package dev.geminitools.autoconfigure;

import java.time.Clock;

import javax.sql.DataSource;

import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.jdbc.init.DataSourceScriptDatabaseInitializer;
import org.springframework.boot.jdbc.init.PlatformPlaceholderDatabaseDriverResolver;
import org.springframework.boot.sql.init.DatabaseInitializationMode;
import org.springframework.boot.sql.init.DatabaseInitializationSettings;
import org.springframework.boot.sql.init.dependency.DatabaseInitializationDependencyConfigurer;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.approval.ApprovalRepository;
import dev.geminitools.internal.approval.InMemoryApprovalRepository;
import dev.geminitools.internal.approval.JdbcApprovalRepository;
import dev.geminitools.internal.approval.PausedTurns;

/**
 * Where paused turns are kept.
 */
@Configuration(proxyBeanMethods = false)
class ApprovalConfiguration {

	private static final String STORE = "gemini-tools.approvals.store";

	private static final String NO_DATA_SOURCE = STORE + " is jdbc, but the application has no single DataSource.";

	private static final String ADD_DATA_SOURCE = "Add spring-boot-starter-jdbc and set spring.datasource.url, mark one "
			+ "DataSource as @Primary, or set " + STORE + " to memory.";

	@Bean
	@ConditionalOnMissingBean
	ApprovalRepository geminiApprovalRepository(GeminiToolsProperties properties) {
		if (properties.getApprovals().getStore() == ApprovalProperties.Store.JDBC) {
			throw new InvalidSettingException(NO_DATA_SOURCE, ADD_DATA_SOURCE);
		}
		return new InMemoryApprovalRepository();
	}

	@Bean
	PausedTurns geminiPausedTurns(GeminiToolsProperties properties, ObjectProvider<ApprovalRepository> repository) {
		return InvalidSettingException.guard("approvals.time-to-live",
				() -> new PausedTurns(SingletonSupplier.of(repository::getObject),
						properties.getApprovals().getTimeToLive(), Clock.systemUTC()));
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass({ JdbcClient.class, DataSourceScriptDatabaseInitializer.class })
	@ConditionalOnProperty(name = STORE, havingValue = "jdbc")
	@ConditionalOnMissingBean(ApprovalRepository.class)
	@Import(DatabaseInitializationDependencyConfigurer.class)
	@ImportRuntimeHints(Jdbc.Hints.class)
	static class Jdbc {

		@Bean
		DataSourceScriptDatabaseInitializer geminiApprovalSchemaInitializer(ObjectProvider<DataSource> dataSources,
				GeminiToolsProperties properties) {
			ApprovalProperties approvals = properties.getApprovals();
			DataSource dataSource = require(dataSources);
			DatabaseInitializationSettings settings = new DatabaseInitializationSettings();
			settings.setMode(DatabaseInitializationMode.valueOf(approvals.getInitializeSchema().name()));
			if (settings.getMode() != DatabaseInitializationMode.NEVER) {
				settings.setSchemaLocations(
						new PlatformPlaceholderDatabaseDriverResolver().resolveAll(dataSource, approvals.getSchema()));
			}
			// Instances that start together can both try to create the table, so an error
			// is ignored here. The repository bean then checks that the table exists.
			settings.setContinueOnError(true);
			return new DataSourceScriptDatabaseInitializer(dataSource, settings);
		}

		@Bean
		@DependsOnDatabaseInitialization
		ApprovalRepository geminiJdbcApprovalRepository(ObjectProvider<DataSource> dataSources) {
			ApprovalRepository repository = new JdbcApprovalRepository(require(dataSources));
			try {
				repository.find("startup");
			}
			catch (BadSqlGrammarException ex) {
				throw new InvalidSettingException(STORE + " is jdbc, but the table gemini_approval cannot be read.",
						"Set gemini-tools.approvals.initialize-schema to always, or create the table with the script "
								+ "dev/geminitools/approval/schema-postgresql.sql of gemini-autoconfigure.");
			}
			return repository;
		}

		private static DataSource require(ObjectProvider<DataSource> dataSources) {
			return dataSources.getIfUnique(() -> {
				throw new InvalidSettingException(NO_DATA_SOURCE, ADD_DATA_SOURCE);
			});
		}

		static class Hints implements RuntimeHintsRegistrar {

			@Override
			public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
				hints.resources().registerPattern("dev/geminitools/approval/schema-*.sql");
			}

		}

	}

}
