package io.mullion.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Does to the files of a folder what loggers and logrotate do. */
record LogFolder(Path folder) {
    Path path(String name) {
        return folder.resolve(name);
    }

    boolean has(String name) {
        return Files.exists(path(name));
    }

    void append(String name, String text) throws IOException {
        append(name, text.getBytes(UTF_8));
    }

    void append(String name, byte[] bytes) throws IOException {
        Files.write(path(name), bytes, CREATE, APPEND);
    }

    void move(String from, String to) throws IOException {
        Files.move(path(from), path(to));
    }

    void delete(String name) throws IOException {
        Files.delete(path(name));
    }

    void truncate(String name) throws IOException {
        Files.write(path(name), new byte[0]);
    }

    byte[] bytes(String name) throws IOException {
        return Files.readAllBytes(path(name));
    }

    /** Raises the number of each rotated file. */
    void shift(String name) throws IOException {
        for (int i = 99; i > 0; i--) {
            for (String end : List.of("", ".gz", ".zst")) {
                if (has(name + "." + i + end)) {
                    move(name + "." + i + end, name + "." + (i + 1) + end);
                }
            }
        }
    }

    void rotate(String name, String fresh) throws IOException {
        shift(name);
        move(name, name + ".1");
        append(name, fresh);
    }

    void compress(String name) throws IOException {
        append(name + ".gz", gzip(bytes(name)));
        finishCompressing(name);
    }

    void finishCompressing(String name) throws IOException {
        Files.setLastModifiedTime(
                path(name + (has(name + ".zst") ? ".zst" : ".gz")), Files.getLastModifiedTime(path(name)));
        delete(name);
    }

    static byte[] gzip(byte[] text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text);
        }
        return bytes.toByteArray();
    }
}
