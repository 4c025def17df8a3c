/** Loads and saves graphs. {@link dev.gnaw.io.graph.GraphSource} reads the user's files, and {@link dev.gnaw.io.graph.Datasets} the named data sets. */
@NullMarked
package dev.gnaw.io.graph;

import org.jspecify.annotations.NullMarked;
