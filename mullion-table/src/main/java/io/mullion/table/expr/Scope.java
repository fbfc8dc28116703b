package io.mullion.table.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the names in an expression stand for. Its methods throw {@link UsageException}. */
public interface Scope {
    Term column(Syntax name);

    /** Returns null if no aggregate has the function's name. */
    @Nullable
    Term aggregate(Syntax call);

    /** For suggestions. */
    List<String> aggregateNames();
}
