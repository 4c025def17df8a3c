/** G-NIA: injection by a trained generator. */
@NullMarked
package dev.gnaw.attack.injection.gnia;

import org.jspecify.annotations.NullMarked;
