/** What lets a run stop, and go on from a checkpoint as if it had not. */
@NullMarked
package io.mullion.cli.resume;

import org.jspecify.annotations.NullMarked;
