/** The findings, computed once. The terminal, the page, summary.json and the gate only present them. */
@NullMarked
package dev.gnaw.study.summary;

import org.jspecify.annotations.NullMarked;
