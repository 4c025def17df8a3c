package dev.gnaw.io.graph;

import dev.gnaw.InputException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a file, through the proxy that {@code https_proxy} and {@code no_proxy} choose, as curl reads them. Without
 * those variables, Java's own proxy settings apply.
 */
record Downloader(Map<String, String> environment) {
    private static final int CONNECT_MILLIS = 5_000;
    private static final int READ_MILLIS = 20_000;
    private static final long MOST_BYTES = 1L << 30;
    private static final int HTTP_PORT = 80;
    private static final int HTTPS_PORT = 443;

    /** @throws UnavailableException unless the whole file arrives */
    void copy(URI source, OutputStream out) {
        Optional<URI> proxy = proxyFor(source);
        try {
            HttpURLConnection connection = open(source.toURL(), proxy);
            connection.setConnectTimeout(CONNECT_MILLIS);
            connection.setReadTimeout(READ_MILLIS);
            try (InputStream in = connection.getInputStream()) {
                if (IOUtils.copyLarge(in, out, 0, MOST_BYTES) < connection.getContentLengthLong()) {
                    throw new UnavailableException("the transfer broke off");
                }
            }
        } catch (IOException e) {
            throw new UnavailableException(source.getHost()
                    + proxy.map(address -> " through the proxy " + address.getHost())
                            .orElse("")
                    + (e instanceof FileNotFoundException
                            ? " does not have it"
                            : e instanceof UnknownHostException ? " cannot be reached" : ": " + e.getMessage()));
        }
    }

    private static HttpURLConnection open(URL source, Optional<URI> proxy) throws IOException {
        if (proxy.isEmpty()) {
            return (HttpURLConnection) source.openConnection();
        }
        URI address = proxy.get();
        int port = address.getPort() < 0 ? HTTP_PORT : address.getPort();
        HttpURLConnection connection = (HttpURLConnection) source.openConnection(
                new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(address.getHost(), port)));
        if (address.getUserInfo() != null) {
            connection.setAuthenticator(proxyLogin(address.getUserInfo()));
        }
        return connection;
    }

    /** Gives {@code user:password} to the proxy, and never to a server behind it. */
    private static Authenticator proxyLogin(String userInfo) {
        String[] parts = userInfo.split(":", 2);
        PasswordAuthentication login =
                new PasswordAuthentication(parts[0], (parts.length > 1 ? parts[1] : "").toCharArray());
        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == RequestorType.PROXY ? login : null;
            }
        };
    }

    /** The proxy that the environment names for this address, if any. */
    Optional<URI> proxyFor(URI source) {
        String name = source.getScheme() + "_proxy";
        boolean exempt = variable("no_proxy").stream()
                .flatMap(list -> Arrays.stream(list.split("[,\\s]+")))
                .anyMatch(entry -> covers(entry, source));
        return exempt ? Optional.empty() : variable(name).map(value -> parse(name, value));
    }

    /** An entry of {@code no_proxy} is {@code *}, or a host that stands for its subdomains too, with any port. */
    private static boolean covers(String entry, URI source) {
        String suffix = "." + entry.toLowerCase(Locale.ROOT).replaceFirst("^\\*?\\.", "");
        String host = "." + source.getHost().toLowerCase(Locale.ROOT);
        return entry.equals("*") || host.endsWith(suffix) || (host + ":" + portOf(source)).endsWith(suffix);
    }

    private static int portOf(URI source) {
        return source.getPort() >= 0 ? source.getPort() : source.getScheme().equals("https") ? HTTPS_PORT : HTTP_PORT;
    }

    /** The value may hold a password, so the message does not repeat it. */
    private static URI parse(String name, String value) {
        String problem = name.toUpperCase(Locale.ROOT) + " must be of the form http://host:port";
        try {
            URI address = new URI(value.contains("://") ? value : "http://" + value);
            InputException.require(
                    "http".equalsIgnoreCase(address.getScheme())
                            && address.getHost() != null
                            && address.getPort() < 1 << 16,
                    "%s",
                    problem);
            return address;
        } catch (URISyntaxException e) {
            throw new InputException(problem);
        }
    }

    private Optional<String> variable(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .map(spelling -> environment.getOrDefault(spelling, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
