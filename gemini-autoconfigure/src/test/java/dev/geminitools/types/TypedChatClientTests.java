package dev.geminitools.types;

import java.io.IOException;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientBuilderCustomizer;
import org.springframework.ai.chat.client.DefaultChatClient;
import org.springframework.ai.chat.client.DefaultChatClientBuilder;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.ai.model.chat.client.autoconfigure.ChatClientBuilderConfigurer;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.core.ParameterizedTypeReference;
import reactor.core.publisher.Mono;
import tools.jackson.databind.DatabindException;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.callback.JavaToolCallback;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.internal.support.Json;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.GeminiToolCallbacks;
import dev.geminitools.types.Takers.Due;
import dev.geminitools.types.Takers.Rating;
import dev.geminitools.types.Takers.Shirt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

class TypedChatClientTests extends AbstractGeminiTests {

	private static final Reply SMALL = Reply.text("{\"size\":\"size.s\"}");

	private void withBuilder(String mode, Consumer<ChatClient.Builder> test) {
		Applications.against(this.gemini)
			.withPropertyValues("gemini-tools.output.mode=" + mode)
			.run((context) -> test.accept(context.getBean(ChatClient.Builder.class)));
	}

	private <T> T answer(ChatClient.Builder builder, String reply, Class<T> type) {
		this.gemini.enqueue(Reply.text(text(reply)));
		return builder.build().prompt("Go").call().entity(type);
	}

	@Test
	void castsCopiesAndEveryFormOfEntityKeepWorking() {
		this.gemini.respondWith((request) -> SMALL);
		withBuilder("native", (builder) -> {
			DefaultChatClient client = (DefaultChatClient) ((DefaultChatClientBuilder) builder).defaultSystem("Hi")
				.build();
			assertThat(((DefaultChatClient.DefaultChatClientRequestSpec) client.prompt()).getSystemText())
				.isEqualTo("Hi");
			assertThat(client.prompt("Go").call()).isInstanceOf(DefaultChatClient.DefaultCallResponseSpec.class);
			assertThat(client).isEqualTo(client).isNotEqualTo(builder.build());
			ParameterizedTypeReference<Shirt> reference = new ParameterizedTypeReference<>() {
			};
			for (ChatClient copy : List.of(builder.clone().build(), client.mutate().build(),
					client.prompt().mutate().build())) {
				copy.prompt("Go").call().entity(reference);
				copy.prompt("Go").call().entity(Shirt.class, (entity) -> entity.validateSchema());
				copy.prompt("Go").call().responseEntity(reference, (entity) -> entity.useProviderStructuredOutput());
			}
			assertThat(this.gemini.requests()).hasSize(9)
				.allSatisfy((request) -> assertThat(request.rawBody()).contains("size.s"));
			assertThatIllegalArgumentException().isThrownBy(() -> client.prompt().tools("no tool"))
				.withMessageContaining("No @Tool annotated methods");
			assertThatIllegalArgumentException().isThrownBy(() -> client.prompt().tools(null, this.weather))
				.withMessageContaining("null elements");
		});
	}

	@Test
	void customizersToolsAreDescribedAndOtherProvidersAreNot() {
		Applications.against(this.gemini)
			.withBean(ChatClientBuilderCustomizer.class, () -> (builder) -> builder.defaultTools(new Legacy()))
			.run((context) -> {
				assertThat(toolsOf(context.getBean(ChatClient.Builder.class)))
					.hasOnlyElementsOfType(JavaToolCallback.class)
					.isNotEmpty();
				ChatClient.Builder other = context.getBean(ChatClientBuilderConfigurer.class)
					.configure(ChatClient.builder((prompt) -> new ChatResponse(List.of())));
				assertThat(other).isExactlyInstanceOf(DefaultChatClientBuilder.class);
				assertThat(toolsOf(other)).hasOnlyElementsOfType(MethodToolCallback.class).isNotEmpty();
			});
	}

	private static List<ToolCallback> toolsOf(ChatClient.Builder builder) {
		return ((DefaultChatClient.DefaultChatClientRequestSpec) builder.build().prompt()).getToolCallbacks();
	}

	@Test
	void usersConverterIsUntouchedAndAComponentNamedTypeIsNoMap() {
		this.gemini.enqueue(Reply.text(text("{'name':'Tea','type':{'label':'x'}}")));
		BeanOutputConverter<Takers.Product> converter = new BeanOutputConverter<>(Takers.Product.class);
		withBuilder("auto", (builder) -> builder.build().prompt("Go").call().entity(converter));
		assertThat(sent("/generationConfig/responseJsonSchema"))
			.isEqualTo(Json.MAPPER.readTree(converter.getJsonSchema()));
	}

