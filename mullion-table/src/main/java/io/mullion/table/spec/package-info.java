/** What is to be read, computed and written. */
@NullMarked
package io.mullion.table.spec;

import org.jspecify.annotations.NullMarked;
