/** Sources, sinks, and the runner that joins them to a job. */
@NullMarked
package io.mullion.connect;

import org.jspecify.annotations.NullMarked;
