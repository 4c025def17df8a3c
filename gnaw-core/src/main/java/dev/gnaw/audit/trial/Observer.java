package dev.gnaw.audit.trial;

import dev.gnaw.audit.Victim;
import dev.gnaw.model.Model;

/** Watches trials as they run, to show progress or to keep attacked graphs. Calls come from the trials' threads. */
public interface Observer {
    Observer NONE = new Observer() {};

    /** Called for each victim's clean model, which is closed when the trial ends. */
    default void trained(int trial, Victim victim, Model model) {}

    /** Called for each attacked graph, before the victims are measured on it. */
    default void attacked(int trial, Attacked attacked) {}

    /** Called whenever a trial has done a further share of its work. The shares of one trial sum to about 1. */
    default void advanced(double share) {}
}
