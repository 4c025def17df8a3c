/** Undefended networks beside the GCN, one file each. */
@NullMarked
package dev.gnaw.model.gnn;

import org.jspecify.annotations.NullMarked;
