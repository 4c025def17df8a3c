/** The inner loops over plain arrays, each on the Vector API and as a scalar twin that gives the same bits. */
@NullMarked
package dev.gnaw.math.kernel;

import org.jspecify.annotations.NullMarked;
