package dev.gnaw.io.graph;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.math.SparseVector;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** The SHA-256 of what a data set holds, whichever format it came in. Its name and notes play no part. */
public final class Checksum {
    private final MessageDigest digest = DigestUtils.getSha256Digest();
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);

    private Checksum() {}

    /** In 64 hexadecimal digits. */
    public static String of(Dataset dataset) {
        Checksum sum = new Checksum();
        Graph graph = dataset.graph();
        sum.add(
                graph.nodeCount(),
                graph.featureCount(),
                graph.injectedCount(),
                graph.categories().size());
        graph.categories().forEach(category -> sum.add(category.from(), category.to()));
        for (int node = 0; node < graph.nodeCount(); node++) {
            sum.add(graph.adjacency().neighbours(node));
            SparseVector row = graph.features().row(node);
            sum.add(row.indices());
            for (int at = 0; at < row.size(); at++) {
                sum.put(Float.floatToIntBits(row.value(at)));
            }
        }
        sum.add(graph.labels());
        sum.add(dataset.nodeIds());
        sum.add(dataset.classNames());
        for (Split split : dataset.splits()) {
            sum.add(split.train());
            sum.add(split.validation());
            sum.add(split.test());
        }
        sum.digest.update(sum.buffer.flip());
        return HexFormat.of().formatHex(sum.digest.digest());
    }

    private void add(List<String> texts) {
        put(texts.size());
        texts.forEach(text -> add(text.chars().toArray()));
    }

    private void add(int... values) {
        put(values.length);
        for (int value : values) {
            put(value);
        }
    }

    private void put(int value) {
        if (!buffer.hasRemaining()) {
            digest.update(buffer.flip());
            buffer.clear();
        }
        buffer.putInt(value);
    }
}
