package dev.gnaw.io.model;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The split that a model was trained on, by the user's ids, so that it can be found again in another file.
 *
 * @param test empty where all the other labelled nodes were held out, which spares listing most of the graph
 * @param labelled how many nodes had a label
 * @param positional whether the ids were just the nodes' positions
 */
record RecordedSplit(List<String> train, List<String> validation, List<String> test, int labelled, boolean positional) {
    private static final JsonMapper JSON = JsonMapper.shared();

    /** The heap that a byte of JSON takes as a tree of short strings. */
    private static final int BYTES_A_CHARACTER = 16;

    static RecordedSplit of(Dataset dataset, Split split) {
        int labelled = labelledNodes(dataset.graph()).length;
        boolean testsTheRest = split.known().length + split.test().length == labelled;
        return new RecordedSplit(
                ids(dataset, split.train()),
                ids(dataset, split.validation()),
                testsTheRest ? List.of() : ids(dataset, split.test()),
                labelled,
                isPositional(dataset));
    }

    /** The same roles among this data set's labelled nodes. Unless those are the same nodes, all others are tested. */
    Optional<Split> on(Dataset dataset) {
        // An attacked graph has lost the ids, and has its own split. Its positions would name the wrong nodes.
        if (!positional && isPositional(dataset) && !dataset.splits().isEmpty()) {
            return Optional.empty();
        }
        int[] candidates = labelledNodes(dataset.graph());
        int[] trained = find(train, dataset, candidates);
        if (trained.length == 0) {
            return Optional.empty();
        }
        Split recorded = new Split(trained, find(validation, dataset, candidates), find(test, dataset, candidates));
        boolean sameNodes = candidates.length == labelled
                && recorded.known().length + recorded.test().length == train.size() + validation.size() + test.size();
        return Optional.of(sameNodes && !test.isEmpty() ? recorded : testingTheRest(recorded, candidates));
    }

    private static Split testingTheRest(Split split, int[] nodes) {
        int[] known = Arrays.stream(split.known()).sorted().toArray();
        int[] rest = Arrays.stream(nodes)
                .filter(node -> Arrays.binarySearch(known, node) < 0)
                .toArray();
        return new Split(split.train(), split.validation(), rest);
    }

    private static int[] find(List<String> ids, Dataset dataset, int[] candidates) {
        Set<String> wanted = new HashSet<>(ids);
        return Arrays.stream(candidates)
                .filter(node -> wanted.contains(dataset.nodeIds().get(node)))
                .toArray();
    }

    private static List<String> ids(Dataset dataset, int[] nodes) {
        return Arrays.stream(nodes).mapToObj(dataset.nodeIds()::get).toList();
    }

    private static int[] labelledNodes(Graph graph) {
        return IntStream.range(0, graph.nodeCount())
                .filter(node -> graph.label(node) != Graph.UNLABELLED)
                .toArray();
    }

    private static boolean isPositional(Dataset dataset) {
        return dataset.nodeIds().equals(Dataset.numbers(dataset.nodeIds().size()));
    }

    /** JSON, in gzip, in Base64. */
    String encode() {
        ObjectNode json = JSON.createObjectNode().put("labelled", labelled).put("positional", positional);
        train.forEach(json.putArray("train")::add);
        validation.forEach(json.putArray("validation")::add);
        test.forEach(json.putArray("test")::add);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(JSON.writeValueAsBytes(json));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    static RecordedSplit decode(String text) {
        try {
            JsonNode json = JSON.readTree(unpack(Base64.getDecoder().decode(text)));
            return new RecordedSplit(
                    strings(json.required("train")),
                    strings(json.required("validation")),
                    strings(json.required("test")),
                    json.required("labelled").intValue(),
                    json.required("positional").booleanValue());
        } catch (IOException | IllegalArgumentException | JacksonException e) {
            throw new InputException("its record of the training nodes is damaged", e);
        }
    }

    /** A gzip stream ends in its unpacked length. No more than that is read, and only if it fits. */
    private static byte[] unpack(byte[] packed) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            int claimed = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN).getInt(packed.length - Integer.BYTES);
            Limits.checkMemory(BYTES_A_CHARACTER * Integer.toUnsignedLong(claimed), "the ids of its training nodes");
            byte[] json = in.readNBytes(claimed);
            // Reaching the end is what verifies the checksum.
            if (in.read() >= 0) {
                throw new IOException("longer than it claims");
            }
            return json;
        }
    }

    private static List<String> strings(JsonNode array) {
        return array.valueStream().map(id -> id.asString()).toList();
    }
}
