/** Networks that are built to withstand attacks. */
@NullMarked
package dev.gnaw.model.defence;

import org.jspecify.annotations.NullMarked;
