/** Gnaw as a library, with an attack and a model that it does not have. */
@NullMarked
package dev.gnaw.example;

import org.jspecify.annotations.NullMarked;
