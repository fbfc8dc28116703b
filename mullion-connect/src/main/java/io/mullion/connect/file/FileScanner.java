package io.mullion.connect.file;

import io.mullion.connect.file.TrackedFile.Flag;
import io.mullion.connect.file.TrackedFile.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Brings what a source knows up to date with the folders, and keeps open the files that it may yet need.
 *
 * <p>A scan takes effect only if a second listing shows that no file was created, renamed or deleted under it. Since lines
 * are read only as far as the first listing saw them, a copy is always known before a line beyond it is given.
 *
 * <p>Cost: a listing, and a few kilobytes of each file that has changed.
 */
final class FileScanner {
    /** Further files are opened when their turn comes. If one is deleted before that, the loss is reported. */
    static final int MOST_OPEN_FILES = 200;

    /** A busy folder is never the same in two listings. */
    private static final int STRICT_ATTEMPTS = 5;

    private static final int MOST_ATTEMPTS = 1000;
    private static final long ACTIVE_MICROS = TimeUnit.MINUTES.toMicros(1);

    private final FileInputs inputs;
    private final TrackedFiles tracked;
    private @Nullable Map<Path, ListedFile> previous;

    FileScanner(FileInputs inputs, TrackedFiles tracked) {
        this.inputs = inputs;
        this.tracked = tracked;
    }

    /** Tells whether a file was written in the last minute. */
    static boolean isActive(TrackedFile file) {
        return TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis()) - file.modified < ACTIVE_MICROS;
    }

    void scan() throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                attempt(attempt <= STRICT_ATTEMPTS);
                keepOpen();
                return;
            } catch (ListedFile.ChangedException e) {
                if (attempt == MOST_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private void attempt(boolean strict) throws IOException {
        Map<Path, ListedFile> listing = list(false);
        List<TrackedFile> present =
                tracked.all().stream().filter(file -> !file.is(Flag.GONE)).toList();
        if (listing.equals(previous)
                && present.stream().allMatch(file -> file.listed != null && !file.listed.isRecent())) {
            return;
        }
        Set<String> keys = listing.values().stream().map(ListedFile::key).collect(Collectors.toSet());
        // A file may have been given any name.
        boolean everything = present.stream().anyMatch(file -> file.path != null && !keys.contains(file.key));
        if (everything) {
            listing = list(true);
        }
        var known = new KnownFileSearch(tracked, listing);
        var added = new NewFileSearch(tracked, known);
        if (strict && !keysOf(list(everything)).equals(keysOf(listing))) {
            throw new ListedFile.ChangedException("The folder");
        }
        apply(known, added, listing);
        previous = listing;
    }

    private Map<Path, ListedFile> list(boolean everything) throws IOException {
        Set<Path> paths = new HashSet<>();
        for (TrackedFile file : tracked.all()) {
            if (file.path != null) {
                paths.add(file.path);
            }
        }
        return inputs.list((path, own) -> everything
                || paths.contains(path)
                || RotatedNames.originsOf(path).stream()
                        .anyMatch(origin -> own.contains(origin) || tracked.series.containsKey(origin)));
    }

    private static Map<Path, String> keysOf(Map<Path, ListedFile> listing) {
        return listing.values().stream().collect(Collectors.toMap(ListedFile::path, ListedFile::key));
    }

    private void apply(KnownFileSearch known, NewFileSearch added, Map<Path, ListedFile> listing) throws IOException {
        Set<Path> truncated = new HashSet<>();
        for (Map.Entry<Path, List<TrackedFile>> series : tracked.series.entrySet()) {
            Path name = series.getKey();
            TrackedFile newest = null;
            for (TrackedFile file : series.getValue()) {
                newest = file.role == Role.READ ? file : newest;
            }
            for (TrackedFile file : series.getValue()) {
                if (known.keepsInode(file, name)) {
                    truncated.add(name);
                }
                known.apply(
                        file,
                        name,
                        file.equals(newest) && !added.mayInclude(file, name) && isStillWritten(name, listing));
            }
            series.getValue().removeIf(file -> file.role != Role.READ && file.is(Flag.GONE));
        }
        tracked.series.values().removeIf(List::isEmpty);
        followMovedInputs();
        added.apply(truncated);
        tracked.series.forEach((series, files) -> files.forEach(file -> rename(file, series)));
    }

    /** Old files leave a folder as a matter of course. A loss is likely only where the name is in use. */
    private boolean isStillWritten(Path series, Map<Path, ListedFile> listing) {
        return inputs.nameOf(series) != null
                || (listing.containsKey(series)
                        && RotatedNames.originsOf(series).stream().noneMatch(tracked.series::containsKey));
    }

    /** Lets a series go on under the new name of an input that has been moved between two runs. */
    private void followMovedInputs() {
        for (Map.Entry<Path, List<TrackedFile>> series : List.copyOf(tracked.series.entrySet())) {
            Path old = series.getKey();
            for (TrackedFile file : series.getValue()) {
                ListedFile now = file.listed;
                boolean moved = now != null
                        && now.isInput()
                        && inputs.nameOf(old) == null
                        && (inputs.nameOf(now.path()) != null
                                || now.path().getFileName().equals(old.getFileName()));
                if (now != null && moved && !tracked.series.containsKey(now.path())) {
                    tracked.series.put(now.path(), series.getValue());
                    tracked.series.remove(old);
                    file.flags.add(Flag.CURRENT);
                    break;
                }
            }
        }
    }

    private void rename(TrackedFile file, Path series) {
        String input = inputs.nameOf(series);
        if (input != null) {
            file.name = input;
        } else if (file.listed != null && file.listed.isInput()) {
            file.name = file.listed.name();
        }
    }

    private void keepOpen() throws IOException {
        List<TrackedFile> closed = new ArrayList<>();
        int open = 0;
        for (Map.Entry<Path, List<TrackedFile>> series : tracked.series.entrySet()) {
            for (TrackedFile file : series.getValue()) {
                boolean mayGrow = !file.is(Flag.ENDED) && (inputs.nameOf(series.getKey()) != null || isActive(file));
                if (file.channel() == null) {
                    if (file.hasUnread() || (mayGrow && file.role == Role.READ && !file.is(Flag.GONE))) {
                        closed.add(file);
                    }
                } else if (file.hasUnread() || file.path == null || (mayGrow && open < MOST_OPEN_FILES / 2)) {
                    file.keptOpen = true;
                    open++;
                } else {
                    file.close();
                }
            }
        }
        for (TrackedFile file : closed) {
            if (open < (file.hasUnread() ? MOST_OPEN_FILES : MOST_OPEN_FILES / 2)) {
                file.open();
                file.keptOpen = true;
                open++;
            }
        }
    }
}
