package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.gnaw.InputException;
import dev.gnaw.graph.Adjacency;
import dev.gnaw.graph.Graph;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetStoreTest extends Scratch {
    private static final Graph GRAPH = Graph.of(Adjacency.of(3, new int[][] {{0, 1}, {1, 2}}));
    private static final byte[] FILE = Scratch.bytes(new GraphFile(GRAPH, null));
    private static final String SHA = DigestUtils.sha256Hex(FILE);

    private final AtomicInteger requests = new AtomicInteger();
    private HttpServer server;
    private DatasetStore store;

    @BeforeEach
    void serve() throws IOException {
        store = new DatasetStore(folder.resolve("own"), folder.resolve("cache"), new Downloader(Map.of()));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            String path = exchange.getRequestURI().getPath();
            byte[] body = switch (path) {
                case "/other" -> Scratch.bytes(new GraphFile(GRAPH.induced(new int[] {0, 1}), null));
                case "/login" -> "<html>Please log in</html>".getBytes(StandardCharsets.UTF_8);
                default -> FILE;
            };
            exchange.sendResponseHeaders(path.equals("/gone") ? 404 : 200, body.length);
            exchange.getResponseBody().write(body, 0, path.equals("/half") ? body.length / 2 : body.length);
            exchange.getResponseBody().flush();
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private NamedDataset at(String checksum, String... paths) {
        List<URI> sources = Arrays.stream(paths)
                .map(path ->
                        URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path))
                .toList();
        return new NamedDataset("tiny", "", 3, 2, 0, 0, "tiny.npz", checksum, sources);
    }

    @Test
    void downloadsOnceFromTheFirstSourceThatWorks() {
        NamedDataset tiny = at(SHA, "/gone", "/good");
        assertThat(Datasets.load(tiny, store).graph()).isEqualTo(GRAPH);
        assertThat(Datasets.load(tiny, store).graph()).isEqualTo(GRAPH);
        assertThat(requests).hasValue(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/gone", "/half", "/other", "/login"})
    void aFailedDownloadLeavesNothingAndSaysWhereTheFileGoes(String path) {
        for (String checksum : List.of(SHA, "")) {
            assertThatThrownBy(() -> Datasets.load(at(checksum, path), store))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContainingAll(store.cache().resolve("tiny.npz").toString(), "GNAW_DATA");
            assertThat(store.cache()).isEmptyDirectory();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGoodDownloadStaysWhenReadingItFails(boolean hasChecksum) {
        NamedDataset tiny = at(hasChecksum ? SHA : "", "/good", "/good");
        assertThatThrownBy(() -> store.load(tiny, file -> {
                    throw new InputException("not enough memory");
                }))
                .hasMessage("not enough memory");
        assertThat(Datasets.load(tiny, store).graph()).isEqualTo(GRAPH);
        assertThat(requests).hasValue(1);
    }

    @Test
    void theUsersOwnFileComesFirstAndIsCheckedButNeverRemoved() {
        Path own = file("own/tiny.npz", "hello\n");
        assertThatThrownBy(() -> Datasets.load(at(SHA, "/good"), store)).hasMessageContaining("not the published tiny");
        // The id that git gives this content: the checksum passes, and only then does reading fail.
        assertThatThrownBy(() -> Datasets.load(at("ce013625030ba8dba906f756967f9e9ca394464a", "/good"), store))
                .hasMessageContaining("damaged");
        assertThat(own).exists();
        assertThat(requests).hasValue(0);
    }

    @Test
    void aMistypedNameGetsTheNearestMatch() {
        assertRefused(GraphSource.of("citeser"), "did you mean 'citeseer'");
    }
}
