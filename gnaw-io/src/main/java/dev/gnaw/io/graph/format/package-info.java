/** One reader for each file format. Each gives raw values, and knows nothing of the other files. Not for users' programs. */
@NullMarked
package dev.gnaw.io.graph.format;

import org.jspecify.annotations.NullMarked;
