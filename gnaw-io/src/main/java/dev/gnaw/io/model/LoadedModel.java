package dev.gnaw.io.model;

import dev.gnaw.model.Network;
import java.util.List;

/**
 * A model that was read from a file.
 *
 * @param classNames a name for each column of its logits
 * @param notes what was read or found, a sentence each
 * @param checksum the file's SHA-256, in 64 hexadecimal digits
 */
public record LoadedModel(Network network, List<String> classNames, List<String> notes, String checksum) {
    public LoadedModel {
        classNames = List.copyOf(classNames);
        notes = List.copyOf(notes);
    }
}
