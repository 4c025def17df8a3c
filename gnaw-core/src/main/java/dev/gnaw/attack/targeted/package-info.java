/** Attacks that flip edges at a few chosen nodes. */
@NullMarked
package dev.gnaw.attack.targeted;

import org.jspecify.annotations.NullMarked;
