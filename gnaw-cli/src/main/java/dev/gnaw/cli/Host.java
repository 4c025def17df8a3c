package dev.gnaw.cli;

import dev.gnaw.io.served.Channel;
import dev.gnaw.io.served.Message;
import dev.gnaw.study.Audit;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.run.ServedInputs;
import dev.gnaw.study.spec.StudySpec;
import dev.gnaw.study.store.KeptEdits;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The program at the other end of {@code gnaw bridge}. It brings a study's inputs, and hears how the study goes. */
final class Host implements Audit.Listener {
    private final Channel channel;
    private final Message start;

    private @Nullable Job job;
    private Path folder = Path.of("");
    private int missing;
    private double done;

    Host(Channel channel, Message start) {
        this.channel = channel;
        this.start = start;
    }

    ServedInputs inputs(StudySpec study) {
        return ServedInputs.of(channel, start, study.graphs().get(0));
    }

    Path folder() {
        return folder;
    }

    @Override
    public synchronized void started(Job running, int toRun, Path output) {
        job = running;
        folder = output;
        missing = toRun;
        advanced(0);
    }

    @Override
    public synchronized void advanced(double share) {
        done += share;
        tell("attacking", missing == 0 ? 1 : Math.min(1, done / missing));
    }

    @Override
    public void choosing(Job running) {
        tell("choosing", 1);
    }

    private void tell(String stage, double share) {
        channel.tell(Message.of("progress").with("stage", stage).with("share", share));
    }

    /** Returns the last message, with all that a finished study has to say beside its files. */
    synchronized Message done(int status) {
        Message message = Message.of("done").with("status", status);
        if (job == null || (status != Gnaw.DONE && status != Gnaw.GATE_FAILED)) {
            return message;
        }
        List<String> notes = Stream.concat(job.design().inputNotes().stream(), job.design().notes().stream())
                .toList();
        return message.with("folder", folder.toAbsolutePath().toString())
                .with("overview", Overview.headline(job.design()))
                .with(
                        "notes",
                        notes.stream().map(note -> Terminal.line("%s", note)).toList())
                .with("edits", KeptEdits.list(job, folder));
    }
}
