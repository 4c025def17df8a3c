package dev.gnaw.io.numpy;

import dev.gnaw.io.Archive;
import dev.gnaw.io.FileException;
import dev.gnaw.io.Input;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** NumPy's archive of named arrays. It holds no file open, and reads an array only when that is asked for. */
public final class Npz {
    private static final String SUFFIX = ".npy";

    private final String name;
    private final Map<String, Input> members = new LinkedHashMap<>();
    private final Set<String> opened = ConcurrentHashMap.newKeySet();

    private Npz(Input input) {
        name = input.name();
        Archive.members(input).forEach((path, member) -> {
            if (path.endsWith(SUFFIX)) {
                members.put(path.substring(0, path.length() - SUFFIX.length()), member);
            }
        });
        if (members.isEmpty()) {
            throw new FileException(name, "this is not an npz file: it holds no arrays");
        }
    }

    public static Npz read(Path file) {
        return read(Input.of(file));
    }

    /**
     * Returns the archive, of which only the list of members has been read.
     *
     * @throws FileException if it is no zip of arrays
     */
    public static Npz read(Input input) {
        return new Npz(input);
    }

    /** What messages call the file. */
    public String name() {
        return name;
    }

    public List<String> names() {
        return List.copyOf(members.keySet());
    }

    public boolean has(String member) {
        return members.containsKey(member);
    }

    /**
     * Returns the array of this name.
     *
     * @throws FileException if there is none
     */
    public NpyArray get(String member) {
        return find(member)
                .orElseThrow(() -> new FileException(
                        name, "the array " + member + " is missing; there are " + String.join(", ", names())));
    }

    /** Returns the first of these arrays that is there. */
    public Optional<NpyArray> find(String... candidates) {
        Optional<String> found = Arrays.stream(candidates).filter(this::has).findFirst();
        found.ifPresent(opened::add);
        return found.map(members::get).map(NpyArray::read);
    }

    /** Returns the names of the arrays that nobody has asked for so far. */
    public List<String> unopened() {
        return names().stream().filter(member -> !opened.contains(member)).toList();
    }
}
