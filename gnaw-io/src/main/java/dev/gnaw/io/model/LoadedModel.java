package dev.gnaw.io.model;

import dev.gnaw.graph.Split;
import dev.gnaw.model.Network;
import java.util.List;
import java.util.Optional;

/**
 * A model that was read from a file, for one data set.
 *
 * @param network gives a logit for each class, even where the file's model has one output for two
 * @param classNames a name for each column of its logits
 * @param notes what was read or found, a sentence each
 * @param checksum the file's SHA-256, in 64 hexadecimal digits
 * @param identity the kind, every setting and the order of the layers, on one line. One file can be read as several
 *     models; the same checksum and identity mean the same one
 * @param split the data set's nodes in the roles that they had in training, where labelled nodes that are new are test
 *     nodes. Empty if the file does not record them, or if none of its training nodes can be found
 */
public record LoadedModel(
        Network network,
        List<String> classNames,
        List<String> notes,
        String checksum,
        String identity,
        Optional<Split> split) {
    public LoadedModel {
        classNames = List.copyOf(classNames);
        notes = List.copyOf(notes);
    }
}
