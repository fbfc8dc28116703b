package io.mullion.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the template, the styles, the scripts, the chart library and a run's data into one text. */
final class Page {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    /** The scripts share one scope, and run in this order. */
    private static final List<String> SCRIPTS = List.of(
            "run.js",
            "format.js",
            "data.js",
            "dom.js",
            "selection.js",
            "descriptions.js",
            "ticks.js",
            "painter.js",
            "chart.js",
            "chart-group.js",
            "paged-table.js",
            "totals.js",
            "selection-bar.js",
            "timeline.js",
            "results.js",
            "tables.js",
            "disorder.js",
            "main.js");

    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private Page() {}

    static String of(Map<String, Object> data) {
        String style = read(UPLOT + "dist/uPlot.min.css") + "\n" + read("page.css");
        String library = "/*\n" + read(UPLOT + "LICENSE") + "\n*/\n" + read(UPLOT + "dist/uPlot.iife.min.js");
        String script = SCRIPTS.stream().map(Page::read).collect(joining("\n", "'use strict';\n", ""));
        Map<String, String> slots = Map.of(
                "policy",
                        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src "
                                + hash(style) + "; script-src " + hash(library) + " " + hash(script),
                "style", style,
                "library", library,
                "script", script,
                "data", Json.of(data));
        // In one pass, so that a key that looks like a slot stays text.
        return SLOT.matcher(read("page.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
    }

    /** With the line ends that a browser gives it before it checks the hash. */
    private static String read(String resource) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }
}
