package io.mullion.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.ToolProvider;

/** One release of a user's classes, which are nested in a class {@code Model}. */
record Release(ClassLoader loader) {
    static Release compile(Path folder, String classes) throws IOException {
        Path out = Files.createTempDirectory(folder, "release");
        Path source = Files.writeString(out.resolve("Model.java"), "public interface Model { " + classes + " }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", out.toString(), source.toString()))
                .isZero();
        return new Release(new URLClassLoader(new URL[] {out.toUri().toURL()}, Release.class.getClassLoader()));
    }

    Class<?> type(String name) throws ClassNotFoundException {
        return loader.loadClass("Model$" + name);
    }

    /** Creates an instance from pairs of a field's name and its value. Fields that this release lacks are left out. */
    Object create(String name, Object... pairs) throws ReflectiveOperationException {
        Map<Object, Object> values = new TreeMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            values.put(pairs[i], pairs[i + 1]);
        }
        Class<?> type = type(name);
        if (type.isRecord()) {
            Object[] components = new Object[type.getRecordComponents().length];
            for (int i = 0; i < components.length; i++) {
                components[i] = values.get(type.getRecordComponents()[i].getName());
            }
            return type.getConstructors()[0].newInstance(components);
        }
        Object instance = type.getConstructor().newInstance();
        for (Field field : type.getFields()) {
            if (values.containsKey(field.getName())) {
                field.set(instance, values.get(field.getName()));
            }
        }
        return instance;
    }

    static Object get(Object instance, String name) throws ReflectiveOperationException {
        return instance instanceof Record
                ? instance.getClass().getMethod(name).invoke(instance)
                : instance.getClass().getField(name).get(instance);
    }

    /** Shows an instance as in {@code Sub{a=1, key=k}}, and a record by its own text. */
    static String show(Object instance) throws ReflectiveOperationException {
        if (instance == null
                || instance instanceof Record
                || !instance.getClass().getName().startsWith("Model$")) {
            return String.valueOf(instance);
        }
        Map<String, String> fields = new TreeMap<>();
        for (Field field : instance.getClass().getFields()) {
            fields.put(field.getName(), show(field.get(instance)));
        }
        return instance.getClass().getSimpleName() + fields;
    }
}
