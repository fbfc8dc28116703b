package io.mullion.cli.resume;

import io.mullion.Job;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.Topic;
import io.mullion.table.resume.RunPosition;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates the position that release 0.1.0 stored, in which input, outputs and watermarks share one set of names. */
public final class Version1Position {
    private static final Pattern WATERMARK = Pattern.compile("watermark(?:\\.(\\d+))?");

    private Version1Position() {}

    static boolean is(Map<String, String> position) {
        return "1".equals(position.get("version"));
    }

    /** Returns the position of a restored job as the runner stores it. */
    public static Map<String, String> of(Job job, RunSpec spec) {
        if (!is(job.position())) {
            return job.position();
        }
        var old = new RunPosition(job.position());
        var all = new RunPosition();
        all.put("connect", old.flag("finished") ? "finished" : "running");
        var input = new RunPosition(old.toMap());
        input.put(spec.readsAgain() ? "rows-given" : "rows", job.stats().elements());
        if (old.has("topic.rows")) {
            input.put("sorted-rows", old.text("topic.rows"));
        }
        Topic topic = spec.source().topic();
        if (topic != null) {
            input.putPart(JobPosition.TOPIC + "/" + topic.name(), offsets(old));
        }
        long highest = translateWatermarks(old, spec, all);
        if (highest != Long.MIN_VALUE) {
            input.put("highest-watermark", highest);
        }
        all.putPart("source/" + JobPosition.INPUT, input.toMap());
        all.putPart("sink/" + JobPosition.OUTPUTS, outputs(old, job));
        return all.toMap();
    }

    private static Map<String, String> offsets(RunPosition old) {
        var topic = new RunPosition();
        topic.put("id", old.text("topic.id"));
        List<String> offsets = old.texts("topic.offset");
        List<String> ends = old.texts("topic.end");
        for (int i = 0; i < offsets.size(); i++) {
            topic.put(Integer.toString(i), offsets.get(i));
            topic.put(i + "/end", ends.get(i));
        }
        return topic.toMap();
    }

    private static Map<String, String> outputs(RunPosition old, Job job) {
        var outputs = new RunPosition(old.toMap());
        outputs.put("results", old.number("results", job.stats().results()));
        for (String file : List.of("output", "late-output", "bad-rows")) {
            if (old.has(file)) {
                outputs.putPart(file, Map.of("bytes", old.text(file), "finished", old.text("finished")));
            }
        }
        if (old.has("outbox.id")) {
            outputs.putPart(
                    JobPosition.OUTBOX,
                    Map.of(
                            "id",
                            old.text("outbox.id"),
                            "from",
                            old.text("outbox.from"),
                            "to",
                            old.text("outbox.to"),
                            "fingerprint",
                            old.toMap().getOrDefault("outbox", "")));
        }
        return outputs.toMap();
    }

    /** Returns the highest. */
    private static long translateWatermarks(RunPosition old, RunSpec spec, RunPosition all) {
        long highest = Long.MIN_VALUE;
        for (String name : old.toMap().keySet()) {
            Matcher parts = WATERMARK.matcher(name);
            if (!parts.matches()) {
                continue;
            }
            long watermark = old.number(name);
            highest = Math.max(highest, watermark);
            // Where all windows wait for the end, it was only noted.
            if (!spec.holdsAllWindows()) {
                Topic topic = spec.source().topic();
                String partition =
                        "/" + JobPosition.INPUT + "/" + (topic == null ? "" : topic.name() + "-" + parts.group(1));
                byte[] rules = Base64.getDecoder().decode(old.text(name + ".generator"));
                ByteBuffer state = ByteBuffer.allocate(1 + rules.length)
                        .put((byte) (watermark == Long.MIN_VALUE ? 0 : 1))
                        .put(rules);
                all.put("watermark" + partition, watermark);
                all.put("generator" + partition, Base64.getEncoder().encodeToString(state.array()));
            }
        }
        return highest;
    }
}
