/** The readers of GML and GraphML, which declare nodes and edges with their attributes. Not for users' programs. */
@NullMarked
package dev.gnaw.io.graph.markup;

import org.jspecify.annotations.NullMarked;
