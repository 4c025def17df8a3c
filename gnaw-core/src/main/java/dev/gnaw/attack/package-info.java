/** What an attack is given, what it aims for, and the tools that several attacks share. */
@NullMarked
package dev.gnaw.attack;

import org.jspecify.annotations.NullMarked;
