package dev.gnaw.audit;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.SimilarityFilter;
import dev.gnaw.model.Trainer;
import java.util.List;
import java.util.Optional;

/**
 * A model under test.
 *
 * @param trainable false for a model that the user trained, which therefore cannot be poisoned
 * @param transparent false for a model that only answers with logits
 * @param stages the settings that it is measured in, among those of the study
 * @param teacher whose guesses it learns in place of its own teacher's, if it learns any
 */
public record Victim(
        String name,
        Trainer trainer,
        boolean trainable,
        boolean transparent,
        List<Stage> stages,
        Optional<Model> teacher) {
    /** A model that each trial trains, and closes when it has finished with it. */
    public static Victim trained(String name, Trainer trainer) {
        return new Victim(name, trainer, true, trainer.architecture().isPresent(), Stage.ATTACKED, Optional.empty());
    }

    /** A model that is the same in every trial. It is the caller's to close. */
    public static Victim fixed(String name, Model model) {
        return new Victim(
                name, new Fixed(model), false, model.network().isPresent(), List.of(Stage.EVASION), Optional.empty());
    }

    private record Fixed(Model model) implements Trainer {
        @Override
        public Model train(Graph graph, Split split, long seed) {
            return model;
        }

        @Override
        public long bytesNeeded(Graph graph) {
            return model.network()
                    .map(network -> network.architecture().bytesNeeded(graph))
                    .orElseGet(() -> new Footprint(graph).whole());
        }

        @Override
        public Optional<Architecture> architecture() {
            return model.network().map(Network::architecture);
        }

        @Override
        public boolean memorises() {
            return architecture().map(Trainer::memorises).orElse(false);
        }

        @Override
        public Optional<String> refusesFakes() {
            return model.refusesFakes();
        }

        @Override
        public boolean ignoresEdges() {
            return model.ignoresEdges();
        }

        @Override
        public Optional<SimilarityFilter> filter() {
            return model.filter();
        }
    }

    /** Returns the victim in these settings only, if there are any. */
    public Victim in(List<Stage> others) {
        return others.isEmpty() ? this : new Victim(name, trainer, trainable, transparent, others, teacher);
    }

    /** Returns the victim with this teacher, unless it is already trained. */
    public Victim taughtBy(Model other) {
        return trainable ? new Victim(name, trainer, true, transparent, stages, Optional.of(other)) : this;
    }

    /** Returns its model, with no hardening: that takes an attacker, which a trial brings. */
    public Model train(Graph graph, Split split, long seed) {
        return teacher.<Model>flatMap(model -> trainer.architecture().map(own -> own.distil(model, graph, split, seed)))
                .orElseGet(() -> trainer.train(graph, split, seed));
    }

    /** Whether it reads only each node's own features, so that no fake or flip can move it. */
    public boolean ignoresEdges() {
        return trainer.ignoresEdges();
    }

    /** Returns what the attack really gets to hold. */
    public Access accessFor(Attack attack) {
        return transparent || attack.searchesByQueries() ? attack.access() : Access.SURROGATE;
    }
}
