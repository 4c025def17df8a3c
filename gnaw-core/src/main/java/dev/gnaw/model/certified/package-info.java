/** Models whose worst case is proved, and the student that they are measured against. */
@NullMarked
package dev.gnaw.model.certified;

import org.jspecify.annotations.NullMarked;
