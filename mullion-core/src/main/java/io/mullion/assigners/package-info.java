/** Assigners, which put each element into its windows. */
@NullMarked
package io.mullion.assigners;

import org.jspecify.annotations.NullMarked;
