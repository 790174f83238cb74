package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.beans.BeanUtils;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.StringUtils;

/**
 * One request through an application's auto-configured {@code ChatClient}, with
 * {@code tools(object)} for a new object that has 169 {@code @Tool} methods.
 *
 * @since 0.1.0
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class ToolObjectBenchmark {

	private static final int METHODS = 169;

	private static final String METHOD = """
			@Tool(description = "%s")
			public String %s(@ToolParam(description = "Words to look for") String query, int limit, java.util.List<String> labels) {
				return query;
			}
			""";

	@Param({ Contender.STARTER, Contender.SPRING_AI })
	public String client;

	private SinkServer server;

	private ConfigurableApplicationContext context;

	private ChatClient chat;

	private Class<?> type;

	@Setup
	public void start() throws IOException {
		this.server = new SinkServer(Work.TEXT_REPLY);
		this.context = Applications.of(this.client, this.server.baseUrl());
		this.chat = this.context.getBean(ChatClient.Builder.class).build();
		this.type = compileTools();
		String body = new String(this.server.capture(this::toolObject).get(0), StandardCharsets.UTF_8);
		Assert.state(StringUtils.countOccurrencesOf(body, Work.DESCRIPTION) == METHODS,
				"The contender does other work");
	}

	private static Class<?> compileTools() throws IOException {
		Path folder = Files.createTempDirectory("tools");
		try {
			Path source = Files.writeString(folder.resolve("ManyTools.java"),
					IntStream.range(0, METHODS)
						.mapToObj((number) -> METHOD.formatted(Work.DESCRIPTION, Work.toolName(number)))
						.collect(Collectors.joining("",
								"import " + Tool.class.getPackageName() + ".*; public class ManyTools {", "}")));
			int status = ToolProvider.findFirst("javac")
				.orElseThrow()
				.run(System.out, System.err, "-parameters", "-proc:none", source.toString());
			Assert.state(status == 0, "The tools could not be compiled");
			try (URLClassLoader loader = new URLClassLoader(new URL[] { folder.toUri().toURL() })) {
				return ClassUtils.resolveClassName("ManyTools", loader);
			}
		}
		finally {
			FileSystemUtils.deleteRecursively(folder);
		}
	}

	@Benchmark
	public @Nullable String toolObject() {
		return this.chat.prompt(Work.QUESTION).tools(BeanUtils.instantiateClass(this.type)).call().content();
	}

	@TearDown
	public void stop() throws IOException {
		this.context.close();
		this.server.close();
	}

}
