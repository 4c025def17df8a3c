/** Studies as users write them, their resolution into work, and the folder that keeps their results. */
@NullMarked
package dev.gnaw.io.study;

import org.jspecify.annotations.NullMarked;
