/** Studies as users write them: options, study files, and their parsing into values. */
@NullMarked
package dev.gnaw.study.spec;

import org.jspecify.annotations.NullMarked;
