package dev.geminitools.result;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import com.google.gson.JsonParser;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.SliceImpl;
import org.springframework.data.domain.Window;
import org.springframework.data.util.Streamable;
import org.springframework.data.web.PagedModel;
import org.springframework.http.HttpEntity;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MimeTypeUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class ResultFormTests extends AbstractResultTests {

	private static final byte[] PNG = { (byte) 0x89, 'P', 'N', 'G', 0, 1 };

	private static final String BASE64 = Base64.getEncoder().encodeToString(PNG);

	private static final Media PICTURE = Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(PNG).build();

	private void assertSent(Route route, Map<Supplier<Object>, String> expected) {
		application().run((context) -> SoftAssertions.assertSoftly((softly) -> expected
			.forEach((work, result) -> softly.assertThat(resultOf(route, context, work)).isEqualTo(json(result)))));
	}

	@ParameterizedTest
	@EnumSource
	void plainValuesAreSentAsSpringAiWritesThem(Route route) {
		Map<Supplier<Object>, String> values = new LinkedHashMap<>();
		values.put(() -> "sunny", "{'result':'sunny'}");
		values.put(() -> "{\"a\":1}", "{'a':1}");
		values.put(() -> null, "{'result':null}");
		values.put(() -> new Box(null), "{'value':null}");
		values.put(() -> Optional.of(new BigDecimal("1.10")), "{'result':1.10}");
		values.put(() -> new byte[] { 1, 2, 3 }, "{'result':'AQID'}");
		values.put(() -> LocalDate.of(2026, 1, 2), "{'result':'2026-01-02'}");
		values.put(() -> Map.entry("a", 1), "{'a':1}");
		values.put(() -> Path.of("/no/such"), "{'result':'file:///no/such'}");
		values.put(() -> new File("/no/such"), "{'result':'/no/such'}");
		assertSent(route, values);
	}

	@ParameterizedTest
	@EnumSource
	void wrappersAreSentAsWhatTheyHold(Route route) {
		Map<Supplier<Object>, String> values = new LinkedHashMap<>();
		values.put(() -> new Box(Mono.just(new Box(CompletableFuture.completedStage(7)))), "{'value':{'value':7}}");
		values.put(() -> Stream.of(Mono.just(1), 2), "{'result':[1,2]}");
		values.put(() -> IntStream.range(0, 3).parallel(), "{'result':[0,1,2]}");
		values.put(() -> List.of(1).iterator(), "{'result':[1]}");
		values.put(() -> Collections.enumeration(List.of(1)), "{'result':[1]}");
		values.put(() -> Streamable.of(1, 2).map((number) -> -number), "{'result':[-1,-2]}");
		values.put(() -> new SliceImpl<>(List.of(1), PageRequest.of(2, 1), true),
				"{'content':[1],'number':2,'size':1,'last':false}");
		values.put(() -> new PageImpl<>(List.of(1)),
				"{'content':[1],'number':0,'size':1,'last':true,'totalElements':1,'totalPages':1}");
		values.put(() -> new PagedModel<>(new PageImpl<>(List.of(1))),
				"{'content':[1],'page':{'number':0,'size':1,'totalElements':1,'totalPages':1}}");
		values.put(() -> Window.from(List.of(1), ScrollPosition::offset, true), "{'content':[1],'last':false}");
		values.put(() -> new StringReader("a\nb"), "{'result':'a\\nb'}");
		values.put(() -> new Box(new ByteArrayInputStream("é".getBytes(StandardCharsets.UTF_8))), "{'value':'é'}");
		values.put(() -> new ByteArrayResource("é".getBytes(StandardCharsets.UTF_16)), "{'result':'é'}");
		values.put(() -> new Box(MediaType.TEXT_PLAIN), "{'value':'text/plain'}");
		values.put(() -> new IllegalArgumentException("No such room"), "{'error':'No such room'}");
		values.put(() -> new Box(new IllegalArgumentException("No such room")), "{'value':'No such room'}");
		values.put(() -> JsonParser.parseString("{a:[1]}"), "{'a':[1]}");
		values.put(OwnResource::new, "{'result':'own'}");
		assertSent(route, values);
	}

	@ParameterizedTest
	@EnumSource
	void responseIsItsBodyAndAFailingStatusIsAnError(Route route) {
		Map<Supplier<Object>, String> values = new LinkedHashMap<>();
		values.put(() -> ResponseEntity.ok().header("Set-Cookie", "secret").body(new Box(1)), "{'value':1}");
		values.put(() -> Mono.just(ResponseEntity.ok("{\"a\":1}")), "{'a':1}");
		values.put(() -> new HttpEntity<>(Flux.just(1)), "{'result':[1]}");
		values.put(() -> ResponseEntity.noContent().build(), "{'status':204}");
		values.put(() -> ResponseEntity.notFound().build(), "{'error':'The tool answered with status 404 NOT_FOUND'}");
		values.put(() -> ResponseEntity.badRequest().body(List.of(7)),
				"{'error':'The tool answered with status 400 BAD_REQUEST: [7]'}");
		values.put(() -> List.of(ResponseEntity.ok(1), ResponseEntity.badRequest().body("No")),
				"{'result':[1,{'status':400,'error':'No'}]}");
		values.put(() -> ResponseEntity.ok()
			.contentType(MediaType.valueOf("text/csv;charset=ISO-8859-1"))
			.body(new byte[] { (byte) 0xE9 }), "{'result':'é'}");
		values.put(() -> ResponseEntity.ok().contentType(MediaType.IMAGE_JPEG).body(new byte[] { 1 }),
				"{'result':'[image/jpeg, 1 bytes]'}");
		assertSent(route, values);
		application().run((context) -> assertThat(errorOf(
				resultOf(route, context, () -> ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, "Room is taken"))))
			.contains("409", "Room is taken"));
	}

	@ParameterizedTest
	@EnumSource
	void jackson2TreeIsTheTreeAndItsSerializersAreFollowed(Route route) throws IOException {
		Object tree = new ObjectMapper().readTree("{\"a\":[1,null,\"x\"],\"b\":{\"c\":true}}");
		assertSent(route,
				Map.of(() -> tree, "{'a':[1,null,'x'],'b':{'c':true}}",
						() -> new ObjectMapper().createObjectNode().putPOJO("a", Mono.just(1)), "{'a':1}",
						() -> new Card(7, "4111", List.of("123")), "{'id':'7','number':'***','codes':['***']}"));
	}

	@ParameterizedTest
	@EnumSource
	void fileIsSentAsTextOrMediaAndStaysAsItWas(Route route, @TempDir Path folder) throws IOException {
		Path notes = Files.writeString(folder.resolve("notes.txt"), "Room 7 is free");
		Path photo = Files.write(folder.resolve("photo"), PNG);
		Path plan = Files.writeString(folder.resolve("plan.pdf"), "plan");
		assertSent(route, Map.of(() -> Stream.of(notes, photo, plan).map(FileSystemResource::new).toList(),
				"{'result':['Room 7 is free','[image/png, 6 bytes]','[application/pdf, 4 bytes]']}"));
		assertThat(inlineData()).hasSize(2).contains(json("{'mimeType':'image/png','data':'" + BASE64 + "'}"));
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain(folder.getFileName().toString(), "notes.txt");
		assertThat(notes).hasContent("Room 7 is free");
		assertThat(photo).hasBinaryContent(PNG);
	}

	@ParameterizedTest
	@EnumSource
	void mediaInARecordIsSentOnceAsAnImage(Route route) {
		assertSent(route, Map.of(() -> new Box(PICTURE), "{'value':'[image/png, 6 bytes]'}"));
		assertThat(inlineData()).containsExactly(json("{'mimeType':'image/png','data':'" + BASE64 + "'}"));
		assertThat(this.gemini.lastRequest().rawBody()).containsOnlyOnce(BASE64);
	}

	@ParameterizedTest
	@EnumSource
	void annotationsHoldForAValueInsideAWrapper(Route route) {
		Login ada = new Login("ada", "secret");
		assertSent(route,
				Map.of(() -> new Owners(Mono.just(ada), Stream.of(ada), Flux.just(ada)),
						"{'one':{'name':'ada'},'some':[{'name':'ada'}],'more':[{'name':'ada'}]}",
						() -> Stream.of(new Cat(9)), "{'result':[{'kind':'cat','lives':9}]}"));
	}

	@ParameterizedTest
	@CsvSource({ "INJECTED_CALL,cats", "CREATED_STREAM,cats", "INJECTED_STREAM,response", "CREATED_CALL,response" })
	void methodIsOfferedWhenInheritedAndKeepsTheTypeIdsOfItsElements(Route route, String tool) {
		application().run((context) -> assertThat(resultOf(route, context, tool, new WebShelter()))
			.isEqualTo(json("{'result':[{'kind':'cat','lives':9}]}")));
	}

	@ParameterizedTest
	@EnumSource
	void valueWithoutAFaithfulFormIsAnErrorAndTheLogSaysWhy(Route route, CapturedOutput log) {
		List<Object> cycle = new ArrayList<>();
		cycle.add(new Box(cycle));
		Map<Object, String> values = new IdentityHashMap<>();
		values.put(Thread.currentThread(), "is not data");
		values.put(new Opaque(), "none that Jackson can see");
		values.put(cycle, "Break the cycle");
		values.put(new ByteArrayResource(new byte[] { 'P', 'K', 3, 4, 0 }), "neither UTF-8 text");
		values.put(new ByteArrayResource(new byte[] { 'a', (byte) 0xE9, 'b' }), "neither UTF-8 text");
		values.put(new FileSystemResource("/no/such"), "JsonMapper");
		application().run((context) -> values.forEach((value, remedy) -> {
			String error = errorOf(resultOf(route, context, () -> new Box(value)));
			assertThat(error).startsWith(UNWRITTEN).doesNotContain("/no/such");
			assertThat(log.getAll().lines().filter((line) -> line.contains(idIn(error)))).singleElement()
				.asString()
				.contains("Tool 'work'", "property 'value", remedy);
		}));
	}

	@Test
	void failedValueReleasesTheOthers() {
		CompletableFuture<String> pending = new CompletableFuture<>();
		AtomicBoolean closed = new AtomicBoolean();
		AtomicBoolean subscribed = new AtomicBoolean();
		assertSent(Route.INJECTED_CALL,
				Map.of(() -> List.of(Mono.error(new IllegalStateException("No such room")), new Box(pending),
						Stream.of(1).onClose(() -> closed.set(true)), Mono.fromRunnable(() -> subscribed.set(true))),
						"{'error':'No such room'}"));
		assertThat(pending).isCancelled();
		assertThat(closed).isTrue();
		assertThat(subscribed).isFalse();
	}

	record Box(Object value) {
	}

	record Login(String name, String password) {
	}

	record Owners(@JsonIgnoreProperties("password") Mono<Login> one,
			@JsonIgnoreProperties("password") Stream<Login> some, @JsonIgnoreProperties("password") Flux<Login> more) {
	}

	record Card(@JsonSerialize(using = ToStringSerializer.class) long id,
			@JsonSerialize(converter = Mask.class) String number,
			@JsonSerialize(contentConverter = Mask.class) List<String> codes) {
	}

	static class Mask extends StdConverter<String, String> {

		@Override
		public String convert(String value) {
			return "***";
		}

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	interface Animal {

	}

	@JsonTypeName("cat")
	record Cat(int lives) implements Animal {
	}

	static class Shelter {

		@Tool(description = "Lists")
		List<Animal> cats() {
			return List.of(new Cat(9));
		}

	}

	static class WebShelter extends Shelter {

		@Tool(description = "Lists")
		ResponseEntity<List<Animal>> response() {
			return ResponseEntity.ok(cats());
		}

	}

	static class Opaque {

		final int cents = 5;

	}

	static class OwnResource extends ByteArrayResource {

		OwnResource() {
			super(PNG);
		}

		@JsonValue
		String label() {
			return "own";
		}

	}

}
