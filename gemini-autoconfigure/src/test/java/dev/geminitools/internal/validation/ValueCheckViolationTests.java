package dev.geminitools.internal.validation;

import java.util.Locale;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tests for what {@link ValueCheck} tells the model.
 */
class ValueCheckViolationTests extends AbstractValueCheckTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`',
			textBlock = """
					{properties:{n:{maximum:9}}} | {n:500} | /n: must be at most 9 (got 500)
					{properties:{n:{anyOf:[{type:'integer',maximum:9},{type:'null'}]}}} | {n:'500'} | /n: must be at most 9 (got 500)
					{items:{properties:{a:{}},required:['a']}} | [{a:1},{}] | /1/a: is required but missing
					{properties:{a:{type:'string'}},required:['a']} | {a:null} | /a: must be a string (got null)
					{properties:{a:{},b:{}},additionalProperties:false} | {c:1} | /c: is not allowed; the properties are "a", "b"
					{additionalProperties:false} | {'a\\nb':1} | /a\\nb: is not allowed
					{prefixItems:[{}],items:false} | [1,2] | /1: is not allowed
					{enum:['a',1]} | 'b' | top level: must be "a" or 1 (got "b")
					{pattern:'^a$'} | 'a\\n' | top level: must match the pattern "^a$" (got "a\\n")
					{minLength:2} | 'a' | top level: must be at least 2 characters long (got "a")
					{uniqueItems:true} | [{a:1},{a:1.0}] | top level: must not hold duplicates (got [{"a":1},{"a":1.0}])
					{contains:{const:1}} | [2] | top level: must contain at least 1 element(s) that fits "contains" (got [2])
					{propertyNames:{enum:['a']}} | {b:1} | top level: must not have a property named "b"
					{anyOf:[{anyOf:[{type:'string',enum:['a']},{type:'integer'}]},{type:'null'}]} | true | top level: must be "a" or an integer or null (got true)
					{oneOf:[{properties:{k:{const:'a'},n:{minimum:1}}},{properties:{k:{const:'b'}}}]} | {k:'a',n:0} | /n: must be at least 1 (got 0)
					{oneOf:[{properties:{k:{const:'a'}}},{properties:{k:{const:'b'}}}]} | {k:'c'} | /k: must be "a" or "b" (got "c")
					{properties:{a:{},b:{}},oneOf:[{required:['a']},{required:['b']}]} | {} | top level: needs "a", or "b"
					{properties:{a:{},b:{}},oneOf:[{required:['a']},{required:['b']}]} | {a:1,b:2} | top level: must fit exactly one of its alternatives, but fits several (got {"a":1,"b":2})
					{allOf:[{properties:{a:{},n:{minimum:1}}}],unevaluatedProperties:false} | {a:1,n:0} | /n: must be at least 1 (got 0)
					""")
	void oneLineSaysWhereAndWhat(String schema, String value, String line) {
		assertThat(violations(schema, value)).containsExactly(line);
	}

	@Test
	void onlyTheClosestOfSeveralPlausibleBranchesIsSpelledOut() {
		assertThat(violations("{anyOf:[{minimum:5,multipleOf:2},{maximum:0}]}", "3")).containsExactly(
				"top level: fits none of its 2 alternatives; the closest one needs the following",
				"top level: must be at most 0 (got 3)");
	}

	@Test
	void linesAreFewAndShort() {
		String element = "'" + "🚀".repeat(500) + "'";
		assertThat(violations("{items:{type:'integer'}}", "[" + (element + ",").repeat(99) + element + "]")).hasSize(11)
			.startsWith("/0: must be an integer (got \"" + "🚀".repeat(39) + "...)")
			.endsWith("and more");
	}

	@Test
	void linesAreEnglishInAnyLocale() {
		Locale before = Locale.getDefault();
		Locale.setDefault(Locale.GERMANY);
		try {
			assertThat(violations("{minItems:1}", "[]"))
				.containsExactly("top level: must have at least 1 items but found 0 (got [])");
		}
		finally {
			Locale.setDefault(before);
		}
	}

}
