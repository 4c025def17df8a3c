/** NumPy's npy and npz files, and SciPy's sparse matrices inside them. */
@NullMarked
package dev.gnaw.io.numpy;

import org.jspecify.annotations.NullMarked;
