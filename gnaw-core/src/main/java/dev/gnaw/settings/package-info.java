/** Settings as records, and the catalogues that read them from text such as {@code gcn:hidden=64}. */
@NullMarked
package dev.gnaw.settings;

import org.jspecify.annotations.NullMarked;
