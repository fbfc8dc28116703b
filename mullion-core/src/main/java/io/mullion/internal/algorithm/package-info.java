/** The rules that all algorithms share, and the algorithms for sessions and for count windows. */
@NullMarked
package io.mullion.internal.algorithm;

import org.jspecify.annotations.NullMarked;
