package io.mullion.conformance;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Scenarios as JSON, one to a line.
 *
 * <p>Reading is strict: a misspelt or missing field, or a number that is not a 64-bit integer, would otherwise turn
 * into a case that passes without checking what its author meant.
 */
final class ScenarioFormat {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .annotationIntrospector(new Conventions())
            .enumNamingStrategy(EnumNamingStrategies.LOWER_CAMEL_CASE)
            .visibility(PropertyAccessor.CREATOR, JsonAutoDetect.Visibility.ANY)
            .defaultPropertyInclusion(JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, null))
            .withConfigOverride(
                    Scenario.class,
                    scenario -> scenario.setIgnorals(JsonIgnoreProperties.Value.forIgnoredProperties("tags")))
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .build();

    private ScenarioFormat() {}

    /** Reads every scenario of a file, or throws with the number of the first line that is malformed. */
    static List<Scenario> read(Path file) throws IOException {
        List<Scenario> scenarios = new ArrayList<>();
        List<String> lines = Files.readAllLines(file);
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isBlank()) {
                    scenarios.add(parse(lines.get(i)));
                }
            } catch (JsonProcessingException e) {
                throw new IOException("line " + (i + 1) + " is malformed: " + e.getOriginalMessage(), e);
            }
        }
        return scenarios;
    }

    static Scenario parse(String line) throws JsonProcessingException {
        Scenario scenario = JSON.readValue(line, Scenario.class);
        if (scenario == null) {
            throw new JsonParseException("null is not a scenario");
        }
        return scenario;
    }

    static String toLine(Scenario scenario) {
        try {
            return JSON.writeValueAsString(scenario);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Derives the format from the records, so that they need not repeat their own names in annotations. */
    private static final class Conventions extends JacksonAnnotationIntrospector {
        @Override
        public Boolean hasRequiredMarker(AnnotatedMember member) {
            return isRequired(member);
        }

        @Override
        public JsonSetter.Value findSetterInfo(Annotated member) {
            return isRequired(member) ? JsonSetter.Value.forValueNulls(Nulls.FAIL) : JsonSetter.Value.empty();
        }

        @Override
        public JsonInclude.Value findPropertyInclusion(Annotated member) {
            return member instanceof AnnotatedMember && isRequired(member)
                    ? JsonInclude.Value.construct(JsonInclude.Include.ALWAYS, null)
                    : super.findPropertyInclusion(member);
        }

        @Override
        public List<NamedType> findSubtypes(Annotated annotated) {
            Class<?>[] permitted = annotated.getRawType().getPermittedSubclasses();
            return permitted == null
                    ? List.of()
                    : Arrays.stream(permitted).map(Conventions::named).toList();
        }

        private static NamedType named(Class<?> type) {
            String name = type.getSimpleName();
            return new NamedType(type, Character.toLowerCase(name.charAt(0)) + name.substring(1));
        }

        private static boolean isRequired(Annotated member) {
            return member.getRawType() != boolean.class && !member.hasAnnotation(MayBeAbsent.class);
        }
    }
}
