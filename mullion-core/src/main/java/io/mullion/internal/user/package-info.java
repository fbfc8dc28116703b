/** The side of the engine that users' triggers and window functions see: their state, and the calls to them. */
@NullMarked
package io.mullion.internal.user;

import org.jspecify.annotations.NullMarked;
