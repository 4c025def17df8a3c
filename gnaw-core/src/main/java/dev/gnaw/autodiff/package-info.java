/** A small reverse-mode tape over dense matrices and edge weights. */
@NullMarked
package dev.gnaw.autodiff;

import org.jspecify.annotations.NullMarked;
