/** The failures that a user can cure, and how their text is shown safely. */
@NullMarked
package io.mullion.table.error;

import org.jspecify.annotations.NullMarked;
