/** JMH benchmarks. Each times whole runs, after enough of them to warm the JVM up. */
@NullMarked
package dev.gnaw.benchmarks;

import org.jspecify.annotations.NullMarked;
