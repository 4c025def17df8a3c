/** The three steps of {@link dev.gnaw.attack.injection.Lpgia}, each with the paper's ablations. */
@NullMarked
package dev.gnaw.attack.injection.lpgia;

import org.jspecify.annotations.NullMarked;
