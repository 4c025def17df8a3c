package dev.gnaw.cli;

import dev.gnaw.study.Audit;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.run.TimeEstimate;
import dev.gnaw.study.summary.TextFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Shows how far each graph's trials have come, and the time left: as a bar on a terminal, and a line now and then in a pipe. */
final class Progress implements Audit.Listener {
    /** Set by the launcher, since Java cannot tell whether standard error is a terminal. */
    private static final boolean ON_TERMINAL = Boolean.getBoolean("gnaw.terminal");

    private static final String ERASE_LINE = "\r\033[K";
    private static final int BAR_WIDTH = 24;
    private static final Duration LONG_WORK = Duration.ofHours(1);

    /** The seconds before a pipe's first line. The wait then doubles, up to a limit. */
    private static final int FIRST_WAIT = 10;

    private static final int LONGEST_WAIT = 300;

    private final Terminal terminal;
    private final boolean forced;
    private String graph = "";
    private Path folder = Path.of("");
    private @Nullable Interruption interruption;
    private @Nullable Timer clock;
    private Duration expected = Duration.ZERO;
    private int trials;
    private int missing;
    private int stored;
    private double done;
    private long start;
    private long nextLine;

    Progress(Terminal terminal, boolean forced) {
        this.terminal = terminal;
        this.forced = forced;
    }

    Path folder() {
        return folder;
    }

    @Override
    public synchronized void started(Job job, int toRun, Path output) {
        Overview.print(terminal, job.design());
        graph = job.data().name();
        folder = output;
        trials = job.study().trials();
        missing = toRun;
        stored = trials - toRun;
        done = 0;
        start = System.nanoTime();
        nextLine = FIRST_WAIT;
        if (stored > 0) {
            terminal.say("%s: %d of %s already stored", graph, stored, TextFormat.count(trials, "trial"));
        }
        expected = TimeEstimate.of(job, toRun);
        if (expected.compareTo(LONG_WORK) > 0) {
            terminal.say(
                    "%s: this may take %s or more. Ctrl-C keeps the finished trials; fewer --trials, victims or attacks are quicker.",
                    graph, words(expected.toSeconds()));
        }
        interruption = new Interruption(this::stop);
        clock = new Timer("gnaw-progress", true);
        clock.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        show();
                    }
                },
                0,
                500);
    }

    @Override
    public synchronized void advanced(double share) {
        done += share;
    }

    @Override
    public synchronized void trialStored() {
        stored++;
        // Trials on a cluster report no steps of their own.
        done = Math.max(done, missing - (trials - stored));
    }

    private synchronized void show() {
        if (clock == null || missing == 0) {
            return;
        }
        long seconds = elapsedSeconds();
        double share = Math.min(0.99, done / missing);
        String state = Terminal.line(
                "%d of %s done after %s, about %s left",
                stored,
                TextFormat.count(trials, "trial"),
                words(seconds),
                words(TimeEstimate.left(expected, Duration.ofSeconds(seconds), share)
                        .toSeconds()));
        if (ON_TERMINAL) {
            int filled = (int) (BAR_WIDTH * share);
            draw(Terminal.line("%.12s %s %s", graph, "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled), state));
        } else if (seconds >= nextLine) {
            terminal.say("%s: %s", graph, state);
            nextLine = seconds + Math.min(seconds, LONGEST_WAIT);
        }
    }

    private long elapsedSeconds() {
        return (System.nanoTime() - start) / 1_000_000_000;
    }

    private static String words(long seconds) {
        return seconds < 120 ? seconds + " s" : seconds < 7200 ? seconds / 60 + " min" : seconds / 3600 + " hours";
    }

    private void draw(String line) {
        terminal.err().print(ERASE_LINE + line);
        terminal.err().flush();
    }

    /** Replaces the bar for good, since trials run on while the process ends. */
    private synchronized void stop() {
        erase();
        terminal.say(
                "%s: stopped with %d of %s stored. The same command%s resumes from %s.",
                graph, stored, TextFormat.count(trials, "trial"), forced ? " without --force" : "", folder);
    }

    @Override
    public synchronized void finished(Job job) {
        erase();
        if (interruption != null) {
            interruption.close();
        }
    }

    @Override
    public synchronized void choosing(Job job) {
        long seconds = missing == 0 ? TimeEstimate.of(job, 1).toSeconds() : elapsedSeconds() / missing;
        terminal.say(
                "%s: training and attacking the candidates again, to choose on the validation nodes; about %s left",
                graph, words(1 + seconds));
    }

    private void erase() {
        if (clock != null) {
            clock.cancel();
            clock = null;
        }
        if (ON_TERMINAL) {
            draw("");
        }
    }
}
