package dev.geminitools.tool;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

import javax.tools.ToolProvider;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Description;
import org.springframework.context.aot.AbstractAotProcessor;
import org.springframework.context.aot.AotApplicationContextInitializer;
import org.springframework.context.aot.ContextAotProcessor;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.javapoet.ClassName;

import dev.geminitools.autoconfigure.GeminiToolResolverAutoConfiguration;

import static org.assertj.core.api.Assertions.assertThat;

class ToolBeanAotProcessorTests {

	@TempDir
	Path output;

	private RuntimeHints hints;

	@Test
	void hintsCoverWhatToolsTakeAndReturn() {
		process();
		for (Class<?> type : List.of(ToolTypes.Voucher.class, ToolTypes.Dog.class, ToolTypes.Node.class, Answer.class,
				BeanToolCallbackTests.Brackets.class)) {
			assertThat(RuntimeHintsPredicates.reflection()
				.onType(type)
				.withMemberCategory(MemberCategory.INVOKE_DECLARED_CONSTRUCTORS)).as(type.getName())
				.accepts(this.hints);
		}
	}

	@Test
	void toolsWorkInAContextThatWasProcessedAheadOfTime() throws Exception {
		String initializer = process().reflectionName();
		String classPath = System.getProperty("java.class.path") + File.pathSeparator + this.output;
		try (Stream<Path> files = Files.walk(this.output)) {
			String[] arguments = Stream
				.concat(Stream.of("-proc:none", "-cp", classPath),
						files.map(Path::toString).filter((file) -> file.endsWith(".java")))
				.toArray(String[]::new);
			assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
		}
		// Generated code uses package-private members, so one class loader must load it
		// all.
		Path result = this.output.resolve("result.txt");
		Process application = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
				"-cp", classPath, "-Dgemini-tools.include=count,direct", Processed.class.getName(), initializer)
			.redirectErrorStream(true)
			.redirectOutput(result.toFile())
			.start();
		try {
			assertThat(application.waitFor(2, TimeUnit.MINUTES)).isTrue();
		}
		finally {
			application.destroy();
		}
		assertThat(result).content().contains("Counts trees", "{\"text\":\"oak\"}", "<0>");
	}

	private ClassName process() {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		context.register(Tools.class, GeminiToolResolverAutoConfiguration.class);
		context.registerBean(BeanFactoryInitializationAotProcessor.class,
				() -> (factory) -> (generation, code) -> this.hints = generation.getRuntimeHints());
		AbstractAotProcessor.Settings settings = AbstractAotProcessor.Settings.builder()
			.sourceOutput(this.output)
			.resourceOutput(this.output)
			.classOutput(this.output)
			.groupId("test")
			.artifactId("test")
			.build();
		return new ContextAotProcessor(Processed.class, settings) {

			@Override
			protected GenericApplicationContext prepareApplicationContext(Class<?> application) {
				return context;
			}

		}.process();
	}

	public static final class Processed {

		public static void main(String[] args) {
			try (GenericApplicationContext context = new GenericApplicationContext()) {
				AotApplicationContextInitializer.forInitializerClasses(args).initialize(context);
				context.refresh();
				List<ToolCallback> tools = context.getBean(GeminiToolCallbackResolver.class).included();
				System.out.println(tools.get(0).getToolDefinition().description());
				System.out.println(tools.get(0).call("[{\"name\":\"oak\",\"children\":[]}]"));
				System.out.println(tools.get(1).call("{\"payments\":[],\"animal\":{\"species\":\"dog\"}}"));
			}
		}

	}

	record Answer(String text) {
	}

	@Configuration(proxyBeanMethods = false)
	static class Tools {

		@Tool(resultConverter = BeanToolCallbackTests.Brackets.class)
		int direct(List<ToolTypes.Payment> payments, ToolTypes.Animal animal) {
			return payments.size();
		}

		@Bean
		@Description("Counts trees")
		Function<List<ToolTypes.Node>, Answer> count() {
			return (trees) -> new Answer(trees.get(0).name());
		}

	}

}
