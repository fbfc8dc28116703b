/** Decides which stored state belongs to which step of a pipeline that may have changed, and reads it. */
@NullMarked
package io.mullion.internal.restore;

import org.jspecify.annotations.NullMarked;
