/** Tables as people save them, read into rows or typed columns. */
@NullMarked
package dev.gnaw.io.table;

import org.jspecify.annotations.NullMarked;
