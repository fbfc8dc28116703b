package io.mullion.table.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the names in an expression stand for. Its methods throw {@link UsageException}. */
public interface Scope {
    Term column(SyntaxNode name);

    /** Returns null if no aggregate has the function's name. */
    @Nullable
    Term aggregate(SyntaxNode call);

    /** For suggestions. */
    List<String> aggregateNames();
}
