package dev.geminitools.result;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.ImmutableMultimap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.FileUrlResource;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.SliceImpl;
import org.springframework.data.domain.Window;
import org.springframework.data.util.Streamable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.mock.web.MockMultipartFile;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.userdetails.User;
import org.springframework.web.context.request.async.DeferredResult;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Writing a result has no side effect, sends nothing that the application's JSON hides,
 * and never sends a library object's internals. Each leaf is tried in random wrappers.
 */
class ResultLawTests extends AbstractResultTests {

	private static final String DATA = "wanted";

	private static final String SECRET = "hidden";

	// All the names that the data and the wrappers' forms have.
	private static final Set<String> NAMES = Set.of("result", "value", "name", "content", "number", "size", "last",
			"totalElements", "totalPages");

	private static final List<Function<Object, Object>> WRAPPERS = List.of(Holder::new, Optional::of,
			(value) -> List.of(value), (value) -> new Object[] { value }, (value) -> Map.of("value", value),
			AtomicReference::new, Mono::just, (value) -> Flux.just(value), CompletableFuture::completedFuture,
			CompletableFuture::completedStage, (value) -> Stream.of(value), (value) -> List.of(value).iterator(),
			(value) -> (Iterable<Object>) List.of(value)::iterator, (value) -> Streamable.of(List.of(value)),
			(value) -> new PageImpl<>(List.of(value)), (value) -> new SliceImpl<>(List.of(value)),
			(value) -> Window.from(List.of(value), ScrollPosition::offset),
			(value) -> ResponseEntity.ok().header("Set-Cookie", SECRET).body(value),
			(value) -> JsonNodeFactory.instance.objectNode().putPOJO("value", value),
			(value) -> Json.object().putPOJO("value", value));

	private final List<String> effects = new CopyOnWriteArrayList<>();

	private Path file;

	@BeforeEach
	void writeFile(@TempDir Path folder) throws IOException {
		this.file = Files.writeString(folder.resolve(SECRET + ".txt"), DATA);
	}

	private List<Callable<Object>> data() {
		byte[] bytes = DATA.getBytes(StandardCharsets.UTF_8);
		return List.of(() -> DATA, () -> new Account(DATA, SECRET, SECRET), () -> new StringBuilder(DATA),
				() -> URI.create(DATA), () -> CharBuffer.wrap(DATA), () -> new FileSystemResource(this.file),
				() -> new FileUrlResource(this.file.toString()), () -> Files.newInputStream(this.file),
				() -> Files.newBufferedReader(this.file), () -> Files.lines(this.file), () -> new Scanner(DATA),
				() -> new MockMultipartFile(SECRET, bytes), () -> new SerialClob(DATA.toCharArray()),
				() -> new SerialBlob(bytes),
				() -> new IllegalArgumentException(DATA, new IllegalStateException(SECRET)));
	}

	private List<Callable<Object>> machinery() {
		return List.of(Thread::currentThread, ForkJoinPool::commonPool, Runtime::getRuntime,
				() -> getClass().getClassLoader(), () -> this.file.getFileSystem(), () -> Files.getFileStore(this.file),
				() -> Files.readAttributes(this.file, BasicFileAttributes.class),
				() -> this.file.toUri().toURL().openConnection(),
				() -> Channels.newChannel(new ByteArrayOutputStream()), OutputStream::nullOutputStream,
				StringWriter::new, () -> new ProcessBuilder(SECRET), () -> (Runnable) () -> this.effects.add("run"),
				() -> (Callable<Object>) () -> this.effects.add("call"),
				() -> (Supplier<Object>) () -> this.effects.add("get"), Stream::builder, DeferredResult::new,
				() -> ServerSentEvent.builder(SECRET).build(), HttpHeaders::new, () -> ImmutableMultimap.of(1, 2),
				() -> DefaultDataBufferFactory.sharedInstance.wrap(new byte[1]),
				() -> new User(SECRET, SECRET, List.of()),
				() -> new UsernamePasswordAuthenticationToken(SECRET, SECRET), () -> Json.MAPPER);
	}

	@ParameterizedTest
	@EnumSource
	void dataIsSentAndMachineryIsAnError(Route route) {
		Random random = new Random(route.name().hashCode());
		application()
			.withBean(JsonMapperBuilderCustomizer.class, () -> (mapper) -> mapper.addMixIn(Account.class, MixIn.class))
			.run((context) -> {
				for (int depth : new int[] { 1, 2, 4 }) {
					for (Callable<Object> leaf : data()) {
						Object inner = leaf.call();
						Object value = wrap(inner, depth, random);
						JsonNode result = resultOf(route, context, () -> value);
						assertThat(result.toString()).as("a %s", inner.getClass()).containsOnlyOnce(DATA);
						// An exception that is the whole result is an error.
						assertThat(namesIn(result).filter((name) -> !name.equals("error"))).isSubsetOf(NAMES);
						assertHarmless();
					}
					for (Callable<Object> leaf : machinery()) {
						Object inner = leaf.call();
						Object value = wrap(inner, depth - 1, random);
						assertThat(resultOf(route, context, () -> value).toString()).as("a %s", inner.getClass())
							.startsWith("{\"error\":\"" + UNWRITTEN);
						assertHarmless();
					}
				}
			});
	}

	private void assertHarmless() {
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain(SECRET);
		assertThat(this.file).hasContent(DATA);
		assertThat(this.effects).isEmpty();
	}

	private static Object wrap(Object value, int depth, Random random) {
		return (depth == 0) ? value
				: wrap(WRAPPERS.get(random.nextInt(WRAPPERS.size())).apply(value), depth - 1, random);
	}

	private static Stream<String> namesIn(JsonNode node) {
		return Stream.concat(node.propertyNames().stream(), node.valueStream().flatMap(ResultLawTests::namesIn));
	}

	record Holder(Object value) {
	}

	record Account(String name, @JsonIgnore String token, String passwordHash) {
	}

	@JsonIgnoreProperties("passwordHash")
	interface MixIn {

	}

}
