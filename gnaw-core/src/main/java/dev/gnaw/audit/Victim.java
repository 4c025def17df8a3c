package dev.gnaw.audit;

import dev.gnaw.InputException;
import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Architecture;
import dev.gnaw.model.Footprint;
import dev.gnaw.model.Mlp;
import dev.gnaw.model.Model;
import dev.gnaw.model.Network;
import dev.gnaw.model.Trainer;

/**
 * A model under test.
 *
 * @param trainable false for a model that the user trained, which therefore cannot be poisoned
 * @param transparent false for a model that only answers with logits, which is attacked through a surrogate
 */
public record Victim(String name, Trainer trainer, boolean trainable, boolean transparent) {
    /** A model that each trial trains. */
    public static Victim trained(String name, Trainer trainer) {
        return new Victim(name, trainer, true, trainer instanceof Architecture);
    }

    /** A model that is the same in every trial. */
    public static Victim fixed(String name, Model model) {
        return new Victim(name, new Fixed(model), false, model instanceof Network);
    }

    private record Fixed(Model model) implements Trainer {
        @Override
        public Model train(Graph graph, Split split, long seed) {
            return model;
        }

        @Override
        public long bytesNeeded(Graph graph) {
            return model instanceof Network network
                    ? network.architecture().bytesNeeded(graph)
                    : new Footprint(graph).whole();
        }
    }

    /** Whether it reads only each node's own features, so that no fake or flip can move it. */
    public boolean ignoresEdges() {
        return trainer instanceof Mlp;
    }

    /** For an attack that was expressly told to hold the victim. */
    public void requireTransparent() {
        InputException.require(
                transparent, "access=victim needs the weights, and %s only gives logits; use access=surrogate", name);
    }

    /** What the attack really gets to hold. */
    public Access accessFor(Attack attack) {
        return transparent ? attack.access() : Access.SURROGATE;
    }
}
