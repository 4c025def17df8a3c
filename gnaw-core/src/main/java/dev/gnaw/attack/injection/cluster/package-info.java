/** Cluster Attack: injection by queries alone. */
@NullMarked
package dev.gnaw.attack.injection.cluster;

import org.jspecify.annotations.NullMarked;
