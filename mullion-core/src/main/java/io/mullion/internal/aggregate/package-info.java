/** The built-in aggregate that the engine can keep without an object. */
@NullMarked
package io.mullion.internal.aggregate;

import org.jspecify.annotations.NullMarked;
