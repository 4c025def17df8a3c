package dev.gnaw.io.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.gnaw.InputException;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every connection here goes to a socket that the test itself opened on the loopback address. */
class DownloaderTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final URI SOURCE = URI.create("https://data.example.org/graph.npz");

    @Test
    void httpsIsTunnelledThroughTheProxy() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, LOOPBACK)) {
            FutureTask<String> request = new FutureTask<>(() -> refuseOneRequest(proxy));
            new Thread(request).start();
            String address = "127.0.0.1:" + proxy.getLocalPort();
            Downloader downloader = new Downloader(Map.of("HTTPS_PROXY", "http://" + address));
            assertThatThrownBy(() -> downloader.copy(URI.create("https://" + address), OutputStream.nullOutputStream()))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContainingAll("through the proxy 127.0.0.1", "403");
            assertThat(request.get(1, TimeUnit.MINUTES)).startsWith("CONNECT " + address);
        }
    }

    private static String refuseOneRequest(ServerSocket proxy) throws IOException {
        try (Socket client = proxy.accept()) {
            String first = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList()
                    .get(0);
            client.getOutputStream().write("HTTP/1.1 403 Forbidden\r\n\r\n".getBytes(UTF_8));
            return first;
        }
    }

    @Test
    void aProxyGetsTheLoginInItsAddress() throws IOException {
        HttpServer proxy = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        proxy.createContext("/", exchange -> {
            String login = exchange.getRequestHeaders().getFirst("Proxy-Authorization");
            byte[] body = String.valueOf(login).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Proxy-Authenticate", "Basic realm=\"test\"");
            exchange.sendResponseHeaders(login == null ? 407 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        proxy.start();
        try {
            String address = "127.0.0.1:" + proxy.getAddress().getPort();
            ByteArrayOutputStream echo = new ByteArrayOutputStream();
            new Downloader(Map.of("http_proxy", "ann:p%40ss@" + address))
                    .copy(URI.create("http://" + address + "/graph.npz"), echo);
            assertThat(echo.toString(UTF_8))
                    .isEqualTo("Basic " + Base64.getEncoder().encodeToString("ann:p@ss".getBytes(UTF_8)));
        } finally {
            proxy.stop(0);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "* | true",
                "localhost, Example.org | true",
                ".example.org | true",
                "*.example.org | true",
                "data.example.org:443 | true",
                "example.org:8080 | false",
                "ample.org | false",
                "localhost,,10.0.0.0/8 | false"
            })
    void noProxyExemptsHostsAndTheirSubdomains(String list, boolean exempt) {
        Downloader downloader = new Downloader(Map.of("HTTPS_PROXY", "proxy:3128", "NO_PROXY", list));
        assertThat(downloader.proxyFor(SOURCE).isEmpty()).isEqualTo(exempt);
    }

    @Test
    void theLowerCaseVariableComesFirst() {
        assertThat(new Downloader(Map.of("https_proxy", "lower:1", "HTTPS_PROXY", "upper:2")).proxyFor(SOURCE))
                .hasValue(URI.create("http://lower:1"));
        assertThat(new Downloader(Map.of("https_proxy", "", "http_proxy", "plain:1")).proxyFor(SOURCE))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"socks5://ann:secret@proxy:1080", "http://ann:secret@", "ann:secret@proxy:99999", "a secret"})
    void anUnusableProxyIsRefusedWithoutRepeatingIt(String value) {
        assertThatThrownBy(() -> new Downloader(Map.of("HTTPS_PROXY", value)).proxyFor(SOURCE))
                .isInstanceOf(InputException.class)
                .hasMessage("HTTPS_PROXY must be of the form http://host:port");
    }
}
