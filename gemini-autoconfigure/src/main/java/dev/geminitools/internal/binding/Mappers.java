package dev.geminitools.internal.binding;

import java.util.List;
import java.util.function.Consumer;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.util.JacksonUtils;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Derives the mapper for Gemini from the application's.
 */
final class Mappers {

	private Mappers() {
	}

	static JsonMapper derive(@Nullable JsonMapper application, JacksonModule view,
			Consumer<JsonMapper.Builder> customizer) {
		JsonMapper.Builder mapper = (application != null) ? application.rebuild() : JsonMapper.builder();
		// Jackson asks later modules first. So the application's modules win over the
		// starter's, and JacksonView sees what they have changed.
		mapper.removeAllModules()
			.addModule(view)
			.addModules(JacksonUtils.instantiateAvailableModules())
			.addModule(new SimpleModule("gemini-tools-maps").setDeserializerModifier(new SelfNestedMaps()))
			.addModule(new SimpleModule("gemini-tools-times").setDeserializerModifier(new StrictTimes()))
			.addModules((application != null) ? application.registeredModules() : List.of());
		keepValuesWhole(mapper);
		keepToTheSchema(mapper);
		customizer.accept(mapper);
		return mapper.build();
	}

	private static void keepValuesWhole(JsonMapper.Builder mapper) {
		mapper.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
			.disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE);
		StrictTimes.OLD_DATES.forEach((type) -> mapper.withConfigOverride(type, (dates) -> dates
			.setFormat(JsonFormat.Value.merge(dates.getFormat(), JsonFormat.Value.forLeniency(false)))));
	}

	// The schema alone says which properties may be missing, null or unknown, and it
	// shows no wrappers, class names or timestamps.
	private static void keepToTheSchema(JsonMapper.Builder mapper) {
		mapper
			.disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
					DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
					DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
					DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES, DeserializationFeature.UNWRAP_ROOT_VALUE)
			.disable(SerializationFeature.WRAP_ROOT_VALUE, SerializationFeature.INDENT_OUTPUT)
			.disable(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS, DateTimeFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
			.disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
			.deactivateDefaultTyping();
	}

}
