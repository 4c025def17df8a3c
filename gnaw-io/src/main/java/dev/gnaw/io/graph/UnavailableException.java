package dev.gnaw.io.graph;

import dev.gnaw.InputException;

/** A named data set is not on this machine and could not be downloaded. The message says where to put it by hand. */
public final class UnavailableException extends InputException {
    private static final long serialVersionUID = 1L;

    public UnavailableException(String message) {
        super(message);
    }
}
