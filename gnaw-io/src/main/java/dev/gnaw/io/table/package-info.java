/** Tables as people save them, in delimited text or Parquet, and the cells in them: ids, numbers, lists and categories. */
@NullMarked
package dev.gnaw.io.table;

import org.jspecify.annotations.NullMarked;
