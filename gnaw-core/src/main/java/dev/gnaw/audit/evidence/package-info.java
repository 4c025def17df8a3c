/** What a trial keeps, beyond its measurements, to explain them: who was hurt, and how the edits looked. */
@NullMarked
package dev.gnaw.audit.evidence;

import org.jspecify.annotations.NullMarked;
