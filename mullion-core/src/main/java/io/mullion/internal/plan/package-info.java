/** Window definitions, and the choice of the algorithm that runs each. */
@NullMarked
package io.mullion.internal.plan;

import org.jspecify.annotations.NullMarked;
