/** What an attacker may change, and the referee that holds it to that. */
@NullMarked
package dev.gnaw.attack.threat;

import org.jspecify.annotations.NullMarked;
