/** Gnaw's own injection attack. */
@NullMarked
package dev.gnaw.attack.injection.greedy;

import org.jspecify.annotations.NullMarked;
