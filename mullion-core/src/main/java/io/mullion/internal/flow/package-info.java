/** The operators around windows, and how a job wires them together. */
@NullMarked
package io.mullion.internal.flow;

import org.jspecify.annotations.NullMarked;
