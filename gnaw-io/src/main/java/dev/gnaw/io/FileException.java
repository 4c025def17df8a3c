package dev.gnaw.io;

import dev.gnaw.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/** Bad input whose message already says which file it is in. */
public final class FileException extends InputException {
    private static final long serialVersionUID = 1L;

    public FileException(String place, String problem) {
        super(Notes.oneLine(place + ": " + problem));
    }

    public FileException(String place, IOException cause) {
        super(Notes.oneLine(place + ": " + explain(cause)), cause);
    }

    /**
     * Returns the result of the work.
     *
     * @throws FileException for any bad input, with the place in front if the complaint has none yet
     */
    public static <T> T naming(String place, Supplier<T> work) {
        try {
            return work.get();
        } catch (FileException e) {
            throw e;
        } catch (InputException e) {
            throw new FileException(place, String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            throw new FileException(place, Objects.requireNonNull(e.getCause()));
        }
    }

    /** Returns the complaint that a library has wrapped in its own failure, or else one with this message. */
    public static InputException causeOf(Throwable failure, String otherwise) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InputException complaint) {
                return complaint;
            }
        }
        return new InputException(otherwise, failure);
    }

    private static String explain(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (e instanceof AccessDeniedException) {
            return "permission denied";
        } else if (e instanceof FileAlreadyExistsException taken) {
            return taken.getFile() + " is in the way";
        } else if (e instanceof FileSystemException refused && refused.getReason() != null) {
            return refused.getReason();
        } else if (e instanceof EOFException) {
            return "the file is cut short";
        } else if (e instanceof ZipException) {
            return "the file is cut short, damaged or not what its name says (" + e.getMessage() + ")";
        } else if (e instanceof CharacterCodingException) {
            return "the text is not in the expected encoding, which is UTF-8 unless --encoding names a graph's own,"
                    + " as in --encoding windows-1252";
        }
        return String.valueOf(e.getMessage());
    }
}
