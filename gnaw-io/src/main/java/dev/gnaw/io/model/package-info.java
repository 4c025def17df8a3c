/** Models from outside and for outside: networks made of imported weights, Gnaw's own model files, logits, and models behind a command. */
@NullMarked
package dev.gnaw.io.model;

import org.jspecify.annotations.NullMarked;
