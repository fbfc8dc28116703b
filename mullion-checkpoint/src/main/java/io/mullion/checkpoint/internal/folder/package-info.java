/** The files of a checkpoint folder. */
@NullMarked
package io.mullion.checkpoint.internal.folder;

import org.jspecify.annotations.NullMarked;
