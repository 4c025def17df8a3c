/** One trial, step by step: train, attack, measure. */
@NullMarked
package dev.gnaw.audit.trial;

import org.jspecify.annotations.NullMarked;
