/** A study from its description to its findings. Start at {@link dev.gnaw.study.Audit}. */
@NullMarked
package dev.gnaw.study;

import org.jspecify.annotations.NullMarked;
