/** The algorithm that runs any assigner, trigger, evictor and function. */
@NullMarked
package io.mullion.internal.general;

import org.jspecify.annotations.NullMarked;
