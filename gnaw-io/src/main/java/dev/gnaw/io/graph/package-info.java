/** Graphs from users' files and named data sets, and attacked graphs on their way out. */
@NullMarked
package dev.gnaw.io.graph;

import org.jspecify.annotations.NullMarked;
