package io.mullion.connect.file;

import io.mullion.connect.ConnectorException;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Turns the names of files, folders and globs into files. What a name is, is settled when this is made. */
final class FileInputs {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final Comparator<Path> BY_NAME = Comparator.comparing(Path::toString);

    /** @param steps the patterns for the levels under the root; none for a file */
    private record Named(String text, Path root, List<String> steps) {}

    private final List<Named> inputs = new ArrayList<>();
    private final Map<Path, String> singleFiles = new HashMap<>();
    private final Predicate<Path> excluded;

    FileInputs(List<String> names, Predicate<Path> excluded) {
        this.excluded = excluded;
        for (String name : names) {
            Named input = parse(name);
            inputs.add(input);
            if (input.steps.isEmpty()) {
                singleFiles.put(absolute(input.root), name);
            }
        }
    }

    private static Named parse(String name) {
        Path literal = asPath(name);
        Matcher wildcard = WILDCARD.matcher(name);
        if (!wildcard.find() || (literal != null && Files.exists(literal))) {
            Path path = Path.of(name);
            return new Named(name, path, Files.isDirectory(path) ? List.of("*") : List.of());
        }
        String plain = name.replace(File.separatorChar, '/');
        int rootEnd = plain.lastIndexOf('/', wildcard.start()) + 1;
        List<String> steps = new ArrayList<>(List.of(plain.substring(rootEnd).split("/+", 0)));
        if (steps.get(steps.size() - 1).equals("**") || plain.endsWith("/")) {
            steps.add("*");
        }
        try {
            steps.forEach(FileInputs::matcher);
        } catch (PatternSyntaxException e) {
            return new Named(name, Path.of(name), List.of());
        }
        return new Named(name, Path.of(name.substring(0, rootEnd)), steps);
    }

    private static @Nullable Path asPath(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private static PathMatcher matcher(String step) {
        return FileSystems.getDefault().getPathMatcher("glob:" + step);
    }

    static boolean isPipe(String name) {
        Path path = asPath(name);
        return path != null && Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    /** Returns the name under which a file is an input of its own, or null if it is not. */
    @Nullable
    String nameOf(Path file) {
        return singleFiles.get(file);
    }

    boolean liesIn(Path folder) {
        return inputs.stream()
                .anyMatch(
                        input -> !input.steps.isEmpty() && absolute(input.root).startsWith(folder));
    }

    /** Returns the inputs in a form that does not depend on the working folder. */
    List<String> absoluteNames() {
        return inputs.stream()
                .map(input -> absolute(input.root) + (input.steps.isEmpty() ? "" : "/" + String.join("/", input.steps)))
                .toList();
    }

    /**
     * Refuses what cannot be read.
     *
     * @param first whether no earlier run has read them, so that none can be in the midst of a rotation
     * @param mayAppear whether a folder or a glob may have no file yet
     */
    void check(boolean first, boolean mayAppear) throws IOException {
        for (Named input : inputs) {
            if (isPipe(input.text)) {
                throw new ConnectorException(
                        input.text + " is a pipe, which cannot be one of several inputs. Give it a source of its own.");
            }
            if ((first || !input.steps.isEmpty()) && !Files.exists(input.root)) {
                throw new ConnectorException("There is no file or folder " + input.root + ". Check its name.");
            }
            if (first && !mayAppear && pathsOf(input, new HashSet<>()).isEmpty()) {
                throw new ConnectorException(input.text + " stands for no file. Check its name.");
            }
        }
    }

    List<Path> paths() throws IOException {
        List<Path> all = new ArrayList<>();
        for (Named input : inputs) {
            for (Path path : pathsOf(input, new HashSet<>())) {
                if (input.steps.isEmpty() || Files.isRegularFile(path)) {
                    all.add(path);
                }
            }
        }
        return all;
    }

    /**
     * Lists the inputs' files in order, and then some of the others in their folders.
     *
     * @param isOfInterest is given one of those others, and the inputs' files
     */
    Map<Path, ListedFile> list(BiPredicate<Path, Set<Path>> isOfInterest) throws IOException {
        Map<Path, ListedFile> found = new LinkedHashMap<>();
        Set<Path> folders = new LinkedHashSet<>();
        for (Named input : inputs) {
            for (Path path : pathsOf(input, folders)) {
                add(ListedFile.of(path, true), found);
            }
        }
        Set<Path> own = Set.copyOf(found.keySet());
        for (Path folder : folders) {
            // The file may be readable where its folder is not.
            for (Path other : Files.isReadable(folder) ? children(folder) : List.<Path>of()) {
                Path path = absolute(other);
                if (!own.contains(path)
                        && isOfInterest.test(path, own)
                        && !excluded.test(path)
                        && Files.isReadable(path)) {
                    add(ListedFile.of(other, false), found);
                }
            }
        }
        return found;
    }

    private static void add(@Nullable ListedFile file, Map<Path, ListedFile> found) {
        if (file != null) {
            found.putIfAbsent(file.path(), file);
        }
    }

    /** @param folders gains those in which more than the returned files may lie */
    private List<Path> pathsOf(Named input, Set<Path> folders) throws IOException {
        if (input.steps.isEmpty()) {
            folders.add(input.root.resolveSibling(""));
            return List.of(input.root);
        }
        if (!Files.isDirectory(input.root)) {
            // Taken for empty, a folder that is away for a moment would be read again when it is back.
            throw new NoSuchFileException(input.root.toString());
        }
        List<Path> found = new ArrayList<>();
        descend(input.root, input.steps, found, folders);
        found.sort(BY_NAME);
        return found;
    }

    private void descend(Path folder, List<String> steps, List<Path> found, Set<Path> folders) throws IOException {
        String step = steps.get(0);
        List<String> rest = steps.subList(1, steps.size());
        boolean anyDepth = step.equals("**");
        if (anyDepth) {
            descend(folder, rest, found, folders);
        } else if (rest.isEmpty() && !step.equals("*")) {
            folders.add(folder);
        }
        PathMatcher matcher = matcher(step);
        for (Path child : children(folder)) {
            Path name = child.getFileName();
            if (!matcher.matches(name) || (name.toString().startsWith(".") && !step.startsWith("."))) {
                continue;
            }
            if (rest.isEmpty()) {
                if (!excluded.test(absolute(child))) {
                    found.add(child);
                }
            } else if (anyDepth ? Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS) : Files.isDirectory(child)) {
                descend(child, anyDepth ? steps : rest, found, folders);
            }
        }
    }

    private static List<Path> children(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder)) {
            all.forEach(children::add);
        } catch (NoSuchFileException removedMeanwhile) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw new IOException(e.getCause());
        }
        return children;
    }
}
