/** Matrices, the kernels under them, seeds and threads. */
@NullMarked
package dev.gnaw.math;

import org.jspecify.annotations.NullMarked;
