/** Logits that follow a graph edit by edit, recomputing only the rows that an edit reaches. */
@NullMarked
package dev.gnaw.model.incremental;

import org.jspecify.annotations.NullMarked;
