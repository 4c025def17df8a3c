package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.Names;
import dev.gnaw.study.spec.Version;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, which turns whatever a command throws into a message and an exit status. */
@Command(
        name = "gnaw",
        description = "Measures how easily a graph neural network's node classifications can be overturned.",
        footer = "%nExit status: 0 done, 1 a fault in Gnaw, 2 bad usage or input, 3 a gate failed.",
        mixinStandardHelpOptions = true,
        versionProvider = Gnaw.VersionLine.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        subcommands = {
            AuditCommand.class,
            ReportCommand.class,
            AttackCommand.class,
            HardenCommand.class,
            TrainCommand.class,
            PredictCommand.class,
            InspectCommand.class,
            GenerateCommand.class,
            ReproduceCommand.class,
            ListCommand.class,
            BridgeCommand.class,
            HelpCommand.class
        })
public final class Gnaw {
    static final int DONE = 0;
    static final int FAULT = 1;
    static final int BAD_INPUT = 2;
    static final int GATE_FAILED = 3;
    static final int INTERRUPTED = 130;

    private final Optional<Host> host;

    private Gnaw() {
        this.host = Optional.empty();
    }

    /** For a command whose graph and models the host serves. */
    Gnaw(Host host) {
        this.host = Optional.of(host);
    }

    Optional<Host> host() {
        return host;
    }

    public static void main(String[] arguments) {
        System.exit(run(
                // System.out would hide a failed write.
                new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments));
    }

    /** Runs a command in this process, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        return new Gnaw().execute(out, err, arguments);
    }

    int execute(PrintWriter out, PrintWriter err, String... arguments) {
        Terminal terminal = new Terminal(out, err);
        CommandLine gnaw = new CommandLine(this)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .registerConverter(Path.class, Gnaw::path)
                .setParameterExceptionHandler((e, typed) -> explain(usageFault(e), terminal))
                .setExecutionExceptionHandler((e, command, parsed) -> explain(e, terminal));
        try {
            if (arguments.length == 0) {
                gnaw.usage(err);
                return BAD_INPUT;
            }
            int status = gnaw.execute(arguments);
            if (out.checkError() && (status == DONE || status == GATE_FAILED)) {
                terminal.say("gnaw: cannot write to standard output; the disk may be full, or the pipe closed");
                return status == DONE ? BAD_INPUT : status;
            }
            return status;
        } catch (OutOfMemoryError e) {
            return explain(e, terminal);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** A script's unset variable would otherwise mean the working folder. */
    private static Path path(String text) {
        if (text.isBlank()) {
            throw new TypeConversionException("it is empty");
        }
        return Path.of(text);
    }

    private static InputException usageFault(ParameterException e) {
        CommandLine command = e.getCommandLine();
        String fault = String.valueOf(e.getMessage()).replaceFirst("\\.$", "");
        if (e instanceof UnmatchedArgumentException unmatched) {
            String typed = unmatched.getUnmatched().get(0);
            if (unmatched.isUnknownOption()) {
                return Names.unknown(
                        "option",
                        typed.split("=", 2)[0],
                        command.getCommandSpec().options().stream()
                                .map(option -> option.longestName())
                                .toList());
            }
            if (command.getParent() == null) {
                return Names.unknown("command", typed, command.getSubcommands().keySet());
            }
            fault = "did not expect '" + typed + "' (a list takes commas, and text with spaces needs quotes)";
        }
        return new InputException(fault + "; see " + command.getCommandSpec().qualifiedName() + " --help", e);
    }

    private static int explain(Throwable thrown, Terminal terminal) {
        // Work that Ctrl-C cuts off fails in many ways, none of which is a fault.
        if (Interruption.isUnderWay()) {
            return INTERRUPTED;
        }
        if (thrown instanceof InputException || thrown instanceof InvalidPathException) {
            // Only indented lines, such as a model command's own message, may follow the first.
            Arrays.stream(("gnaw: " + thrown.getMessage()).split("\n(?= )", -1))
                    .forEach(line -> terminal.say("%s", line));
            return BAD_INPUT;
        }
        if (Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .anyMatch(OutOfMemoryError.class::isInstance)) {
            terminal.say(
                    "gnaw: out of memory with the %d MB that Java may use; allow more, as in GNAW_OPTS=-Xmx16g, or fewer --threads",
                    Runtime.getRuntime().maxMemory() >> 20);
            return BAD_INPUT;
        }
        terminal.say("gnaw: this is a fault in Gnaw %s, not in your input:", Version.number());
        thrown.printStackTrace(terminal.err());
        return FAULT;
    }

    static final class VersionLine implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"gnaw " + Version.number()};
        }
    }
}
