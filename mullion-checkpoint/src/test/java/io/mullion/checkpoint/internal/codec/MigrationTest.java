package io.mullion.checkpoint.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.checkpoint.Builds;
import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.util.BinaryIo;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random classes change at random. Each value must come back with the fields that stayed, and defaults in new ones. */
class MigrationTest {
    private static final int CLASSES = 60;

    /** With # for a later class. */
    private static final List<String> TYPES = List.of(
            "int",
            "long",
            "short",
            "byte",
            "char",
            "boolean",
            "double",
            "float",
            "String",
            "Long",
            "Object",
            "long[]",
            "String[]",
            "java.time.Instant",
            "java.math.BigDecimal",
            "#",
            "#",
            "#",
            "#[]",
            "#[][]",
            "List<#>",
            "Optional<#>",
            "Map<String, #>",
            "HashSet<String>",
            "Set<Long>",
            "Mood",
            "Mood[]",
            "EnumSet<Mood>");

    private record Model(String name, String form, Map<String, String> fields) {
        String source() {
            List<String> all = new ArrayList<>();
            fields.forEach((field, type) -> all.add(type + " " + field));
            return form.equals("record")
                    ? "public record " + name + "(" + String.join(", ", all) + ") {}\n"
                    : "public static " + form + " " + name + " {"
                            + all.stream().map(field -> "public " + field + ";").collect(Collectors.joining()) + "}\n";
        }
    }

    @TempDir
    Path scratch;

    private Random random;

    private <V> V pick(List<V> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String anyForm() {
        return pick(List.of("record", "class", "final class"));
    }

    private String anyType(int owner) {
        return pick(TYPES).replace("#", owner + 1 == CLASSES ? "Mood" : "C" + random.nextInt(owner + 1, CLASSES));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void valuesFollowTheirClasses(int seed) throws Exception {
        random = new Random(seed);
        List<Model> before = new ArrayList<>();
        for (int i = 0; i < CLASSES; i++) {
            Map<String, String> fields = new LinkedHashMap<>();
            for (int left = random.nextInt(6); left > 0; left--) {
                fields.put(pick(List.of("a", "a1", "b", "B", "z", "_y", "aa")), anyType(i));
            }
            before.add(new Model("C" + i, anyForm(), fields));
        }
        // Every fifth class is deleted, with the fields that hold it. Every third is renamed, and so is the enum.
        UnaryOperator<String> rename = text -> Pattern.compile("\\bC(\\d+)")
                .matcher(text.replace("Mood", "Temper"))
                .replaceAll(name -> (Integer.parseInt(name.group(1)) % 3 == 0 ? "D" : "C") + name.group(1));
        Predicate<String> isDeleted = type -> type.matches(".*\\bC\\d*[49]\\b.*");
        List<Model> after = new ArrayList<>();
        for (Model model :
                before.stream().filter(each -> !isDeleted.test(each.name)).toList()) {
            Map<String, String> fields = new LinkedHashMap<>(Map.of("a0", pick(List.of("int", "String", "double"))));
            model.fields.forEach((field, type) -> {
                if (!isDeleted.test(type) && random.nextInt(4) > 0) {
                    fields.put(field, rename.apply(type));
                }
            });
            after.add(new Model(rename.apply(model.name), anyForm(), fields));
        }
        ClassLoader old = build(before, "public enum Mood { CALM, KEEN {} }");
        ClassLoader now = build(after, "public enum Temper { BORED, CALM, KEEN }");

        KryoCodecs writer = new KryoCodecs();
        KryoCodecs reader = new KryoCodecs();
        reader.registerFormerName(now.loadClass("app.App$Temper"), "app.App$Mood");
        var written = new IdentityHashMap<Object, byte[]>();
        for (Model model : before) {
            writer.register(old.loadClass("app.App$" + model.name), null);
            if (!isDeleted.test(model.name)) {
                reader.registerFormerName(
                        now.loadClass("app.App$" + rename.apply(model.name)), "app.App$" + model.name);
            }
        }
        writer.endDeclarations();
        reader.endDeclarations();
        for (int i = 0; i < 10 * CLASSES; i++) {
            if (!isDeleted.test("C" + i % CLASSES)) {
                Object value = instance(old.loadClass("app.App$C" + i % CLASSES), 0);
                written.put(
                        value,
                        BinaryIo.bytesOf(
                                out -> writer.codec(StoredType.unknown()).write(value, out)));
            }
        }
        byte[] classes = BinaryIo.bytesOf(out -> ClassGeneration.writeAll(writer.stored(), out));
        reader.adopt(ClassGeneration.readAll(new DataInputStream(new ByteArrayInputStream(classes)), 2));

        Map<String, Model> byName = after.stream().collect(Collectors.toMap(Model::name, model -> model));
        Codec<Object> codec = reader.codec(StoredType.unknown());
        for (var value : written.entrySet()) {
            Object expected = tree(value.getKey(), name -> byName.get(rename.apply(name)));
            reader.valueChecker().read(new DataInputStream(new ByteArrayInputStream(value.getValue())));
            Object migrated = codec.read(new DataInputStream(new ByteArrayInputStream(value.getValue())));
            assertThat(migrated.getClass().getClassLoader()).isSameAs(now);
            assertThat(tree(migrated, byName::get)).isEqualTo(expected);
            assertThat(tree(codec.copy(migrated), byName::get)).isEqualTo(expected);
        }
    }

    private ClassLoader build(List<Model> models, String more) throws IOException {
        return Builds.of(scratch, more + models.stream().map(Model::source).collect(Collectors.joining()));
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Object value(Type generic, int depth) throws Exception {
        Class<?> type = (Class<?>) (generic instanceof ParameterizedType with ? with.getRawType() : generic);
        Type argument = generic instanceof ParameterizedType with
                ? with.getActualTypeArguments()[with.getActualTypeArguments().length - 1]
                : null;
        int number = random.nextInt(200_000) - 100_000;
        if (type.isPrimitive()) {
            return Map.of(
                            "int",
                            number,
                            "long",
                            number * 1_000_003L,
                            "short",
                            (short) number,
                            "byte",
                            (byte) number,
                            "char",
                            (char) number,
                            "boolean",
                            number > 0,
                            "double",
                            number / 7.0,
                            "float",
                            number / 3f)
                    .get(type.getName());
        } else if (depth > 4 || random.nextInt(6) == 0) {
            return null;
        } else if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), random.nextInt(3));
            for (int i = 0; i < Array.getLength(array); i++) {
                Array.set(array, i, value(type.getComponentType(), depth + 1));
            }
            return array;
        } else if (type.isEnum()) {
            return pick(List.of(type.getEnumConstants()));
        }
        return switch (type.getSimpleName()) {
            case "String" -> pick(List.of("", "a", "text " + number, "ü" + number));
            case "Long" -> (long) number;
            case "Object" ->
                pick(List.of(number, "any", List.of(1, 2), Map.of(1, "one", 2, "two"), new TreeMap<>(Map.of(1, 2))));
            case "Instant" -> Instant.ofEpochMilli(number);
            case "BigDecimal" -> BigDecimal.valueOf(number, 2);
            case "List" -> new ArrayList<>(Arrays.asList(value(argument, depth + 1), value(argument, depth + 1)));
            case "Optional" -> Optional.ofNullable(value(argument, depth + 1));
            case "Map" -> new HashMap<>(Collections.singletonMap("key", value(argument, depth + 1)));
            case "HashSet" -> new HashSet<>(List.of("x", "y").subList(0, random.nextInt(3)));
            case "Set" -> Set.of(1L, 2L, 3L);
            case "EnumSet" -> EnumSet.allOf((Class) argument);
            default -> instance(type, depth + 1);
        };
    }