	@Test
	void uncheckedAnswerIsShownTheSchemaAndTakesWhatSpringAiTakes() {
		Applications.against(this.gemini).withPropertyValues("gemini-tools.output.validate=false").run((context) -> {
			ChatClient.Builder builder = context.getBean(ChatClient.Builder.class);
			assertThat(answer(builder, "<think>Hm</think>\n```json\n{'stars':99,'more':1}\n```", Rating.class).stars())
				.isEqualTo(99);
			assertThat(sent("/contents/0/parts/0/text").asString()).contains("\"maximum\":5");
			assertThat(answer(builder, "{'stars':'4'}", Rating.class).stars()).isEqualTo(4);
			assertThat(answer(builder, "{'stars':4.5}", Rating.class).stars()).isEqualTo(4);
			assertThat(answer(builder, "{'price':1.5}", Object.class)).isEqualTo(Map.of("price", 1.5));
			assertThat(answer(builder, "'a warm red'", Colour.class)).isEqualTo(Colour.RED);
			assertThat(answer(builder, "{'label':'<think>x</think>'}", Takers.Category.class).label())
				.isEqualTo("<think>x</think>");
			assertThatExceptionOfType(DatabindException.class).isThrownBy(() -> answer(builder, "{}", Rating.class));
		});
	}

	@Test
	void checkedAnswerIsBoundAsItWasChecked() {
		withBuilder("native", (builder) -> assertThat(
				answer(builder, "{'count':1,'colour':'RED','at':'2030-01-31T09:30:00+09:00'}", Delivered.class).batch())
			.hasToString("Batch[count=1, spare=0, colour=a warm red, at=2030-01-31T09:30+09:00]"));
	}

	@Test
	void providerStructuredOutputIsBoundInTheCheck() {
		this.gemini.enqueue(Reply.text("{\"day\":\"soon\"}"), Reply.text("{\"day\":\"2030-01-31\"}"));
		withBuilder("prompted", (builder) -> assertThat(
				builder.build().prompt("Go").call().entity(Due.class, (entity) -> entity.useProviderStructuredOutput()))
			.hasToString("Due[day=2030-01-31]"));
		assertThat(sent(0, "/contents/0/parts/0/text").asString()).isEqualTo("Go");
	}

	@Test
	void handBuiltClientGetsTheSameCheckFromTheConverter() {
		this.gemini.enqueue(Reply.text("{\"day\":\"soon\"}"), Reply.text("{\"day\":\"2030-01-31\"}"));
		ChatClient chat = chat(model());
		Object calendar = new Legacy();
		Due due = chat.prompt("When is it due?")
			.tools(List.of(GeminiToolCallbacks.from(calendar)))
			.advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE))
			.call()
			.entity(GeminiOutputConverters.of(Due.class));
		assertThat(due).hasToString("Due[day=2030-01-31]");
	}

	@Test
	void streamTakesTheSameConverter() {
		this.gemini.enqueue(Reply.text("{\"day\":\"2030-01-31\"}"));
		ChatClient chat = chat(model());
		StructuredOutputConverter<Due> converter = GeminiOutputConverters.of(Due.class);
		Mono<Due> due = chat.prompt("When is it due?")
			.advisors(GeminiAdvisorParams.outputFormat(converter))
			.stream()
			.content()
			.collect(Collectors.joining())
			.map(converter::convert);
		assertThat(due.block(Delivery.PATIENCE)).hasToString("Due[day=2030-01-31]");
	}

	@ParameterizedTest
	@ValueSource(strings = { "native", "prompted" })
	void validationAdvisorsRetriesDoNotMultiplyWithCorrections(String mode) {
		this.gemini.respondWith((request) -> Reply.text("{\"stars\":99}"));
		withBuilder(mode, (builder) -> {
			Throwable failure = catchThrowable(() -> builder.build()
				.prompt("Go")
				.call()
				.entity(Rating.class, (entity) -> entity.validateSchema()));
			assertThat(failure).isInstanceOf(GeminiOutputException.class);
		});
		assertThat(this.gemini.requests()).hasSize(3);
	}

	@Test
	void uncheckedPassedObjectKeepsSpringAisHabits() {
		ToolCallback[] tools = new JavaTools(new JavaTypes(null), () -> false).of(new Legacy())
			.toArray(ToolCallback[]::new);
		assertThat(tools).extracting((tool) -> tool.getToolDefinition().name())
			.containsExactly("inherited", "open", "weigh");
		assertThat(tools[2].call(text("{'extra':{'kilos':1.5},'rating':'{\\'stars\\':2}'}")))
			.isEqualTo("\"Kilos 1.5 Rating[stars=2] null\"");
		assertThatExceptionOfType(ToolExecutionException.class).isThrownBy(() -> tools[1].call("{}"))
			.withCauseExactlyInstanceOf(IOException.class);
	}

	record Delivered(@JsonUnwrapped Batch batch) {
	}

	record Batch(int count, @ToolParam(required = false) int spare, Colour colour, ZonedDateTime at) {
	}

	enum Colour {

		RED;

		@Override
		public String toString() {
			return "a warm red";
		}

	}

	static class Base {

		@Tool
		void inherited() {
			throw new UnsupportedOperationException();
		}

	}

	static class Legacy extends Base {

		@Tool
		private String weigh(Map<String, Object> extra, Rating rating, String note) {
			return "Kilos " + (Double) extra.get("kilos") + " " + rating + " " + note;
		}

		@Tool
		void open() throws IOException {
			throw new IOException("Locked");
		}

	}

}
