package dev.geminitools.internal.validation;

import java.util.List;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import tools.jackson.databind.JsonNode;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Compares {@link ValueCheck} with a stock validator on random schemas and values.
 */
class ValueCheckPropertyTests extends AbstractValueCheckTests {

	private static final SchemaRegistry STOCK = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

	private static final String PATTERN = "{pattern:'^1'}";

	@Property(tries = 2000, seed = "1")
	void acceptsExactlyWhatIsValidAfterMending(@ForAll("schemas") String schema, @ForAll("values") String sent) {
		JsonNode value = json(sent);
		ValueCheck check = arguments(schema);
		ValueCheck.Result result = check.check(value);
		assertThat(result.violations().isEmpty()).isEqualTo(isValid(schema, result.value()));
		assertThat((Object) value).isEqualTo(json(sent));
		if (isValid(schema, value)) {
			assertThat((Object) result.value()).isSameAs(value);
		}
	}

	@Property(tries = 2000, seed = "2")
	void losingARuleNeverRejectsAValidValue(@ForAll("schemas") String schema, @ForAll("values") String sent) {
		Assume.that(isValid(schema, json(sent)));
		JsonNode broken = json(schema.replace(PATTERN, "{pattern:'('}"));
		assertPassesUntouched(ValueCheck.forArguments("book", broken), json(sent));
	}

	private static boolean isValid(String schema, JsonNode value) {
		return STOCK.getSchema(json(schema)).validate(value).isEmpty();
	}

	@Provide
	Arbitrary<String> schemas() {
		return nested(3,
				List.of(PATTERN, PATTERN, "{}", "{type:'integer'}", "{type:'string'}", "{type:['object','null']}",
						"{type:'array'}", "{enum:[1,'x']}", "{maximum:1}", "{properties:{a:{$ref:'#'}}}"),
				List.of("{anyOf:[%s,%s]}", "{oneOf:[%s,%s]}", "{allOf:[%s,%s]}", "{not:%s}", "{if:%s,then:%s}",
						"{if:%s,else:%s}", "{properties:{a:%s,b:%s}}", "{properties:{a:%s},required:['a']}",
						"{properties:{a:%s},additionalProperties:%s}", "{prefixItems:[%s],items:%s}",
						"{contains:%s,maxContains:1}", "{propertyNames:%s}",
						"{anyOf:[%s,%s],unevaluatedProperties:false}"));
	}

	@Provide
	Arbitrary<String> values() {
		return nested(2, List.of("1", "2", "'1'", "'2'", "'x'", "null", "{}", "'[1]'", "'{\"a\":\"1\"}'"),
				List.of("{a:%s}", "{a:%s,b:%s}", "[%s,%s]"));
	}

	private static Arbitrary<String> nested(int depth, List<String> leaves, List<String> templates) {
		if (depth == 0) {
			return Arbitraries.of(leaves);
		}
		Arbitrary<String> inner = nested(depth - 1, leaves, templates);
		Arbitrary<String> composite = Combinators.combine(Arbitraries.of(templates), inner, inner)
			.as((template, first, second) -> template.formatted(first, second));
		return Arbitraries.oneOf(Arbitraries.of(leaves), composite, composite).withoutEdgeCases();
	}

}
