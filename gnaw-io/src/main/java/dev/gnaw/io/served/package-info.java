/** A graph and models that live in another process, the host, and the protocol of {@code docs/protocol.md}. */
@NullMarked
package dev.gnaw.io.served;

import org.jspecify.annotations.NullMarked;
