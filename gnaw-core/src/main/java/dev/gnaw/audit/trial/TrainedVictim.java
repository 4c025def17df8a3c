package dev.gnaw.audit.trial;

import dev.gnaw.audit.Victim;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;

/**
 * A victim as one trial trained or was given it.
 *
 * @param clean its prediction on the clean graph, whose rule is frozen for the whole trial
 */
record TrainedVictim(Victim victim, Model model, Prediction clean) {
    String name() {
        return victim.name();
    }
}
