package dev.gnaw.io.torch;

import dev.gnaw.InputException;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The safetensors format: the length of a JSON header, the header, and the tensors' bytes, all little-endian. */
public final class Safetensors {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private static final String METADATA = "__metadata__";
    /** The format's own limit. Our header lists every category that a model was trained on. */
    private static final int LONGEST_HEADER = 100_000_000;

    /** A tensor on its way out, in row-major order. */
    public record Floats(int[] shape, float[] values) {}

    private Safetensors() {}

    static StateDict read(Input input) {
        return input.read(in -> {
            long length = littleEndian(in.readNBytes(Long.BYTES)).getLong();
            byte[] header = in.readNBytes(Limits.check(length, LONGEST_HEADER, "bytes of header"));
            InputException.require(header.length == length, "the file is cut short");
            int most = Limits.check(input.sizeBound(), StateDict.MOST_BYTES, "bytes of weights");
            Limits.checkMemory(3L * most, "the weights");
            try {
                return parse(JSON.readTree(header), littleEndian(in.readNBytes(most)));
            } catch (JacksonException e) {
                throw new InputException("the safetensors header is damaged", e);
            }
        });
    }

    private static StateDict parse(JsonNode header, ByteBuffer data) {
        Map<String, StoredTensor> tensors = new TreeMap<>();
        Map<String, String> metadata = new HashMap<>();
        List<int[]> spans = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : header.properties()) {
            JsonNode fields = entry.getValue();
            if (entry.getKey().equals(METADATA)) {
                fields.properties()
                        .forEach(item ->
                                metadata.put(item.getKey(), item.getValue().asString()));
                continue;
            }
            int[] span = counts(fields.required("data_offsets"));
            InputException.require(span.length == 2 && span[0] <= span[1], "the safetensors header is damaged");
            InputException.require(span[1] <= data.limit(), "the file is cut short");
            StoredTensor tensor = StoredTensor.contiguous(
                    fields.required("dtype").asString(),
                    data.slice(span[0], span[1] - span[0]).order(data.order()),
                    counts(fields.required("shape")));
            Precision.named(tensor.type())
                    .ifPresent(precision -> InputException.require(
                            (long) tensor.size() * precision.bytes == span[1] - span[0],
                            "a tensor's shape does not match its bytes"));
            tensors.put(entry.getKey(), tensor);
            spans.add(span);
        }
        requireTiling(spans, data.limit());
        return new StateDict(tensors, metadata, false);
    }

    /** The format leaves no gap and no overlap, which exposes a damaged offset. */
    private static void requireTiling(List<int[]> spans, int length) {
        spans.sort(Arrays::compare);
        int end = 0;
        for (int[] span : spans) {
            InputException.require(span[0] == end, "the tensors overlap or leave gaps");
            end = span[1];
        }
        InputException.require(end == length, "there are stray bytes after the last tensor");
    }

    private static int[] counts(JsonNode array) {
        return array.valueStream()
                .mapToInt(count -> Limits.check(count.longValue(), StateDict.MOST_BYTES, "bytes or numbers"))
                .toArray();
    }

    /** Writes the tensors as float32, in the order given. The same arguments give the same bytes. */
    public static void write(OutputStream out, Map<String, Floats> tensors, Map<String, String> metadata)
            throws IOException {
        Map<String, Object> header = new LinkedHashMap<>();
        header.put(METADATA, new TreeMap<>(metadata));
        long start = 0;
        for (Map.Entry<String, Floats> tensor : tensors.entrySet()) {
            long end = start + (long) Float.BYTES * tensor.getValue().values().length;
            header.put(
                    tensor.getKey(),
                    new TreeMap<>(Map.of(
                            "dtype", Precision.F32.name(),
                            "shape", tensor.getValue().shape(),
                            "data_offsets", new long[] {start, end})));
            start = end;
        }
        byte[] json = JSON.writeValueAsBytes(header);
        byte[] padding = " ".repeat(Math.floorMod(-json.length, Long.BYTES)).getBytes(StandardCharsets.UTF_8);
        out.write(littleEndian(new byte[Long.BYTES])
                .putLong((long) json.length + padding.length)
                .array());
        out.write(json);
        out.write(padding);
        for (Floats tensor : tensors.values()) {
            byte[] bytes = new byte[Math.multiplyExact(Float.BYTES, tensor.values().length)];
            littleEndian(bytes).asFloatBuffer().put(tensor.values());
            out.write(bytes);
        }
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
