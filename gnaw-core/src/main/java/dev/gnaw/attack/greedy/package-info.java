/** Gnaw's own attacks on edges and features, which all run the one {@link dev.gnaw.attack.search search}. */
@NullMarked
package dev.gnaw.attack.greedy;

import org.jspecify.annotations.NullMarked;
