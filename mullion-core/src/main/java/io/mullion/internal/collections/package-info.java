/** Tables and queues of keys, and lists of elements. They know nothing of windows. */
@NullMarked
package io.mullion.internal.collections;

import org.jspecify.annotations.NullMarked;
