package dev.gnaw.example;

import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Family;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.graph.Flip;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Pairs up test nodes that seem to be of different classes, those with the fewest neighbours first. */
public record LinkTheLonely() implements Attack {
    @Override
    public Family family() {
        return Family.GLOBAL;
    }

    @Override
    public Perturbation perturb(Knowledge knowledge, int allowance, long seed) {
        Graph graph = knowledge.graph();
        int[] guessed = knowledge.model().predict(graph).labels();
        List<Integer> waiting = new ArrayList<>(Arrays.stream(knowledge.split().test())
                .boxed()
                .sorted(Comparator.comparingInt(graph::degree))
                .toList());
        List<Flip> flips = new ArrayList<>();
        while (flips.size() < allowance && !waiting.isEmpty()) {
            int node = waiting.remove(0);
            waiting.stream()
                    .filter(other -> guessed[other] != guessed[node]
                            && !graph.adjacency().hasEdge(node, other))
                    .findFirst()
                    .ifPresent(partner -> {
                        waiting.remove(partner);
                        flips.add(new Flip(node, partner));
                    });
        }
        return Perturbation.ofFlips(flips);
    }
}
