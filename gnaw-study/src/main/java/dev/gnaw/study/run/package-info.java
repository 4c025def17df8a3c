/** From options and loaded inputs to a checked study, and where its trials run. */
@NullMarked
package dev.gnaw.study.run;

import org.jspecify.annotations.NullMarked;
