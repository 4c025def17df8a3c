/** The output folder: stored trials, their formats and migrations, and the tables. */
@NullMarked
package dev.gnaw.study.store;

import org.jspecify.annotations.NullMarked;
