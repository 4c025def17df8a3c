package dev.gnaw.attack.injection.gani;

import dev.gnaw.math.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** GANI's search for the fittest set of a given size: crossover, mutation and tournaments between pairs. */
final class GeneticSearch {
    private static final double CROSSOVER = 0.5;
    private static final double MUTATION = 0.3;

    /** A small pool may have no new individual to give. */
    private static final int MOST_REDRAWS = 3;

    private final int population;
    private final int generations;
    private final SplittableRandom random;

    GeneticSearch(int population, int generations, SplittableRandom random) {
        this.population = population;
        this.generations = generations;
        this.random = random;
    }

    /** The pool is ordered by the fitness of its members alone, best first. */
    int[] best(int[] pool, int size, ToDoubleFunction<int[]> fitness) {
        if (size == 1 || size == pool.length) {
            return Arrays.copyOf(pool, size);
        }
        Map<IntList, Double> known = new HashMap<>();
        Comparator<int[]> fitter = Comparator.comparingDouble(
                members -> known.computeIfAbsent(key(members), key -> fitness.applyAsDouble(members)));
        List<int[]> parents =
                Stream.generate(() -> draw(pool, size)).limit(population).toList();
        for (int generation = 0; generation < generations; generation++) {
            List<int[]> all = new ArrayList<>(parents);
            all.addAll(breed(parents, pool));
            int[] order = Selection.shuffled(Selection.range(all.size()), random);
            parents = IntStream.range(0, population)
                    .mapToObj(i -> Collections.max(List.of(all.get(order[2 * i]), all.get(order[2 * i + 1])), fitter))
                    .toList();
        }
        return Collections.max(parents, fitter);
    }

    private List<int[]> breed(List<int[]> parents, int[] pool) {
        List<int[]> children = Arrays.stream(Selection.shuffled(Selection.range(population), random))
                .mapToObj(i -> parents.get(i).clone())
                .collect(Collectors.toCollection(ArrayList::new));
        int size = children.get(0).length;
        for (int i = 0; i + 1 < population; i += 2) {
            if (random.nextDouble() < CROSSOVER) {
                int[] head = Arrays.copyOf(children.get(i), size / 2);
                System.arraycopy(children.get(i + 1), 0, children.get(i), 0, head.length);
                System.arraycopy(head, 0, children.get(i + 1), 0, head.length);
            }
        }
        Set<IntList> seen = new HashSet<>();
        for (int i = 0; i < population; i++) {
            if (random.nextDouble() < MUTATION) {
                children.get(i)[random.nextInt(size)] = pool[random.nextInt(pool.length)];
            }
            redrawRepeats(children.get(i), pool);
            for (int redraw = 0; !seen.add(key(children.get(i))) && redraw < MOST_REDRAWS; redraw++) {
                children.set(i, draw(pool, size));
            }
        }
        return children;
    }

    private int[] draw(int[] pool, int size) {
        int[] members = new int[size];
        Arrays.setAll(members, i -> pool[random.nextInt(pool.length)]);
        redrawRepeats(members, pool);
        return members;
    }

    private void redrawRepeats(int[] members, int[] pool) {
        IntSet seen = new IntOpenHashSet(members.length);
        for (int i = 0; i < members.length; i++) {
            while (!seen.add(members[i])) {
                members[i] = pool[random.nextInt(pool.length)];
            }
        }
    }

    private static IntList key(int[] members) {
        int[] sorted = members.clone();
        Arrays.sort(sorted);
        return IntArrayList.wrap(sorted);
    }
}
