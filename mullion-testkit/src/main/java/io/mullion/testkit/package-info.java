/**
 * Tests for your own windows and connectors. {@link io.mullion.testkit.Timeline} plays a script of elements and times,
 * and {@link io.mullion.testkit.CombinableCheck} tests that a function is combinable. {@link
 * io.mullion.testkit.SourceCheck} and {@link io.mullion.testkit.SinkCheck} simulate crashes of a connector. All fail
 * with an {@link java.lang.AssertionError}, so they work with any test framework.
 */
@NullMarked
package io.mullion.testkit;

import org.jspecify.annotations.NullMarked;
