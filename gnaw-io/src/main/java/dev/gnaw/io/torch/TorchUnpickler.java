package dev.gnaw.io.torch;

import static net.razorvine.pickle.Opcodes.*;

import dev.gnaw.InputException;
import dev.gnaw.io.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pickle in a PyTorch file into maps, lists, plain values and {@link StoredTensor}s.
 *
 * <p>No name in the file is ever looked up: the library's own table of classes and its reflection are never reached.
 * Any other object becomes a map of what it was given, so a checkpoint may keep whatever it likes beside the weights.
 * Only a file that would call an arbitrary function in Python is refused, as PyTorch itself refuses it.
 */
final class TorchUnpickler extends Unpickler {
    private static final int MOST_INSTRUCTIONS = 2_000_000;

    /** Data types that are pickled as a call. Ordinary instances are not, and the script's own classes are enums. */
    private static final Pattern DATA_TYPE = Pattern.compile(String.join(
            "|",
            "collections\\.(OrderedDict|defaultdict|Counter|deque)",
            "numpy\\.(dtype|ndarray|_?core\\.(multiarray\\.(scalar|_reconstruct)|numeric\\._frombuffer)|random\\.[\\w.]+)",
            "torch\\.(Size|device|Generator|torch_version\\.TorchVersion|serialization\\._get_layout)",
            "(__builtin__|builtins)\\.(set|frozenset|list|dict|int|long|float|complex|bytes|bytearray|x?range|slice)",
            "pathlib\\.(_local\\.)?(Pure)?(Posix|Windows)Path",
            "datetime\\.(date|time|datetime|timedelta|timezone)",
            "types\\.SimpleNamespace|decimal\\.Decimal|fractions\\.Fraction|functools\\.partial|re\\._compile",
            "array\\.(array|_array_reconstructor)|copy_?reg\\._reconstructor|_codecs\\.encode",
            "pandas\\.(core|_libs)\\.[\\w.]+",
            "__main__\\.[A-Z][\\w.]*"));

    /** A class or a function, by its name alone. */
    private record Global(String name) {}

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
            case SHORT_BINUNICODE, SHORT_BINBYTES, EMPTY_TUPLE, TUPLE, TUPLE1, TUPLE2, TUPLE3, EMPTY_LIST -> {
                return super.dispatch(opcode);
            }
            case BINPUT, LONG_BINPUT, MEMOIZE, BINGET, LONG_BINGET, BINPERSID -> {
                return super.dispatch(opcode);
            }
            case BINUNICODE, BINBYTES -> {
                checkClaimedLength();
                return super.dispatch(opcode);
            }
            case GLOBAL -> stack.add(new Global(PickleUtils.readline(input) + "." + PickleUtils.readline(input)));
            case STACK_GLOBAL -> {
                String name = (String) stack.pop();
                stack.add(new Global((String) stack.pop() + "." + name));
            }
            case REDUCE -> {
                Object[] arguments = (Object[]) stack.pop();
                stack.add(call((Global) stack.pop(), arguments));
            }
            case NEWOBJ -> {
                Object[] arguments = (Object[]) stack.pop();
                stack.pop();
                stack.add(inert(arguments));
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
            case APPEND -> append(Collections.singletonList(stack.pop()));
            case BUILD -> setState(stack.pop());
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
        if (stack.peek() instanceof Map<?, ?> object) {
            items.forEach(item -> ((Map<String, Object>) object).put("#" + object.size(), item));
        } else {
            ((List<Object>) stack.peek()).addAll(items);
        }
    }

    /** An object's attributes may hold the state_dict. A module's own weights have no names that say their layer. */
    private void setState(@Nullable Object state) {
        boolean isLayer = state instanceof Map<?, ?> attributes
                && attributes.get("_parameters") instanceof Map<?, ?> parameters
                && !parameters.isEmpty();
        InputException.require(
                !isLayer,
                "it holds a whole model, which is never loaded, since that can run code; %s",
                StateDict.HOW_TO_SAVE);
        if (stack.peek() instanceof Map) {
            append(Collections.singletonList(state));
        }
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

    private Object call(Global function, Object[] arguments) {
        return switch (function.name()) {
            case "torch._utils._rebuild_tensor_v2" -> tensor(arguments);
            case "torch._utils._rebuild_parameter", "torch._utils._rebuild_parameter_with_state" -> arguments[0];
            case "torch._utils._rebuild_sparse_tensor", "torch._utils._rebuild_tensor_v3" -> StoredTensor.unreadable();
            default -> {
                InputException.require(
                        DATA_TYPE.matcher(function.name()).matches(),
                        "loading it in Python would call %.100s, which can run code; %s",
                        function.name().replaceAll("[^\\w.]", "?"),
                        StateDict.HOW_TO_SAVE);
                yield inert(arguments);
            }
        };
    }

    /** Stands in for an object, and keeps what it is given. */
    private static Map<String, Object> inert(Object[] arguments) {
        Map<String, Object> contents = new LinkedHashMap<>();
        contents.put("#0", arguments);
        return contents;
    }

    /** The id is ("storage", type, key, device, size). */
    @Override
    protected Object persistentLoad(Object id) {
        Object[] parts = (Object[]) id;
        return new Storage(((Global) parts[1]).name().replace("torch.", ""), Objects.requireNonNull((String) parts[2]));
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
