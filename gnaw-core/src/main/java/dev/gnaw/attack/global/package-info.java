/** Attacks that flip edges anywhere, to lower the accuracy on all test nodes. */
@NullMarked
package dev.gnaw.attack.global;

import org.jspecify.annotations.NullMarked;
