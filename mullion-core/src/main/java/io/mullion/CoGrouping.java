package io.mullion;

import io.mullion.functions.CoGroupFunction;
import io.mullion.functions.Collector;
import io.mullion.functions.TaggedUnion;
import io.mullion.internal.user.Lifecycle;
import io.mullion.process.OpenContext;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.process.RichFunction;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The window function of a co-group or a join: it parts the elements by their streams. */
final class CoGrouping<T1, T2, R, K, W extends Window> extends ProcessWindowFunction<TaggedUnion<T1, T2>, R, K, W> {
    private final CoGroupFunction<T1, T2, R> function;

    /** The user's function, which for a join lies inside the other. */
    private final Serializable userFunction;

    CoGrouping(CoGroupFunction<T1, T2, R> function, Serializable userFunction) {
        this.function = function;
        this.userFunction = userFunction;
    }

    @Override
    public void open(OpenContext openContext) throws Exception {
        if (userFunction instanceof RichFunction rich) {
            Lifecycle.open(rich, getRuntimeContext());
        }
    }

    @Override
    public void process(K key, Context context, Iterable<TaggedUnion<T1, T2>> elements, Collector<R> out)
            throws Exception {
        List<T1> first = new ArrayList<>();
        List<T2> second = new ArrayList<>();
        for (TaggedUnion<T1, T2> element : elements) {
            if (element.isOne()) {
                first.add(element.getOne());
            } else {
                second.add(element.getTwo());
            }
        }
        function.coGroup(first, second, out);
    }

    @Override
    public void close() throws Exception {
        if (userFunction instanceof RichFunction rich) {
            rich.close();
        }
    }
}
