/** What all formats share: inputs, archives, limits, and files that are written whole or not at all. */
@NullMarked
package dev.gnaw.io;

import org.jspecify.annotations.NullMarked;
