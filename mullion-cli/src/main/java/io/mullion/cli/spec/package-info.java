/** The command line, parsed and checked. */
@NullMarked
package io.mullion.cli.spec;

import org.jspecify.annotations.NullMarked;
