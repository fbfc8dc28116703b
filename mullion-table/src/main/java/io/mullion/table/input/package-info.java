/** What all formats share: fields as text, their conversion into batches, and the chunks that all cores work on. */
@NullMarked
package io.mullion.table.input;

import org.jspecify.annotations.NullMarked;
