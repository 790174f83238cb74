package dev.geminitools.samples.kotlin

import dev.geminitools.advisor.GeminiAdvisorParams
import dev.geminitools.output.OutputMode
import dev.geminitools.test.AutoConfigureMockGemini
import dev.geminitools.test.MockGeminiServer
import dev.geminitools.test.Reply
import dev.geminitools.tool.GeminiToolCallbackResolver
import dev.geminitools.tool.GeminiToolCallbacks
import jakarta.validation.constraints.Min
import jakarta.validation.constraints.NotBlank
import kotlinx.coroutines.delay
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.junit.jupiter.params.ParameterizedTest
import org.junit.jupiter.params.provider.ValueSource
import org.springframework.ai.chat.client.ChatClient
import org.springframework.ai.tool.annotation.Tool
import org.springframework.ai.tool.annotation.ToolParam
import org.springframework.beans.factory.annotation.Autowired
import org.springframework.boot.SpringBootConfiguration
import org.springframework.boot.autoconfigure.EnableAutoConfiguration
import org.springframework.boot.test.context.SpringBootTest
import org.springframework.context.annotation.Import
import tools.jackson.databind.JsonNode

@JvmInline
value class RoomId(val code: String)

data class Guest(@param:NotBlank val name: String)

data class Booking(
	val guest: Guest,
	val room: RoomId,
	@param:Min(1) val nights: Int = 2,
	val note: String?,
	val breakfast: String? = "buffet",
	val isPaid: Boolean = false,
	val extras: List<String?> = listOf(),
)

class Hotel {

	@Tool
	fun search(
		city: String,
		@Min(1) limit: Int = 10,
		@ToolParam(description = "A district") area: String?,
		sort: String? = "price",
	) = "Found $city $limit $area $sort"

	@Tool
	fun book(booking: Booking) = "Booked $booking"

	@Tool(name = "price")
	suspend fun price(room: RoomId, @NotBlank currency: String = "EUR"): Map<String, String> {
		delay(1)
		check(room.code != "13") { "No such room" }
		return mapOf(room.code to "90 $currency")
	}

	@Tool
	suspend fun clean() = delay(1)

}

@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import(Hotel::class)
class Application

@SpringBootTest(properties = ["gemini-tools.output.mode=auto"])
@AutoConfigureMockGemini
class KotlinTests @Autowired constructor(
	private val gemini: MockGeminiServer,
	private val resolver: GeminiToolCallbackResolver,
	builder: ChatClient.Builder,
) {

	private val chat = builder.build()

	// What the model is told in the end, having made each of the calls in turn.
	private fun call(passed: Boolean, tool: String, vararg arguments: String): String {
		arguments.forEach { gemini.enqueue(Reply.call(tool, it)) }
		gemini.enqueue(Reply.text("Done"))
		chat.prompt("Go").tools(if (passed) Hotel() else resolver.select("*").toList()).call().content()
		gemini.verify()
		return gemini.lastRequest().body().findValues("response").joinToString()
	}

	private fun schemaOf(tool: String): JsonNode = gemini.lastRequest()
		.body()
		.at("/tools/0/functionDeclarations")
		.first { it["name"].asString() == tool }["parametersJsonSchema"]

	@ParameterizedTest
	@ValueSource(booleans = [false, true])
	fun nullableAndDefaultedParametersAreOptional(passed: Boolean) {
		assertThat(call(passed, "search", """{"city":"Oslo"}""")).contains("Found Oslo 10 null price")
		assertThat(schemaOf("search")["required"].toString()).isEqualTo("""["city"]""")
		assertThat(call(passed, "search", """{"city":"Oslo","limit":0}""", """{"city":"Oslo","limit":null,"sort":null}"""))
			.contains("/limit", "Found Oslo 10 null null")
	}

	@ParameterizedTest
	@ValueSource(booleans = [false, true])
	fun dataClassGetsItsDefaultsAndItsConstraints(passed: Boolean) {
		val booking = """{"booking":{"guest":{"name":"%s"},"room":"7","isPaid":true,"extras":[null]}}"""
		assertThat(call(passed, "book", booking.format(" "), booking.format("Ann"))).contains(
			"/booking/guest/name: must not be blank",
			Booking(Guest("Ann"), RoomId("7"), note = null, isPaid = true, extras = listOf(null)).toString(),
		)
	}

	@ParameterizedTest
	@ValueSource(booleans = [false, true])
	fun suspendingToolIsAwaited(passed: Boolean) {
		assertThat(call(passed, "price", """{"room":"7","currency":" "}""", """{"room":"7"}"""))
			.contains("/currency: must not be blank", """{"7":"90 EUR"}""")
		assertThat(schemaOf("price")["properties"].propertyNames()).containsExactly("room", "currency")
		assertThat(call(passed, "price", """{"room":"13"}""")).contains("No such room")
		assertThat(call(passed, "clean", "{}")).isEqualTo("""{"result":"Done"}""")
	}

	@Test
	fun plainCallAwaitsASuspendingToolToo() {
		val price = GeminiToolCallbacks.from(Hotel()).first { it.toolDefinition.name() == "price" }
		assertThat(price.call("""{"room":"7"}""")).isEqualTo("""{"7":"90 EUR"}""")
	}

	@Test
	fun answerGetsItsDefaults() {
		gemini.enqueue(Reply.text("""{"guest":{"name":"Ann"},"room":"7","breakfast":null}"""))
		assertThat(chat.prompt("Go").call().entity(Booking::class.java))
			.isEqualTo(Booking(Guest("Ann"), RoomId("7"), note = null, breakfast = null))
		val schema = gemini.lastRequest().body().at("/generationConfig/responseJsonSchema")
		assertThat(schema["required"].toString()).isEqualTo("""["guest","room"]""")
		assertThat(schema.at("/properties/nights/minimum").asInt()).isEqualTo(1)
		assertThat(schema["properties"].propertyNames())
			.containsExactly("guest", "room", "nights", "note", "breakfast", "isPaid", "extras")
	}

	@Test
	fun promptedAnswerMayHaveNullOnlyWhereKotlinAllowsIt() {
		gemini.enqueue(
			Reply.text("""{"guest":null}"""),
			Reply.text("""{"guest":{"name":"Ann"},"room":"7","note":null,"extras":null}"""),
		)
		val request = chat.prompt("Go").advisors(GeminiAdvisorParams.outputMode(OutputMode.PROMPTED))
		assertThat(request.call().entity(Booking::class.java)).isEqualTo(Booking(Guest("Ann"), RoomId("7"), note = null))
		assertThat(gemini.lastRequest().body().at("/contents/2").toString())
			.contains("/guest: must be an object (got null)", "/room: is required")
			.doesNotContain("null is allowed")
	}

}
