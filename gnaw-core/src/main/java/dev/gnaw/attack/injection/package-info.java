/** Attacks that add fake nodes and leave the original graph as it is. */
@NullMarked
package dev.gnaw.attack.injection;

import org.jspecify.annotations.NullMarked;
