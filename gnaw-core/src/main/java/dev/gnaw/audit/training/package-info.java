/** Training a network on its own guesses, and under the attacks of an audit. */
@NullMarked
package dev.gnaw.audit.training;

import org.jspecify.annotations.NullMarked;
