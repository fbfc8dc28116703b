/** Watchers of a run, and what they measure. */
@NullMarked
package io.mullion.cli.watch;

import org.jspecify.annotations.NullMarked;
