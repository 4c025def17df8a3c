/** PRBCD: gradient descent on random blocks of relaxed flips. */
@NullMarked
package dev.gnaw.attack.global.prbcd;

import org.jspecify.annotations.NullMarked;
