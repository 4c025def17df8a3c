package dev.gnaw.audit.trial;

import dev.gnaw.audit.Victim;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.certified.Certificate;
import java.util.Optional;

/**
 * A victim as one trial trained or was given it.
 *
 * @param clean its prediction on the clean graph, whose rule is frozen for the whole trial
 */
record TrainedVictim(Victim victim, Model model, Prediction clean, Optional<Certificate> certificate) {
    TrainedVictim(Victim victim, Model model, Prediction clean) {
        this(victim, model, clean, model.certificate(clean));
    }

    String name() {
        return victim.name();
    }
}
