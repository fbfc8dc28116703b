/** The algorithm that gives one result for each element, over the elements that precede it. */
@NullMarked
package io.mullion.internal.trailing;

import org.jspecify.annotations.NullMarked;
