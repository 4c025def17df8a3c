/** Lines up the files of one graph: which row is which node, and what its class, kind and split are. Not for users' programs. */
@NullMarked
package dev.gnaw.io.graph.join;

import org.jspecify.annotations.NullMarked;
