/** What people read: report.html, nodes.csv and the lines for a terminal. */
@NullMarked
package dev.gnaw.study.report;

import org.jspecify.annotations.NullMarked;
