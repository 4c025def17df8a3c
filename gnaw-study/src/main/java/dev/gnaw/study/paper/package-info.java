/** The papers' experiments as bundled studies, and their published figures set beside the measured ones. */
@NullMarked
package dev.gnaw.study.paper;

import org.jspecify.annotations.NullMarked;
