/** Triggers, which say when a window fires. */
@NullMarked
package io.mullion.triggers;

import org.jspecify.annotations.NullMarked;
