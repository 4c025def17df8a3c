package dev.gnaw.attack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import dev.gnaw.attack.threat.Restrictions;
import dev.gnaw.audit.Attacks;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PairTest;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.graph.Terrain;
import dev.gnaw.math.Selection;
import dev.gnaw.model.Model;
import dev.gnaw.model.Prediction;
import dev.gnaw.model.Victims;
import dev.gnaw.model.decision.DecisionRule;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What every attack in the catalogue owes its users. */
class AttackContractTest {
    private static final Map<String, String> QUICK = Map.of(
            "greedy-injection",
            ":surrogates=2:effort=0.05:queries=40",
            "greedy-flips",
            ":effort=0.05:queries=40",
            "lpgia",
            ":surrogates=2",
            "gnia",
            ":steps=3",
            "gani",
            ":population=6:generations=3",
            "prbcd",
            ":epochs=15:block=600",
            "metattack",
            ":steps=20");

    private static final List<String> STRATEGIES = List.of(
            "lpgia:nodes=random",
            "lpgia:nodes=degree",
            "lpgia:nodes=homophily",
            "lpgia:clusters=random",
            "lpgia:clusters=top",
            "lpgia:features=random",
            "lpgia:features=frequent",
            "lpgia:refresh=false",
            "lpgia:tolerance=0",
            "greedy-injection:exact=true",
            "greedy-injection:similarity=0.1");

    private static final Map<Family, String> FLOORS =
            Map.of(Family.INJECTION, "random-injection", Family.TARGETED, "random-flips", Family.GLOBAL, "dice");

    private static final DecisionRule FIRST_CLASS = new DecisionRule(0, 0);

    /** Surrogates and victims are trained once for all the attacks. */
    private static final Map<Terrain, Arena> ARENAS = new HashMap<>();

    private static final Arena LARGER = new Arena(new SocialGraph(400, 800, 80, 4, false).generate(1));

    private static final class Arena {
        final Graph graph;
        final Split split;
        final Knowledge knowledge;
        final Knowledge withShuffledLabels;
        final Map<String, Model> victims = new HashMap<>();

        Arena(Graph graph) {
            this.graph = graph;
            split = Split.stratified(graph, 0.2, 0.1, 2);
            int[] labels = graph.labels();
            int[] test = split.test();
            int[] shuffled = Selection.shuffled(graph.labelsOf(test), new SplittableRandom(3));
            IntStream.range(0, test.length).forEach(i -> labels[test[i]] = shuffled[i]);
            knowledge = Knowledge.of(graph, split, 4);
            withShuffledLabels = Knowledge.of(graph.withLabels(labels, graph.classCount()), split, 4);
        }

        Model victim(String name) {
            return victims.computeIfAbsent(name, key -> {
                if (key.equals("opaque")) {
                    Model hidden = Victims.CATALOGUE.parse("sage").train(graph, split, 5);
                    return given -> new Prediction(given, hidden.predict(given).logits());
                }
                return Victims.CATALOGUE.parse(key).train(graph, split, 5);
            });
        }

        int[] targets(Attack attack) {
            if (attack.goal() == Aim.HIDE) {
                return Goal.onTestNodes(Aim.HIDE, graph, split, FIRST_CLASS).nodes();
            }
            return attack.family() == Family.TARGETED
                    ? Arrays.copyOf(split.test(), graph.nodeCount() / 16)
                    : split.test();
        }

        /** The edits, once the referee has passed them. */
        Perturbation attack(Attack attack, Knowledge known, String victim) {
            Budget budget = switch (attack.family()) {
                case INJECTION -> Budget.percent(5);
                case TARGETED -> Budget.count(targets(attack).length * 2);
                case GLOBAL, FEATURES -> Budget.count(graph.nodeCount() / 10);
            };
            return attack.run(briefed(known.holding(victim(victim)), attack, targets(attack)), budget, 6);
        }

        double marginAfter(Attack attack) {
            Prediction after =
                    victim("gcn").predict(attack(attack, knowledge, "gcn").applyTo(graph));
            return Arrays.stream(targets(attack)).mapToDouble(after::margin).sum();
        }
    }

    private static Arena arena(Terrain terrain) {
        return ARENAS.computeIfAbsent(terrain, key -> new Arena(key.generate(1)));
    }

    static Attack quick(String text) {
        return Attacks.CATALOGUE.parse(text + QUICK.getOrDefault(text.split(":", 2)[0], ""));
    }

