package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.io.model.ParameterNames.Part;
import dev.gnaw.io.model.ParameterNames.Role;
import dev.gnaw.io.torch.StateDict;
import dev.gnaw.io.torch.StoredTensor;
import dev.gnaw.math.DenseMatrix;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tensors of a file whose names start with one prefix, read as a layer. */
record StoredLayer(StateDict file, ParameterNames names, String prefix) {
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    /** Puts conv2 before conv10. */
    static final Comparator<StoredLayer> BY_NUMBER = Comparator.comparing(StoredLayer::numbers, Arrays::compare);

    String name() {
        return prefix.isEmpty() ? "(unnamed)" : prefix.substring(0, prefix.length() - 1);
    }

    /** The name without its numbers. */
    String family() {
        return NUMBER.matcher(prefix).replaceAll("");
    }

    private BigInteger[] numbers() {
        return NUMBER.matcher(prefix)
                .results()
                .map(number -> new BigInteger(number.group()))
                .toArray(BigInteger[]::new);
    }

    int inputs() {
        return matrixShape()[names.outByIn() ? 1 : 0];
    }

    /** Of all heads together. */
    int width() {
        return matrixShape()[names.outByIn() ? 0 : 1];
    }

    int heads() {
        return present(Role.ATTENTION)
                .map(StoredTensor::shape)
                .map(shape -> shape.length == 3 ? Math.max(1, shape[1]) : 1)
                .findFirst()
                .orElse(1);
    }

    /** Heads are joined or averaged. The bias says which; with none, only the next layer can. */
    boolean canGive(int outputs) {
        return (outputs == width() || outputs == width() / heads())
                && present(Role.BIAS).allMatch(bias -> bias.hasShape(outputs) || bias.hasShape(1, outputs));
    }

    /** The wanted number of outputs if it can give that, and otherwise what it does give. */
    int outputs(int wanted) {
        return canGive(wanted) ? wanted : canGive(width()) ? width() : width() / heads();
    }

    boolean hasBias() {
        return present(Role.BIAS).findAny().isPresent();
    }

    boolean isConsistent() {
        return inputs() > 0
                && width() > 0
                && width() % heads() == 0
                && canGive(outputs(width()))
                && Stream.concat(present(Role.MATRIX), present(Role.ALIAS))
                        .allMatch(matrix -> matrix.hasShape(matrixShape()))
                && present(Role.ATTENTION).allMatch(vectors -> vectors.hasShape(1, heads(), width() / heads()));
    }

    /** The weights under our names. What the layer was built without is zero. */
    Map<String, DenseMatrix> weights(int number, int outputs) {
        Map<String, DenseMatrix> weights = new LinkedHashMap<>();
        for (Part part : names.parts()) {
            String theirs = prefix + part.theirs();
            String ours = names.stem() + number + "." + part.ours();
            boolean isMatrix = part.role() == Role.MATRIX || part.role() == Role.ALIAS;
            if (file.has(theirs)) {
                DenseMatrix value = file.matrix(theirs, isMatrix && names.outByIn());
                InputException.require(
                        value.equals(weights.computeIfAbsent(ours, name -> value)),
                        "%s has different matrices for sources and targets; %s",
                        name(),
                        LayerStack.OTHER_MODELS);
            } else {
                weights.computeIfAbsent(ours, name -> new DenseMatrix(isMatrix ? inputs() : 1, outputs));
            }
        }
        return weights;
    }

    private int[] matrixShape() {
        return file.get(prefix + names.parts().get(0).theirs()).shape();
    }

    private Stream<StoredTensor> present(Role role) {
        return names.parts(role)
                .map(part -> prefix + part.theirs())
                .filter(file::has)
                .map(file::get);
    }
}
