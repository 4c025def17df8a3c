/** Turns finished trials into what people read: the verdict, {@code report.html} and {@code nodes.csv}. */
@NullMarked
package dev.gnaw.cli.report;

import org.jspecify.annotations.NullMarked;
