/** Graphs, splits, edits and the generator of synthetic graphs. */
@NullMarked
package dev.gnaw.graph;

import org.jspecify.annotations.NullMarked;
