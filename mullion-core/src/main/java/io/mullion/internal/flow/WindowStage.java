package io.mullion.internal.flow;

import io.mullion.functions.KeySelector;
import io.mullion.functions.OutputTag;
import io.mullion.internal.codec.Declarations;
import io.mullion.internal.plan.Definition;
import io.mullion.internal.plan.Plan;
import io.mullion.internal.plan.Planner;
import io.mullion.internal.plan.WindowSettings;
import io.mullion.windows.Firing;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A window definition in a pipeline, with the streams that leave it.
 *
 * @param <T> the type of the elements
 * @param <R> the type of the results
 * @param <K> the type of the key
 * @param <W> the type of the windows
 */
public final class WindowStage<T, R, K, W extends Window> implements Stage {
    /** The results. */
    public final Port<R> results;

    /** The results, each with its key, window and timing. */
    public final Port<Firing<K, W, R>> firings;

    /** The firings, under a watermark that waits until their windows are final. */
    public final Port<Firing<K, W, R>> finalFirings;

    /** What the window does. */
    public final Definition<T, ?, R, K, W> definition;

    final KeySelector<? super T, K> keys;
    final Map<OutputTag<?>, Port<?>> sides = new LinkedHashMap<>();
    final Port<T> in;
    private final List<BiConsumer<Declarations, WindowSettings>> declarations = new ArrayList<>();

    @Nullable
    WindowListener listener;

    @Nullable
    String givenName;

    @Nullable
    String uid;

    private String defaultName;

    /** Creates the stage, named after its assigner. */
    public WindowStage(Port<T> in, KeySelector<? super T, K> keys, Definition<T, ?, R, K, W> definition) {
        this.in = in;
        this.results = Port.after(List.of(in));
        this.firings = Port.after(List.of(in));
        this.finalFirings = Port.after(List.of(in));
        this.keys = keys;
        this.definition = definition;
        this.defaultName = definition.windowing().assigner().toString();
    }

    /** Returns the name that plans show. */
    public String name() {
        return givenName != null ? givenName : defaultName;
    }

    /** Sets the listener. */
    public void listen(WindowListener newListener) {
        listener = newListener;
    }

    /** Returns the planner's choice. */
    public Plan plan() {
        return listener == null ? Planner.plan(definition) : Planner.listened(definition);
    }

    /** Sets the name that plans show, and by which a checkpoint knows the window. */
    public void rename(String name) {
        givenName = name;
    }

    /** Sets the name that plans show unless the window is given one. */
    public void setDefaultName(String name) {
        defaultName = name;
    }

    /** Sets the id that a checkpoint must have too. */
    public void identify(String id) {
        uid = id;
    }

    /** Adds types that the window stores but its own functions do not show. They may add settings to compare. */
    public void declare(BiConsumer<Declarations, WindowSettings> declaration) {
        declarations.add(declaration);
    }

    WindowSettings settings(Declarations types) {
        WindowSettings settings = new WindowSettings(definition, keys, types);
        declarations.forEach(declaration -> declaration.accept(types, settings));
        return settings;
    }

    /** Returns the stream of a side output. */
    @SuppressWarnings("unchecked") // Equal tags are taken to have the same type.
    public <X> Port<X> side(OutputTag<X> tag) {
        return (Port<X>) sides.computeIfAbsent(tag, unused -> Port.after(List.of(in)));
    }

    @Override
    public void wire(Wiring wiring) {
        int afterDownstream = wiring.operators.size();
        if (wiring.isRead(finalFirings)) {
            var holdback = new WatermarkHoldback<>(definition.windowing(), wiring.readersOf(finalFirings));
            wiring.attach(firings, holdback);
            wiring.operators.add(holdback);
        }
        WindowOperator<T, R, K, W> operator = new WindowOperator<>(this, wiring);
        wiring.operators.add(afterDownstream, operator);
        wiring.windows.add(0, operator);
        wiring.stateful.add(0, operator);
        wiring.attach(in, operator);
    }

    @Override
    public void describe(PipelineSignature signature) {
        signature.addWindow(this);
    }
}
