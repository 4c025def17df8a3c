/** The papers' experiments as bundled studies, and their published figures set beside the measured ones. */
@NullMarked
package dev.gnaw.io.study.paper;

import org.jspecify.annotations.NullMarked;
