package dev.gnaw.io.model;

import static dev.gnaw.io.model.Fixtures.DATASET;
import static dev.gnaw.io.model.Fixtures.GRAPH;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.graph.Split;
import dev.gnaw.io.Archive;
import dev.gnaw.io.Input;
import dev.gnaw.model.Network;
import dev.gnaw.model.Victims;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.razorvine.pickle.Unpickler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a file holds, the outcome is a model or one clear line. */
class DamagedModelTest {
    private static final int MUTATIONS = 200;

    private final SplittableRandom random = new SplittableRandom(11);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"checkpoint.pt, gcn", "protocol4.pt, gcn", "views.pt, gcn", "gat-l-r.pt, gat"})
    void mutatedPickles(String name, String kind) {
        // The pickle is changed before it is zipped, or the archive's checksum would stop every case.
        assertSurvives(() -> withPickle(name, pickle -> mutated(pickle, pickle.length)), kind + ":activation=relu");
    }

    @ParameterizedTest
    @CsvSource({"views.pt, gcn, 99999", "gat.safetensors, gat, 650"})
    void mutatedFiles(String name, String kind, int reach) throws IOException {
        byte[] valid = Files.readAllBytes(Fixtures.path(name));
        assertSurvives(() -> mutated(valid, Math.min(reach, valid.length)), kind + ":activation=relu");
    }

    @Test
    void mutatedFilesOfOurOwn() throws IOException {
        Path file = folder.resolve("own.safetensors");
        Split split = Split.stratified(GRAPH, 0.3, 0, 1);
        Network network = Victims.CATALOGUE.parse("gat:epochs=1").train(GRAPH, split, 1);
        ModelFile.of(network, DATASET, split).write(file);
        byte[] valid = Files.readAllBytes(file);
        assertSurvives(() -> mutated(valid, 900), null);
    }

    /** Each calls a global that would do no harm, by another route. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "\u0080\u0002ccanary\nsing\n)R.",
                "\u0080\u0004\u008c\u0006canary\u008c\u0004sing\u0093)R.",
                "\u0080\u0002ccanary\nsing\n)\u0081.",
                "(icanary\nsing\n.",
                "(ccanary\nsing\no."
            })
    void aGlobalOutsideTheAllowListIsNeverCalled(String pickle) throws IOException {
        AtomicInteger calls = new AtomicInteger();
        Unpickler.registerConstructor("canary", "sing", arguments -> calls.incrementAndGet());
        assertRefused(withPickle(pickle), "torch.save(model.state_dict(), path)");
        assertThat(calls).hasValue(0);
        new Unpickler().loads(pickle.getBytes(ISO_8859_1));
        assertThat(calls).as("calls with no allow-list").hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"os, system", "builtins, eval", "torch.storage, _load_from_bytes", "subprocess, Popen"})
    void theRefusalNamesTheGlobal(String module, String name) {
        assertRefused(withPickle("c" + module + "\n" + name + "\n)R."), module + "." + name);
    }

    @Test
    void hugeClaimsAreRefusedBeforeAnythingIsAllocated() {
        String huge = "\u00f0\u00ff\u00ff\u007f";
        assertRefused(withPickle("X" + huge + "a."), "cut short");
        assertRefused(withPickle("\u008b" + huge + "a."), "damaged");
        assertRefused(withPickle("views.pt", replacing("K\u0005K\t", "J" + huge + "K\t")), "past the limit");
        assertRefused(safetensors(1L << 40, "{}"), "past the limit");
        String header = "{\"a.weight\":{\"dtype\":\"F32\",\"shape\":[900000,900000],\"data_offsets\":[0,0]}}";
        assertRefused(safetensors(header.length(), header), "past the limit");
    }

    @Test
    void aViewCannotLeaveItsStorage() {
        assertRefused(withPickle("views.pt", replacing("K\u0002K\n", "K\u0002K\u00ff")), "past the end of its storage");
    }

    @Test
    void deepAndCircularNestingIsHarmless() {
        assertRefused(withPickle("]".repeat(100_000) + "a".repeat(99_999) + "."), "no named weights");
        assertRefused(withPickle("}]q\u0000h\u0000aNs."), "no named weights");
    }

    private void assertSurvives(Supplier<byte[]> files, String spec) {
        int refused = 0;
        for (int round = 0; round < MUTATIONS; round++) {
            try {
                assertThat(load(files.get(), spec).predict(GRAPH).labels()).hasSize(GRAPH.nodeCount());
            } catch (InputException e) {
                assertThat(e.getMessage()).isNotBlank().doesNotContain("Exception");
                refused++;
            }
        }
        assertThat(refused).as("refusals").isStrictlyBetween(0, MUTATIONS);
    }

    private void assertRefused(byte[] file, String message) {
        assertThatThrownBy(() -> load(file, "gcn:activation=relu"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private Network load(byte[] bytes, String spec) {
        try {
            return ModelSource.of(Files.write(folder.resolve("model"), bytes))
                    .withSpec(spec)
                    .load(DATASET)
                    .network();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] mutated(byte[] valid, int reach) {
        byte[] bytes = valid.clone();
        int at = random.nextInt(reach);
        switch (random.nextInt(5)) {
            case 0 -> bytes = Arrays.copyOf(bytes, at);
            case 1 -> bytes[at] = (byte) random.nextInt();
            case 2 -> bytes[at] = (byte) (bytes[at] + 1);
            case 3 -> bytes[at] = valid[random.nextInt(reach)];
            default -> System.arraycopy(valid, random.nextInt(reach - 8), bytes, Math.min(at, reach - 8), 8);
        }
        return bytes;
    }

    private static UnaryOperator<byte[]> replacing(String before, String after) {
        return pickle -> new String(pickle, ISO_8859_1).replace(before, after).getBytes(ISO_8859_1);
    }

    private static byte[] withPickle(String pickle) {
        return withPickle("views.pt", unused -> pickle.getBytes(ISO_8859_1));
    }

    private static byte[] withPickle(String name, UnaryOperator<byte[]> change) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, Input> member :
                    Archive.members(Input.of(Fixtures.path(name))).entrySet()) {
                byte[] content = member.getValue().read(InputStream::readAllBytes);
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getKey().endsWith(".pkl") ? change.apply(content) : content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static byte[] safetensors(long claimedLength, String header) {
        return ByteBuffer.allocate(Long.BYTES + header.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(claimedLength)
                .put(header.getBytes(ISO_8859_1))
                .array();
    }
}
