/** The functions that users write to key, transform and combine elements. */
@NullMarked
package io.mullion.functions;

import org.jspecify.annotations.NullMarked;
