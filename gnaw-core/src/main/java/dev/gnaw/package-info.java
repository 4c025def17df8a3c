/** What every part of Gnaw shares. */
@NullMarked
package dev.gnaw;

import org.jspecify.annotations.NullMarked;
