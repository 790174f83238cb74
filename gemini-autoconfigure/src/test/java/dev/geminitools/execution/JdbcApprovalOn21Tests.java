package dev.geminitools.execution;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

import javax.sql.DataSource;

import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceInitializationAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.approval.ApprovalRepository;
import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.error.GeminiApprovalException.Reason;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;

class JdbcApprovalOn21Tests extends AbstractApprovalOn21Tests {

	private static final String JDBC = "gemini-tools.approvals.store=jdbc";

	private ApplicationContextRunner instance(String url, String... properties) {
		return application(CONFIRM_PAY, JDBC, "spring.datasource.url=" + url).withPropertyValues(properties)
			.withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class,
					DataSourceInitializationAutoConfiguration.class));
	}

	private static String h2() {
		return "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
	}

	private ApplicationContextRunner instanceOn(String database) {
		if ("h2".equals(database)) {
			return instance(h2());
		}
		String url = System.getProperty("postgresql.url", "");
		Assumptions.assumeFalse(url.isEmpty(), "-Dpostgresql.url does not name a database");
		return instance(url, "gemini-tools.approvals.initialize-schema=always",
				"spring.datasource.hikari.auto-commit=false");
	}

	@ParameterizedTest
	@ValueSource(strings = { "h2", "postgresql" })
	void twoInstancesThatRaceForAnApprovalPayOnce(String database) {
		this.gemini.respondWith((request) -> request.rawBody().contains("functionResponse") ? DONE : PAY);
		ApplicationContextRunner instance = instanceOn(database);
		instance.run((first) -> instance.run((second) -> {
			for (int turn = 1; turn <= 15; turn++) {
				ChatResponse paused = chat(first).prompt("A NUL \0 and ü").call().chatResponse();
				List<String> outcomes = Flux.just(first, second, first, second)
					.flatMap((context) -> Mono.fromCallable(() -> resume(chat(context), paused).call().content())
						.subscribeOn(Schedulers.boundedElastic())
						.onErrorResume(GeminiApprovalException.class, (ex) -> Mono.just(ex.getReason().name())))
					.collectList()
					.block(Delivery.PATIENCE);
				assertThat(outcomes).containsOnlyOnce("Done.").containsOnly("Done.", "ALREADY_RESUMED");
				assertThat(this.ran).hasSize(turn);
			}
		}));
		assertThat(sent("/contents/0/parts/0/text").asString()).isEqualTo("A NUL \0 and ü");
	}

	@ParameterizedTest
	@ValueSource(strings = { "h2", "postgresql" })
	void callersRollbackNeitherLosesATurnNorGivesItsApprovalBack(String database) {
		instanceOn(database).run((context) -> {
			this.gemini.enqueue(PAY, DONE);
			TransactionTemplate transaction = new TransactionTemplate(
					new DataSourceTransactionManager(context.getBean(DataSource.class)));
			ChatResponse paused = transaction.execute((status) -> {
				status.setRollbackOnly();
				return chat(context).prompt("Go").call().chatResponse();
			});
			transaction.executeWithoutResult((status) -> {
				status.setRollbackOnly();
				resume(chat(context), paused).call().content();
			});
			assertRefused(Reason.ALREADY_RESUMED, () -> resume(chat(context), paused).call().content());
		});
		assertThat(this.ran).containsExactly("pay 60");
	}

	@Test
	void expiredEntriesAreDeleted() {
		instance(h2()).run((context) -> {
			ApprovalRepository repository = context.getBean(ApprovalRepository.class);
			repository.add("old", "1", Instant.now().minusSeconds(1));
			repository.add("new", "2", Instant.now().plusSeconds(600));
			assertThat(repository.find("old")).isNull();
			assertThat(repository.find("new")).isEqualTo("2");
		});
	}

	@Test
	void applicationsOwnSchemaScriptStillRuns() {
		instance(h2(),
				"spring.sql.init.schema-locations=classpath:org/springframework/ai/chat/memory/repository/jdbc/schema-h2.sql")
			.run((context) -> assertThat(JdbcClient.create(context.getBean(DataSource.class))
				.sql("SELECT COUNT(*) FROM SPRING_AI_CHAT_MEMORY")
				.query(Integer.class)
				.single()).isZero());
	}

	@Test
	void missingTableOrDataSourceStopsTheStartWithTheRemedy() {
		instance(h2(), "gemini-tools.approvals.initialize-schema=never")
			.run((context) -> assertThat(context).getFailure()
				.rootCause()
				.hasMessageContaining("gemini_approval cannot be read"));
		application(JDBC).run(
				(context) -> assertThat(context).getFailure().rootCause().hasMessageContaining("no single DataSource"));
		application(JDBC).withClassLoader(new FilteredClassLoader(JdbcClient.class))
			.run((context) -> assertThat(context).getFailure()
				.rootCause()
				.hasMessageContaining("no single DataSource"));
	}

}
