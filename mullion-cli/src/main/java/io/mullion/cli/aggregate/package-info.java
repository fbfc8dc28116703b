/** The function behind {@code --agg}. */
@NullMarked
package io.mullion.cli.aggregate;

import org.jspecify.annotations.NullMarked;
