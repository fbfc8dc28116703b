package io.mullion.checkpoint.internal.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The classes that a job has stored, and those of the jobs that it continues, by generation. */
final class ClassHistory {
    private final ClassCatalog catalog;
    private final List<ClassGeneration> earlier = new ArrayList<>();
    private final Map<String, ClassSchema> stored = new TreeMap<>();
    private @Nullable FormerNames keptFormerNames;
    private boolean changed;

    ClassHistory(ClassCatalog catalog) {
        this.catalog = catalog;
    }

    /** Returns the number of the generation that is being written. */
    int generation() {
        return earlier.size();
    }

    boolean hasChanged() {
        return changed;
    }

    /** Returns all generations, the present one last. */
    List<ClassGeneration> generations() {
        List<ClassGeneration> all = new ArrayList<>(earlier);
        all.add(new ClassGeneration(
                keptFormerNames != null ? keptFormerNames : catalog.formerNames(), new TreeMap<>(stored)));
        return all;
    }

    /** Tells whether values of a class may have been stored in the present generation. */
    boolean has(Class<?> type) {
        return stored.containsKey(type.getName());
    }

    /** Notes that values of a class are about to be written or read. */
    void use(Class<?> type) {
        ClassSchema schema = catalog.schemaOf(type);
        ClassSchema before = stored.get(type.getName());
        if (before != null && !before.hasBytesOf(schema)) {
            throw new UnstorableException("Two class loaders have different classes " + type.getName()
                    + ". Call pipeline.registerType with the one that is stored");
        }
        stored.put(type.getName(), schema);
    }

    /** Goes on from the generations of a checkpoint, in a new one if any class has changed or is gone. */
    void adopt(List<ClassGeneration> generations) {
        ClassGeneration newest = generations.get(generations.size() - 1);
        FormerNames formerNames = catalog.formerNames();
        changed = !newest.formerNames()
                .presentByFormer()
                .entrySet()
                .containsAll(formerNames.presentByFormer().entrySet());
        Map<String, ClassSchema> completed = new TreeMap<>(newest.classes());
        for (ClassSchema written : newest.classes().values()) {
            Class<?> type = catalog.findAtStart(formerNames.apply(written.name()), written.declared());
            if (type == null) {
                changed = true;
                continue;
            }
            ClassSchema then = written.completedBy(type);
            ClassSchema now = catalog.schemaOf(type);
            completed.put(then.name(), then);
            changed |= !then.hasBytesOf(now);
            if (then.whyUnreadableAs(type, catalog.hasCodec(type), formerNames::apply) == null) {
                stored.put(now.name(), now);
            }
        }
        earlier.addAll(generations.subList(0, generations.size() - 1));
        if (changed) {
            earlier.add(new ClassGeneration(newest.formerNames(), completed));
        } else {
            keptFormerNames = newest.formerNames();
        }
    }

    /** Returns what reads the values of an earlier generation. */
    MigratingKryo readerOf(int generation, boolean onlyChecks) {
        return new MigratingKryo(catalog, this, generations().subList(generation, earlier.size() + 1), onlyChecks);
    }
}
