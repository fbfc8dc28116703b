/** Topics as input and output. A run without one loads nothing of this. */
@NullMarked
package io.mullion.cli.kafka;

import org.jspecify.annotations.NullMarked;
