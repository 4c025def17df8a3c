/** Studies: seeded trials that train, attack and measure. */
@NullMarked
package dev.gnaw.audit;

import org.jspecify.annotations.NullMarked;
