/** From logits to decisions: thresholds, and the metrics of catching a rare class. */
@NullMarked
package dev.gnaw.model.decision;

import org.jspecify.annotations.NullMarked;
