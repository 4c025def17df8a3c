package dev.gnaw.io.served;

import dev.gnaw.InputException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The two pipes to a host. Several threads may ask at once: the host answers in order, so it has its next question
 * waiting while an attack thinks about the last answer.
 */
public final class Channel {
    /** The version of the protocol. */
    public static final int PROTOCOL = 1;

    private static final int BUFFER = 1 << 16;

    private final InputStream in;
    private final OutputStream out;
    private final Queue<CompletableFuture<Message>> waiting = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Throwable> broken = new CompletableFuture<>();

    /** The host is gone, or no longer speaks the protocol. */
    public static final class BrokenException extends InputException {
        private static final long serialVersionUID = 1L;

        BrokenException(Throwable cause) {
            super(
                    "lost the host: " + (cause instanceof IOException ? "it closed the pipe" : cause.getMessage()),
                    cause);
        }
    }

    public Channel(InputStream in, OutputStream out) {
        this.in = new BufferedInputStream(in, BUFFER);
        this.out = new BufferedOutputStream(out, BUFFER);
    }

    /**
     * Greets the host, and returns its {@code start} message.
     *
     * @throws InputException if it answers with anything else, or in another version of the protocol
     */
    public Message open(String release) {
        Thread reader = new Thread(this::readAnswers, "gnaw-host");
        reader.setDaemon(true);
        CompletableFuture<Message> greeting =
                send(Message.of("hello").with("protocol", PROTOCOL).with("version", release));
        reader.start();
        Message start = await(greeting, "start");
        String protocol = start.text("protocol").orElse("none");
        InputException.require(
                protocol.equals(Integer.toString(PROTOCOL)),
                "the host speaks version %s of the protocol, and Gnaw %s speaks version %d",
                protocol,
                release,
                PROTOCOL);
        return start;
    }

    /** Completes with the cause once the host is gone, even while no question is open. */
    public CompletionStage<Throwable> broken() {
        return broken.minimalCompletionStage();
    }

    /** Sends a message that has no answer. It is lost if the host is gone. */
    public synchronized void tell(Message message) {
        try {
            message.write(out);
        } catch (IOException e) {
            fail(e);
        }
    }

    /** Returns the answer, which must be of this type. An {@code error} is thrown, in the host's words. */
    Message ask(Message question, String type) {
        return await(send(question), type);
    }

    private synchronized CompletableFuture<Message> send(Message question) {
        CompletableFuture<Message> answer = new CompletableFuture<>();
        waiting.add(answer);
        tell(question);
        if (broken.isDone()) {
            answer.completeExceptionally(broken.join());
        }
        return answer;
    }

    private static Message await(CompletableFuture<Message> pending, String type) {
        Message answer;
        try {
            answer = pending.join();
        } catch (CompletionException e) {
            throw new BrokenException(e.getCause() == null ? e : e.getCause());
        }
        InputException.require(
                !answer.type().equals("error"), "%s", answer.text("message").orElse("the model failed"));
        InputException.require(
                answer.type().equals(type), "the host sent '%s' where '%s' was due", answer.type(), type);
        return answer;
    }

    private void readAnswers() {
        try {
            while (true) {
                Message answer = Message.read(in);
                CompletableFuture<Message> asker = waiting.poll();
                if (asker == null) {
                    throw new InputException("it sent '" + answer.type() + "' unasked");
                }
                asker.complete(answer);
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            fail(e);
        }
    }

    private void fail(Throwable cause) {
        broken.complete(cause);
        waiting.forEach(asker -> asker.completeExceptionally(cause));
    }
}
