/** What an attack is given, what it may do, and the referee that holds it to that. */
@NullMarked
package dev.gnaw.attack;

import org.jspecify.annotations.NullMarked;