    private Object instance(Class<?> type, int depth) throws Exception {
        Constructor<?> constructor = type.getConstructors()[0];
        List<Object> arguments = new ArrayList<>();
        for (Type parameter : constructor.getGenericParameterTypes()) {
            arguments.add(value(parameter, depth));
        }
        Object created = constructor.newInstance(arguments.toArray());
        for (Field field : type.getFields()) {
            field.set(created, value(field.getGenericType(), depth));
        }
        return created;
    }

    /** Returns a value as plain collections, with the fields of each class's model. */
    private static Object tree(Object value, Function<String, Model> models) {
        if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof Optional<?> optional) {
            return optional.map(held -> tree(held, models));
        } else if (value instanceof Collection<?> members) {
            var trees = members.stream().map(member -> tree(member, models)).toList();
            return value instanceof Set ? new HashSet<>(trees) : trees;
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> trees = new HashMap<>();
            map.forEach((key, held) -> trees.put(key, tree(held, models)));
            return trees;
        } else if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> tree(Array.get(value, i), models))
                    .toList();
        } else if (value == null || !value.getClass().getName().startsWith("app.")) {
            return value;
        }
        Map<String, Object> fields = new TreeMap<>();
        models.apply(value.getClass().getSimpleName()).fields.forEach((name, type) -> {
            try {
                Field field = value.getClass().getDeclaredField(name);
                field.setAccessible(true);
                fields.put(name, tree(field.get(value), models));
            } catch (NoSuchFieldException added) {
                fields.put(name, Map.<String, Object>of("int", 0, "double", 0.0).get(type));
            } catch (IllegalAccessException e) {
                throw new AssertionError(e);
            }
        });
        return fields;
    }
}
