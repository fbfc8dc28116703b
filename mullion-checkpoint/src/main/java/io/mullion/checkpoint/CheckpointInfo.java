package io.mullion.checkpoint;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a checkpoint tells without the pipeline and the classes of its job.
 *
 * @param file where it is
 * @param takenAt when the file was written
 * @param definitions the settings of each window definition by name, such as {@code assigner} and {@code uid}. They are
 *     worded for people, so a program should store what it needs in the position
 * @param position what its job was given to store with it
 * @param elements the elements pushed until then
 */
public record CheckpointInfo(
        Path file,
        Instant takenAt,
        List<Map<String, String>> definitions,
        Map<String, String> position,
        long elements) {}
