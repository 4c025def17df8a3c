/** Finds, checks and saves a more robust model: an audit of candidates, and a choice among them. */
@NullMarked
package dev.gnaw.study.harden;

import org.jspecify.annotations.NullMarked;
