package dev.geminitools;

import java.util.List;
import java.util.stream.Stream;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import org.junit.jupiter.api.Test;

import dev.geminitools.internal.support.Json;

class PackageOrderTests {

	private static final List<String> ORDER = Stream
		.of("error", "internal.support", "internal.options", "internal.springai21", "internal.schema", "schema",
				"internal.validation", "internal.binding", "internal.result", "internal.callback", "capability",
				"output", "tool", "internal.declaration", "internal.history", "internal.wire", "internal.transport",
				"transport", "internal.plan", "internal.check", "approval", "internal.approval", "internal.execution",
				"internal.loop", "internal.findings", "chat", "internal.advisor", "advisor", "event", "autoconfigure")
		.map("dev.geminitools."::concat)
		.toList();

	private static final JavaClasses CLASSES = new ClassFileImporter()
		.importUrl(Json.class.getProtectionDomain().getCodeSource().getLocation());

	// Records such as Source, which the manual shows as members of GeminiResponse.
	private static final DescribedPredicate<JavaClass> FOUND_VALUES = DescribedPredicate.describe("what Gemini found",
			(type) -> type.isRecord() && type.getName().startsWith("dev.geminitools.chat.GeminiResponse$"));

	@Test
	void everyPackageHasAPlaceInTheOrder() {
		ArchRuleDefinition.classes().should().resideInAnyPackage(ORDER.toArray(String[]::new)).check(CLASSES);
	}

	@Test
	void packageDependsOnlyOnEarlierOnes() {
		for (int i = 0; i < ORDER.size() - 1; i++) {
			ArchRuleDefinition.noClasses()
				.that()
				.resideInAPackage(ORDER.get(i))
				.should()
				.dependOnClassesThat(JavaClass.Predicates
					.resideInAnyPackage(ORDER.subList(i + 1, ORDER.size()).toArray(String[]::new))
					.and(DescribedPredicate.not(FOUND_VALUES)))
				.allowEmptyShould(true)
				.check(CLASSES);
		}
	}

	@Test
	void schemasKnowNothingOfTheSdk() {
		ArchRuleDefinition.noClasses()
			.that()
			.resideInAnyPackage("dev.geminitools.schema", "dev.geminitools.internal.schema")
			.should()
			.dependOnClassesThat()
			.resideInAPackage("com.google.genai..")
			.check(CLASSES);
	}

}
