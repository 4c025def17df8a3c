package dev.gnaw;

import java.util.Locale;

/** A fault in what the user gave us. The message is a whole explanation, fit to be shown with no stack trace. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Throws with the formatted message unless the condition holds. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static void require(boolean condition, String format, Object... arguments) {
        if (!condition) {
            throw new InputException(String.format(Locale.ROOT, format, arguments));
        }
    }
}
