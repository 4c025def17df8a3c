/** One discrete search for any model, goal and threat model: propose, score, commit, and place again. */
@NullMarked
package dev.gnaw.attack.search;

import org.jspecify.annotations.NullMarked;
