package dev.gnaw.benchmarks;

import dev.gnaw.attack.Access;
import dev.gnaw.attack.Attack;
import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.model.Gcn;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The graphs that the benchmarks run on. */
final class Workloads {
    private static final int ARXIV_NODES = 169_343;
    private static final int ARXIV_EDGES = 1_157_799;

    private Workloads() {}

    static Path shared(String relative) {
        return Path.of(System.getProperty("gnaw.shared", "../shared"), relative);
    }

    /** A synthetic graph of ogbn-arxiv's shape, with this many times its nodes and edges. */
    static Graph arxivShape(double scale) {
        return new SocialGraph((int) (ARXIV_NODES * scale), (int) (ARXIV_EDGES * scale), 128, 40, true)
                .generate(Timed.SEED);
    }

    /** A synthetic graph of so many nodes, with five times as many edges. */
    static Graph social(int nodes) {
        return new SocialGraph(nodes, 5 * nodes, 500, 6, false).generate(Timed.SEED);
    }

    static Split split(Graph graph) {
        return Split.stratified(graph, 0.1, 0.1, Timed.SEED);
    }

    /** An attack that is ready to run again: its victim and its surrogates are already trained. */
    static Supplier<Perturbation> attack(String text, Graph graph, Budget budget) {
        Attack attack = Attacks.CATALOGUE.parse(text);
        Split split = split(graph);
        Knowledge blind = Knowledge.of(graph, split);
        Knowledge knowledge = attack.access() == Access.VICTIM
                ? blind.holding(Gcn.defaults().train(graph, split, Timed.SEED))
                : blind;
        attack.run(knowledge, Budget.count(1), Timed.SEED);
        return () -> attack.run(knowledge, budget, Timed.SEED);
    }
}
