package dev.gnaw.io.torch;

import dev.gnaw.InputException;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import dev.gnaw.math.DenseMatrix;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The named tensors of a model file.
 *
 * @param declared whether they come in the order in which the model declared them
 */
public record StateDict(Map<String, StoredTensor> tensors, Map<String, String> metadata, boolean declared) {
    static final int MOST_BYTES = 2_000_000_000;
    public static final String HOW_TO_SAVE = "save the weights with torch.save(model.state_dict(), path)";

    private static final int MOST_TENSORS = 2000;
    private static final int LONGEST_NAME = 1000;
    private static final int MOST_LISTED = 6;

    public StateDict {
        Limits.check(tensors.size(), MOST_TENSORS, "tensors");
        InputException.require(!tensors.isEmpty(), "it holds no named weights; %s", HOW_TO_SAVE);
        for (String name : tensors.keySet()) {
            Limits.check(name.length(), LONGEST_NAME, "characters in a tensor's name");
            InputException.require(name.chars().noneMatch(Character::isISOControl), "a tensor's name is damaged");
        }
        long numbers = tensors.values().stream().mapToLong(StoredTensor::size).sum();
        Limits.check(numbers, StoredTensor.MOST_NUMBERS, "weights");
        Limits.checkMemory(2 * Float.BYTES * numbers, "the weights");
    }

    /**
     * Returns the tensors of a PyTorch or safetensors file. The format is told from the first bytes, since PyTorch's files
     * go by many extensions.
     *
     * @throws InputException if the file is damaged, or holds no set of weights or several
     */
    public static StateDict read(Input input) {
        byte[] head = input.read(in -> Arrays.copyOf(in.readNBytes(9), 9));
        return FileException.naming(input.name(), () -> {
            if (head[0] == 'P' && head[1] == 'K' && head[2] == 3) {
                return TorchFile.read(input);
            }
            if (head[8] == '{') {
                return Safetensors.read(input);
            }
            throw new InputException(
                    head[0] == (byte) 0x80
                            ? "this is a plain pickle, or PyTorch's format from before 1.6; with a later PyTorch, "
                                    + HOW_TO_SAVE
                            : "this is neither a PyTorch nor a safetensors file; " + HOW_TO_SAVE);
        });
    }

    /** The first few names, for a message. */
    public static String list(Collection<String> names) {
        return names.stream()
                        .limit(MOST_LISTED)
                        .map(name -> name.replaceAll("\\p{Cc}", "?"))
                        .collect(Collectors.joining(", "))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }

    public boolean has(String name) {
        return tensors.containsKey(name);
    }

    public StoredTensor get(String name) {
        return Objects.requireNonNull(tensors.get(name), name);
    }

    /**
     * Returns the numbers of a vector, as a row, or of a matrix.
     *
     * @throws InputException unless they are all there, and are finite floating-point numbers
     */
    public DenseMatrix matrix(String name, boolean transposed) {
        try {
            return (transposed ? get(name).transposed() : get(name)).matrix();
        } catch (InputException e) {
            throw new InputException(name + ": " + e.getMessage(), e);
        }
    }

    /** Returns how far rounding may move the logits of these tensors, as a share of their range. */
    public double tolerance(Collection<String> names) {
        return names.stream()
                .mapToDouble(name -> get(name).precision().tolerance)
                .max()
                .orElseThrow();
    }
}
