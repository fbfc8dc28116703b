/** Pipelines, their streams, and the jobs that run them. Start at {@link io.mullion.Pipeline}. */
@NullMarked
package io.mullion;

import org.jspecify.annotations.NullMarked;
