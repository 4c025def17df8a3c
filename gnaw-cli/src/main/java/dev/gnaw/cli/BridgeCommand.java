package dev.gnaw.cli;

import dev.gnaw.InputException;
import dev.gnaw.io.served.Channel;
import dev.gnaw.io.served.Message;
import dev.gnaw.study.spec.Version;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;

@Command(
        name = "bridge",
        description = {
            "Audit a live model that another program serves.",
            "The Python package starts this command, and speaks over its standard input and output. "
                    + "docs/protocol.md describes how."
        })
final class BridgeCommand extends Subcommand {
    /** Time for a study that has lost its host to close its folder, before the process ends regardless. */
    private static final long GRACE_MILLIS = 500;

    @Override
    public Integer call() {
        Channel channel = new Channel(System.in, new FileOutputStream(FileDescriptor.out));
        // Nothing else may write between the messages.
        System.setOut(System.err);
        exitAfter(channel.broken());
        // A child of the host, such as a data loader, may hold the pipe open after the host has died.
        ProcessHandle.current().parent().map(ProcessHandle::onExit).ifPresent(BridgeCommand::exitAfter);
        return converse(channel);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the exit.
    private static void exitAfter(CompletionStage<?> event) {
        event.thenRunAsync(
                () -> System.exit(Gnaw.INTERRUPTED),
                CompletableFuture.delayedExecutor(GRACE_MILLIS, TimeUnit.MILLISECONDS));
    }

    /** Runs the command that the host names, and tells it what that printed. */
    private static int converse(Channel channel) {
        Message start = channel.open(Version.number());
        List<String> arguments = start.texts("arguments");
        InputException.require(
                !arguments.isEmpty() && List.of("audit", "harden").contains(arguments.get(0)),
                "the host's arguments must start with audit or harden");
        Host host = new Host(channel, start);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status =
                new Gnaw(host).execute(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
        channel.tell(host.done(status).with("output", out.toString()).with("messages", err.toString()));
        return status;
    }
}
