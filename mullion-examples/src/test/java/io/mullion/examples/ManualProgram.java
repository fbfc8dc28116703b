package io.mullion.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A whole program in the manual: a {@code java} block with a public class that has a {@code main} method.
 *
 * @param page the page that shows the program
 * @param line the number of the program's first line in that page
 * @param output the next block of the page if that is a {@code text} block, and otherwise null
 */
record ManualProgram(
        String page,
        int line,
        String simpleName,
        String source,
        @Nullable String output) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");
    private static final Pattern PUBLIC_CLASS = Pattern.compile("(?m)^public (?:final )?class (\\w+)");

    /** Returns the programs of the README and of all pages under {@code docs}. */
    static List<ManualProgram> allIn(Path root) throws IOException {
        List<ManualProgram> programs = new ArrayList<>();
        try (Stream<Path> docs = Files.walk(root.resolve("docs"))) {
            Stream<Path> pages = docs.filter(file -> file.toString().endsWith(".md"));
            for (Path page : Stream.concat(Stream.of(root.resolve("README.md")), pages.sorted())
                    .toList()) {
                programs.addAll(in(root.relativize(page).toString(), Files.readString(page)));
            }
        }
        return programs;
    }

    static List<ManualProgram> in(String page, String markdown) {
        List<ManualProgram> programs = new ArrayList<>();
        List<MatchResult> blocks = BLOCK.matcher(markdown).results().toList();
        for (int i = 0; i < blocks.size(); i++) {
            MatchResult block = blocks.get(i);
            String source = block.group(2);
            Matcher publicClass = PUBLIC_CLASS.matcher(source);
            if (block.group(1).equals("java") && publicClass.find() && source.contains("static void main(")) {
                long linesAbove = markdown.substring(0, block.start(2)).lines().count();
                boolean hasOutput =
                        i + 1 < blocks.size() && blocks.get(i + 1).group(1).equals("text");
                String output = hasOutput ? blocks.get(i + 1).group(2) : null;
                programs.add(new ManualProgram(page, (int) linesAbove + 1, publicClass.group(1), source, output));
            }
        }
        return programs;
    }

    /** Each program has a package of its own, since two may have the same name, and none may use another. */
    private String packageName() {
        return page.replaceAll("\\W", "_") + "_" + line;
    }

    String className() {
        return packageName() + "." + simpleName;
    }

    /** Writes the source below a folder, and pads it so that the compiler's line numbers are those of the page. */
    Path writeTo(Path folder) throws IOException {
        Path file = Files.createDirectories(folder.resolve(packageName())).resolve(simpleName + ".java");
        String body = source.replaceFirst("(?m)^package [\\w.]+;", "");
        return Files.writeString(file, "package " + packageName() + ";" + "\n".repeat(line - 1) + body);
    }

    @Override
    public String toString() {
        return simpleName + " at " + page + ":" + line;
    }
}
