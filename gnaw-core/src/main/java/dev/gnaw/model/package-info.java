/** Graph neural networks, the defences among them, and their training. */
@NullMarked
package dev.gnaw.model;

import org.jspecify.annotations.NullMarked;
