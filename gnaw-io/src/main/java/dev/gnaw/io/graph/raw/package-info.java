/** What a file holds, in the user's own ids and before anything is joined or encoded. Not for users' programs. */
@NullMarked
package dev.gnaw.io.graph.raw;

import org.jspecify.annotations.NullMarked;
