package dev.gnaw.io.model;

import static net.razorvine.pickle.Opcodes.*;

import dev.gnaw.InputException;
import dev.gnaw.io.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import net.razorvine.pickle.IObjectConstructor;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pickle in a PyTorch file into maps, lists, plain values and {@link StoredTensor}s.
 *
 * <p>Both the instructions and the globals go through allow-lists. The library's own table of classes and its
 * reflection are never reached, so the only code that a file can call is the few constructors here.
 */
final class TorchUnpickler extends Unpickler {
    private static final int MOST_INSTRUCTIONS = 2_000_000;
    private static final Pattern STORAGE_TYPE = Pattern.compile("torch\\.(\\w+Storage)");

    /** What checkpoints often keep beside the weights. It is skipped, not built. */
    private static final Pattern BYSTANDER = Pattern.compile(String.join(
            "|",
            "numpy\\.(dtype|ndarray|_?core\\.multiarray\\.(scalar|_reconstruct))",
            "torch\\.(Size|device|b?float\\d+|u?int\\d+|bool|torch_version\\.TorchVersion)",
            "(__builtin__|builtins)\\.(set|frozenset|list|dict|int|long|float|bytes|bytearray|range|xrange)",
            "pathlib\\.(_local\\.)?(Posix|Windows)Path",
            "datetime\\.(date|datetime|timedelta)",
            "argparse\\.Namespace",
            "_codecs\\.encode"));

    private static final Object SKIPPED = new Object();

    private record Storage(String type, String key) {}

    private final Function<String, ByteBuffer> storages;
    private int instructions;

    private TorchUnpickler(Function<String, ByteBuffer> storages) {
        this.storages = storages;
    }

    /** The storages are asked for by key, and only when a tensor's numbers are read. */
    static @Nullable Object read(byte[] pickle, Function<String, ByteBuffer> storages) {
        try {
            return new TorchUnpickler(storages).loads(pickle);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The library meets a damaged stream with whichever cast or index fails first.
            throw new InputException("the pickle inside is damaged", e);
        }
    }

    @Override
    protected Object dispatch(short opcode) throws IOException {
        Limits.check(++instructions, MOST_INSTRUCTIONS, "pickle instructions");
        switch (opcode) {
            case PROTO, FRAME, STOP, MARK, POP, NONE, NEWTRUE, NEWFALSE, BININT, BININT1, BININT2, LONG1, BINFLOAT -> {
                return super.dispatch(opcode);
            }
            case SHORT_BINUNICODE, SHORT_BINBYTES, EMPTY_TUPLE, TUPLE, TUPLE1, TUPLE2, TUPLE3, EMPTY_LIST, APPEND -> {
                return super.dispatch(opcode);
            }
            case BINPUT, LONG_BINPUT, MEMOIZE, BINGET, LONG_BINGET, BINPERSID, REDUCE, NEWOBJ -> {
                return super.dispatch(opcode);
            }
            case BINUNICODE, BINBYTES -> {
                checkClaimedLength();
                return super.dispatch(opcode);
            }
            case GLOBAL -> stack.add(global(PickleUtils.readline(input), PickleUtils.readline(input)));
            case STACK_GLOBAL -> {
                String name = (String) stack.pop();
                stack.add(global((String) stack.pop(), name));
            }
            // The library's own maps forget the order of the layers, and its sets would hash any nesting.
            case EMPTY_DICT -> stack.add(new LinkedHashMap<>());
            case EMPTY_SET -> stack.add(new ArrayList<>());
            case FROZENSET -> stack.add(stack.pop_all_since_marker());
            case APPENDS, ADDITEMS -> append(stack.pop_all_since_marker());
            case SETITEMS -> put(stack.pop_all_since_marker());
            case SETITEM -> {
                Object value = stack.pop();
                put(Arrays.asList(stack.pop(), value));
            }
            // An object's attributes, such as the versions that a state_dict carries, hold no weights.
            case BUILD -> stack.pop();
            default ->
                throw new InputException(
                        "the pickle inside is damaged, or is not one that torch.save writes; " + StateDict.HOW_TO_SAVE);
        }
        return NO_RETURN_VALUE;
    }

    /** The library allocates whatever length a text claims. */
    private void checkClaimedLength() throws IOException {
        input.mark(Integer.BYTES);
        long length = Integer.toUnsignedLong(PickleUtils.bytes_to_integer(input.readNBytes(Integer.BYTES)));
        InputException.require(length <= input.available(), "the pickle inside is cut short");
        input.reset();
    }

    @SuppressWarnings("unchecked")
    private void append(List<Object> items) {
        ((List<Object>) stack.peek()).addAll(items);
    }

    @SuppressWarnings("unchecked")
    private void put(List<Object> keysAndValues) {
        Map<String, Object> map = (Map<String, Object>) stack.peek();
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            Object key = keysAndValues.get(i);
            map.put(
                    key instanceof String || key instanceof Integer ? key.toString() : "#" + map.size(),
                    keysAndValues.get(i + 1));
        }
    }

    private Object global(String module, String name) {
        String global = module + "." + name;
        if (STORAGE_TYPE.matcher(global).matches()) {
            return name;
        }
        IObjectConstructor constructor = switch (global) {
            case "collections.OrderedDict", "collections.defaultdict", "collections.Counter" ->
                arguments -> new LinkedHashMap<>();
            case "torch._utils._rebuild_tensor_v2" -> this::tensor;
            case "torch._utils._rebuild_parameter", "torch._utils._rebuild_parameter_with_state" ->
                arguments -> arguments[0];
            default -> {
                InputException.require(
                        BYSTANDER.matcher(global).matches(),
                        "it holds the Python object %.100s; a whole model or any other object is never loaded, since"
                                + " that can run code; %s",
                        global.replaceAll("[^\\w.]", "?"),
                        StateDict.HOW_TO_SAVE);
                yield arguments -> SKIPPED;
            }
        };
        return constructor;
    }

    /** The id is ("storage", type, key, device, size). */
    @Override
    protected Object persistentLoad(Object id) {
        Object[] parts = (Object[]) id;
        return new Storage(Objects.requireNonNull((String) parts[1]), Objects.requireNonNull((String) parts[2]));
    }

    /** The arguments are the storage, the offset, the shape, the strides, two for autograd, and any lazy negation. */
    private StoredTensor tensor(Object[] arguments) {
        InputException.require(arguments.length == 6, "a tensor is stored in an unusual way; save a clone() of it");
        Storage storage = (Storage) arguments[0];
        String key = storage.key();
        return new StoredTensor(
                storage.type(),
                () -> storages.apply(key),
                count(arguments[1]),
                counts(arguments[2]),
                counts(arguments[3]));
    }

    private static int[] counts(Object tuple) {
        Object[] counts = (Object[]) tuple;
        Limits.check(counts.length, StoredTensor.MOST_DIMENSIONS, "dimensions");
        return Arrays.stream(counts).mapToInt(TorchUnpickler::count).toArray();
    }

    private static int count(Object number) {
        return Limits.check(((Number) number).longValue(), Limits.ARRAY_ELEMENTS, "numbers in a tensor");
    }
}
