package dev.gnaw.model;

import dev.gnaw.InputException;
import dev.gnaw.settings.Setting;
import java.util.Optional;

/**
 * What a {@link Training} does beyond learning the labels. It takes an attacker, so {@code AdversarialTraining} carries
 * it out, and {@link Training#fit} refuses it.
 */
public record Hardening(
        @Setting("budget of the attacks that it is trained under, such as 5% or 2/node; implies self-training")
        String adversarial,

        @Setting("what those attacks add; auto follows the audit's")
        Adversary adversary,

        @Setting("also learn its own guesses at the unlabelled nodes")
        boolean selfTraining) {
    private static final String NO_BUDGET = "none";

    public static final Hardening NONE = new Hardening(NO_BUDGET, Adversary.AUTO, false);

    /** The edits that it is trained against. */
    public enum Adversary {
        AUTO,
        FLIPS,
        FAKES,
        BOTH
    }

    public Hardening {
        InputException.require(!adversarial.isEmpty(), "adversarial must be a budget, such as 5%%, or none");
    }

    /** Returns the attacks' budget as it was typed, if it is trained under any. */
    public Optional<String> budget() {
        return Optional.of(adversarial).filter(text -> !text.equals(NO_BUDGET));
    }

    public boolean selfTrains() {
        return selfTraining || budget().isPresent();
    }
}
