/**
 * A host that proves the seam between hosts and algorithms: it keeps nothing but bytes between calls, as a host on disk
 * or inside Flink would with no cache at all.
 */
@NullMarked
package io.mullion.conformance.rereading;

import org.jspecify.annotations.NullMarked;
