/** Metattack: poisoning by the gradient through training. */
@NullMarked
package dev.gnaw.attack.global.metattack;

import org.jspecify.annotations.NullMarked;
