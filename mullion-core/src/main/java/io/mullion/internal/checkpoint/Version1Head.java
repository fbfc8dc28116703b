package io.mullion.internal.checkpoint;

import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the head of a checkpoint of version 1. That lists its steps in one text, without their names or sources. */
final class Version1Head {
    private static final StepSignature.Source UNKNOWN_SOURCE = new StepSignature.Source(-1, null);
    private static final Pattern PLAIN_STEP = Pattern.compile("(window|watermarks|union of (\\d{1,6})), ");
    private static final String INPUT = "input \"";
    private static final String AFTER_NAME = "\", ";

    private final String text;
    private final List<StepSignature> windows;
    private final Collection<String> inputNames;

    private Version1Head(String text, List<StepSignature> windows, Collection<String> inputNames) {
        this.text = text.isEmpty() ? "" : text + ", ";
        this.windows = windows;
        this.inputNames = inputNames;
    }

    static CheckpointHead read(DataInput in, Collection<String> inputNames) throws IOException {
        String text = BinaryIo.readText(in);
        List<StepSignature> windows = new ArrayList<>();
        Map<String, String> texts = BinaryIo.readTexts(in);
        // The position follows the windows' settings. Its names are sorted, so it cannot begin as they do.
        while (texts.keySet().stream().limit(2).toList().equals(List.of("uid", "assigner"))) {
            String uid = Objects.requireNonNull(texts.remove("uid"));
            windows.add(new StepSignature(
                    StepSignature.Kind.WINDOW,
                    uid.startsWith("\"") ? uid.substring(1, uid.length() - 1) : null,
                    null,
                    List.of(UNKNOWN_SOURCE),
                    StoredSetting.ofVersion1(texts),
                    BinaryIo.readText(in),
                    0));
            texts = BinaryIo.readTexts(in);
        }
        List<StepSignature> steps = new ArrayList<>();
        if (!new Version1Head(text, windows, inputNames).addSteps(0, 0, steps)) {
            throw new IOException("Its list of steps cannot be read. Put back a copy");
        }
        return new CheckpointHead(steps, Collections.unmodifiableMap(texts), in.readLong(), in.readLong(), 0);
    }

    /** An input's name may look like further steps, so each place where it could end is tried. */
    private boolean addSteps(int from, int windowsSoFar, List<StepSignature> steps) {
        int at = from;
        int window = windowsSoFar;
        for (Matcher plain = PLAIN_STEP.matcher(text);
                plain.region(at, text.length()).lookingAt();
                at = plain.end()) {
            if (plain.group(2) != null) {
                steps.add(StepSignature.of(
                        StepSignature.Kind.UNION,
                        null,
                        Collections.nCopies(Integer.parseInt(plain.group(2)), UNKNOWN_SOURCE)));
            } else if (plain.group(1).equals("watermarks")) {
                steps.add(StepSignature.of(StepSignature.Kind.WATERMARKS, null, List.of(UNKNOWN_SOURCE)));
            } else if (window < windows.size()) {
                steps.add(windows.get(window++));
            } else {
                return false;
            }
        }
        if (!text.startsWith(INPUT, at)) {
            return at == text.length() && window == windows.size();
        }
        int size = steps.size();
        for (String name : namesFrom(at + INPUT.length())) {
            steps.add(StepSignature.of(StepSignature.Kind.INPUT, name, List.of()));
            if (addSteps(at + INPUT.length() + name.length() + AFTER_NAME.length(), window, steps)) {
                return true;
            }
            steps.subList(size, steps.size()).clear();
        }
        return false;
    }

    /** Known names come first, and then the shortest. */
    private List<String> namesFrom(int start) {
        List<String> names = new ArrayList<>();
        for (int end = text.indexOf(AFTER_NAME, start); end >= 0; end = text.indexOf(AFTER_NAME, end + 1)) {
            String name = text.substring(start, end);
            names.add(inputNames.contains(name) ? 0 : names.size(), name);
        }
        return names;
    }
}
