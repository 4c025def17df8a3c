/** Turns the user's columns into the matrix that a model reads, and records how. Not for users' programs. */
@NullMarked
package dev.gnaw.io.graph.feature;

import org.jspecify.annotations.NullMarked;
