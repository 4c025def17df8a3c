package dev.gnaw.study.spec;

import dev.gnaw.audit.Study;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** Which Gnaw this is. */
public final class Version {
    private static final Pattern CORE_CLASS = Pattern.compile("dev/gnaw/(?!io/|study/|cli/|spark/).*\\.class");

    private Version() {}

    public static String number() {
        try {
            return IOUtils.toString(Version.class.getResource("version.txt"), StandardCharsets.UTF_8)
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Tells apart builds of one version, so that a trial is never reused after a change to the code behind it. */
    public static String build() {
        try {
            Path core = Path.of(Study.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Files.isRegularFile(core) ? Digests.of(coreClasses(core)).substring(0, 12) : "unpackaged";
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Their names and checksums, which are the same in gnaw-core's own jar and in the application jar for Spark. */
    private static String coreClasses(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .filter(entry -> CORE_CLASS.matcher(entry.getName()).matches())
                    .map(entry -> entry.getName() + " " + entry.getCrc())
                    .sorted()
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
