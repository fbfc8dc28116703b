/**
 * Tests of users' own windows. {@link io.mullion.testkit.Timeline} plays a script, and {@link
 * io.mullion.testkit.CombinableCheck} tries a function's promise. Both fail with an {@link java.lang.AssertionError},
 * and so suit any test framework.
 */
@NullMarked
package io.mullion.testkit;

import org.jspecify.annotations.NullMarked;
