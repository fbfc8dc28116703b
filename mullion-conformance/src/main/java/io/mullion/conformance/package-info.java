/**
 * Plays scenarios through Mullion's public API and compares what comes out with recorded answers.
 *
 * <p>The format is that of the conformance cases. Whatever is marked "extension" here exists so that a scenario from
 * any of the differential tests can be written as one line and replayed.
 */
@NullMarked
package io.mullion.conformance;

import org.jspecify.annotations.NullMarked;
