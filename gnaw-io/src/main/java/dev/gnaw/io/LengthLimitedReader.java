package dev.gnaw.io;

import dev.gnaw.InputException;
import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;

/** Stops a parser that is gathering one value past the limit, before the value fills the memory. */
public final class LengthLimitedReader extends ProxyReader {
    private long length;

    public LengthLimitedReader(Reader text) {
        super(text);
    }

    /** Says that the parser has finished a value. */
    public void restart() {
        length = 0;
    }

    @Override
    protected void afterRead(int count) {
        length += Math.max(0, count);
        InputException.require(
                length <= Limits.LINE_LENGTH, "a value is past the limit of %d characters", Limits.LINE_LENGTH);
    }
}
