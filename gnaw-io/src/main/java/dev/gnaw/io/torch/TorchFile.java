package dev.gnaw.io.torch;

import dev.gnaw.InputException;
import dev.gnaw.io.Archive;
import dev.gnaw.io.Input;
import dev.gnaw.io.Limits;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code torch.save} writes: a zip of one folder, with a pickle and a file of raw numbers for each storage. */
final class TorchFile {
    private static final String PICKLE = "data.pkl";
    private static final int LONGEST_PICKLE = 64 << 20;

    private final Map<String, Input> members;
    private final String folder;
    private final Map<String, ByteBuffer> storages = new HashMap<>();
    private long storedBytes;

    /** Something in the pickle, and the key that it is under. */
    private record Item(String key, @Nullable Object value) {}

    private TorchFile(Input input) {
        members = Archive.members(input);
        String pickle = members.keySet().stream()
                .filter(name -> name.endsWith("/" + PICKLE))
                .findFirst()
                .orElseThrow(() -> new InputException("this zip is not a PyTorch file; " + StateDict.HOW_TO_SAVE));
        folder = pickle.substring(0, pickle.length() - PICKLE.length());
    }

    static StateDict read(Input input) {
        TorchFile file = new TorchFile(input);
        Object root = TorchUnpickler.read(
                file.bytes(PICKLE, LONGEST_PICKLE), key -> file.storages.computeIfAbsent(key, file::storage));
        return new StateDict(weightsIn(root), Map.of(), true);
    }

    /** A checkpoint also holds an optimiser's tensors, but only a model has a matrix whose name ends in ".weight". */
    private static Map<String, StoredTensor> weightsIn(@Nullable Object root) {
        List<Item> models = new ArrayList<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Item> waiting = new ArrayDeque<>(List.of(new Item("the top level", root)));
        while (!waiting.isEmpty()) {
            Item item = waiting.poll();
            if (seen.add(item.value())) {
                if (tensorsIn(item.value()).entrySet().stream().anyMatch(TorchFile::isWeightMatrix)) {
                    models.add(item);
                }
                contents(item.value()).forEach(waiting::add);
            }
        }
        InputException.require(
                models.size() <= 1,
                "it holds several sets of weights (under %s); save the one to be audited in a file of its own",
                StateDict.list(models.stream().map(Item::key).toList()));
        return tensorsIn(models.isEmpty() ? root : models.get(0).value());
    }

    private static boolean isWeightMatrix(Map.Entry<String, StoredTensor> tensor) {
        return tensor.getKey().endsWith(".weight") && tensor.getValue().shape().length > 1;
    }

    private static Map<String, StoredTensor> tensorsIn(@Nullable Object container) {
        Map<String, StoredTensor> tensors = new LinkedHashMap<>();
        if (container instanceof Map<?, ?> map) {
            map.forEach((key, value) -> {
                if (value instanceof StoredTensor tensor) {
                    tensors.put(key.toString(), tensor);
                }
            });
        }
        return tensors;
    }

    private static Stream<Item> contents(@Nullable Object container) {
        if (container instanceof Map<?, ?> map) {
            return map.entrySet().stream().map(entry -> new Item(entry.getKey().toString(), entry.getValue()));
        }
        List<?> items = container instanceof Object[] tuple
                ? Arrays.asList(tuple)
                : container instanceof List<?> list ? list : List.of();
        return IntStream.range(0, items.size()).mapToObj(i -> new Item(Integer.toString(i), items.get(i)));
    }

    private ByteBuffer storage(String key) {
        boolean big = members.containsKey(folder + "byteorder")
                && new String(bytes("byteorder", 16), StandardCharsets.UTF_8).equals("big");
        return ByteBuffer.wrap(bytes("data/" + key, StateDict.MOST_BYTES))
                .order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    private byte[] bytes(String name, int limit) {
        Input member = members.get(folder + name);
        if (member == null) {
            throw new InputException("its numbers are missing from the archive");
        }
        storedBytes += Limits.check(member.sizeBound(), limit, "bytes in one part of a model");
        Limits.checkMemory(3 * storedBytes, "the weights");
        return member.read(InputStream::readAllBytes);
    }
}
