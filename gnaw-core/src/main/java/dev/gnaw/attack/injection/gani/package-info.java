/** GANI: injection by a genetic search. */
@NullMarked
package dev.gnaw.attack.injection.gani;

import org.jspecify.annotations.NullMarked;
