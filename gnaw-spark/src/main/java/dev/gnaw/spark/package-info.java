/** Runs a study's trials on Apache Spark. */
@NullMarked
package dev.gnaw.spark;

import org.jspecify.annotations.NullMarked;