    /** Gives the attack these nodes as its goal, and whatever else it needs to run. */
    static Knowledge briefed(Knowledge knowledge, Attack attack, int[] nodes) {
        if (attack.goal() == Aim.HIDE) {
            return knowledge.pursuing(new Goal(Aim.HIDE, nodes, FIRST_CLASS)).restrictedTo(Restrictions.owning(nodes));
        }
        int[] mutable = Selection.range(
                attack.family() == Family.FEATURES ? knowledge.graph().featureCount() : 0);
        return knowledge
                .pursuing(new Goal(attack.goal(), nodes, DecisionRule.ARGMAX))
                .restrictedTo(Restrictions.NONE.withMutable(mutable));
    }

    private static boolean needsFeatures(String name) {
        return Set.of(Family.INJECTION, Family.FEATURES).contains(quick(name).family());
    }

    static Stream<Arguments> attacksAndTerrains() {
        return Stream.concat(Attacks.CATALOGUE.names().stream(), STRATEGIES.stream())
                .flatMap(name -> Arrays.stream(Terrain.values())
                        .filter(terrain -> terrain != Terrain.NO_FEATURES || !needsFeatures(name))
                        .map(terrain -> Arguments.of(name, terrain)));
    }

    static Stream<Arguments> attacksAndVictims() {
        return Attacks.CATALOGUE.names().stream()
                .flatMap(name -> Stream.of("gcn", "gat", "jaccard", "gnnguard", "opaque")
                        .map(victim -> Arguments.of(name, victim)));
    }

    static Stream<String> strongAttacks() {
        return Attacks.CATALOGUE.names().stream()
                .filter(name ->
                        !quick(name).isFloor() && FLOORS.containsKey(quick(name).family()));
    }

    static Stream<String> attacksOnFeatures() {
        return Attacks.CATALOGUE.names().stream().filter(AttackContractTest::needsFeatures);
    }

    static Stream<String> attacksOnEdges() {
        return Attacks.CATALOGUE.names().stream().filter(name -> quick(name).family() != Family.FEATURES);
    }

    private static void assertKeepsTheContract(Arena arena, Attack attack, String victim) {
        Perturbation edits = arena.attack(attack, arena.knowledge, victim);
        assertThat(edits.edgesChanged() + edits.changes().size()).isPositive();
        assertThat(arena.attack(attack, arena.withShuffledLabels, victim))
                .as("the same seed, with other test labels")
                .isEqualTo(edits);
    }

    @ParameterizedTest
    @MethodSource("attacksAndTerrains")
    void isLegalRepeatableAndBlindOnEveryKindOfGraph(String name, Terrain terrain) {
        assertKeepsTheContract(arena(terrain), quick(name + ":access=surrogate"), "gcn");
    }

    @ParameterizedTest
    @MethodSource("attacksAndVictims")
    void isLegalRepeatableAndBlindWithTheVictimInHand(String name, String victim) {
        assertKeepsTheContract(arena(Terrain.BINARY), quick(name + ":access=victim"), victim);
    }

    @ParameterizedTest
    @MethodSource("strongAttacks")
    void beatsItsFloor(String name) {
        Attack attack = name.equals("gnia") ? Attacks.CATALOGUE.parse("gnia:steps=40") : quick(name);
        assertThat(LARGER.marginAfter(attack)).isLessThan(LARGER.marginAfter(quick(FLOORS.get(attack.family()))));
    }

    @ParameterizedTest
    @MethodSource("attacksOnEdges")
    void proposesOnlyEdgesThatSurviveAHeldFilter(String name) {
        for (Terrain terrain : List.of(Terrain.BINARY, Terrain.CONTINUOUS)) {
            for (String victim : List.of("jaccard", "gnnguard")) {
                Arena arena = arena(terrain);
                Graph attacked = arena.attack(quick(name + ":access=victim"), arena.knowledge, victim)
                        .applyTo(arena.graph);
                PairTest survives =
                        Victims.CATALOGUE.parse(victim).filter().orElseThrow().test(attacked);
                assertThat(arena.graph.adjacency().differences(attacked.adjacency()))
                        .as("against %s on %s", victim, terrain)
                        .isNotEmpty()
                        .allMatch(flip -> survives.test(flip.u(), flip.v()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("attacksOnFeatures")
    void refusesAGraphWithoutFeatures(String name) {
        assertThatThrownBy(() -> quick(name).check(Terrain.NO_FEATURES.generate(1)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no features");
    }

    @Test
    void anAttackWithSurrogateAccessNeverAsksTheVictim() {
        Arena arena = arena(Terrain.BINARY);
        AtomicInteger questions = new AtomicInteger();
        Knowledge watched = arena.knowledge.holding(graph -> {
            questions.incrementAndGet();
            return arena.victim("gcn").predict(graph);
        });
        for (String name : Attacks.CATALOGUE.names()) {
            Attack attack = quick(name + ":access=surrogate");
            attack.run(briefed(watched, attack, arena.targets(attack)), Budget.count(2), 1);
        }
        assertThat(questions).hasValue(0);
    }
}
