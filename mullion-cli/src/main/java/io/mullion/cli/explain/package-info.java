/** The commands that say why: explain, for a run to come, and inspect, for a checkpoint. */
@NullMarked
package io.mullion.cli.explain;

import org.jspecify.annotations.NullMarked;
