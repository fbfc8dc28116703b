/** Files and pipes as sources, and files as sinks. */
@NullMarked
package io.mullion.connect.file;

import org.jspecify.annotations.NullMarked;
