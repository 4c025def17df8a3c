package dev.gnaw.model;

import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.Seeds;
import java.util.SplittableRandom;

/** A weight matrix's name and shape, and the range in which its elements start. */
public record Parameter(String name, int rows, int columns, double least, double most) {
    /** Glorot's uniform start. */
    public static Parameter weight(String name, int inputs, int outputs) {
        double bound = Math.sqrt(6.0 / (inputs + outputs));
        return new Parameter(name, inputs, outputs, -bound, bound);
    }

    public static Parameter bias(String name, int width) {
        return new Parameter(name, 1, width, 0, 0);
    }

    public DenseMatrix draw(long seed) {
        SplittableRandom random = Seeds.random(seed, name);
        return DenseMatrix.tabulate(rows, columns, (i, j) -> least + (most - least) * random.nextDouble());
    }
}
