/** Joins input, engine and output into one run. */
@NullMarked
package io.mullion.cli.run;

import org.jspecify.annotations.NullMarked;
