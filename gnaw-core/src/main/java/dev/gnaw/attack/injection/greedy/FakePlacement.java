package dev.gnaw.attack.injection.greedy;

import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.injection.FilterEvasion;
import dev.gnaw.graph.Fake;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.math.DenseMatrix;
import dev.gnaw.math.SparseVector;
import dev.gnaw.model.incremental.IncrementalGcn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The fakes of one greedy injection, as they are placed and then placed again. */
final class FakePlacement {
    /** How often the hubs are heard and their gradients taken anew, in a round over all the links. */
    private static final int SURVEYS = 32;

    private final IncrementalObjective tracked;
    private final IncrementalGcn model;
    private final FilterEvasion evasion;
    private final LinkQueues queues;
    private final List<double[]> classDirections;
    private final int fittings;
    private final int firstFake;
    private final int surveyEvery;
    private final List<SparseVector> extremes;
    private final List<Fake> fakes = new ArrayList<>();

    private int untilSurvey;

    private record Placed(Fake fake, double gain) {}

    FakePlacement(
            Knowledge knowledge,
            IncrementalObjective tracked,
            FilterEvasion evasion,
            int[] pool,
            int fittings,
            Approximations approximations) {
        this.tracked = tracked;
        this.model = tracked.model();
        this.evasion = evasion;
        this.fittings = fittings;
        this.firstFake = knowledge.graph().nodeCount();
        this.classDirections = classDirections(model.weights().featureMap());
        this.surveyEvery = knowledge.threat().links().total() / SURVEYS;
        this.extremes =
                classDirections.stream().map(knowledge.domain()::furthest).toList();
        List<DenseMatrix> embeddings = extremes.stream().map(this::embed).toList();
        this.queues = new LinkQueues(tracked, firstFake, pool, embeddings, approximations);
    }

    /** For each class, how much more each feature pushes towards it than towards the average class. */
    private static List<double[]> classDirections(DenseMatrix featureMap) {
        double[] means = IntStream.range(0, featureMap.rows())
                .mapToDouble(f -> featureMap.row(f).sum() / featureMap.columns())
                .toArray();
        return IntStream.range(0, featureMap.columns())
                .mapToObj(c -> IntStream.range(0, means.length)
                        .mapToDouble(f -> featureMap.get(f, c) - means[f])
                        .toArray())
                .toList();
    }

    /** Places a fake of each degree, and then all again in each pass. The fakes so far are shown before each round. */
    Perturbation run(int[] degrees, int passes, Consumer<Perturbation> beforeRound) {
        beforeRound.accept(Perturbation.ofFakes(fakes));
        Arrays.stream(degrees).forEach(this::add);
        for (int pass = 0; pass < passes; pass++) {
            beforeRound.accept(Perturbation.ofFakes(fakes));
            revisit(degrees);
        }
        return Perturbation.ofFakes(fakes);
    }

    private void add(int degree) {
        surveyIfDue(degree);
        int node = model.inject(embed(SparseVector.EMPTY));
        fakes.add(place(node, degree).fake);
        tracked.commit();
    }

    /** Takes each fake out in turn and places it again among all the others, keeping the better of the two. */
    private void revisit(int[] degrees) {
        queues.forget();
        untilSurvey = 0;
        for (int i = 0; i < fakes.size(); i++) {
            surveyIfDue(degrees[i]);
            int[] links = fakes.get(i).links();
            model.relink(firstFake + i, embed(SparseVector.EMPTY), links);
            tracked.gain();
            queues.rate(links, degrees[i]);
            Placed again = place(firstFake + i, degrees[i]);
            if (again.gain > 0) {
                fakes.set(i, again.fake);
                tracked.commit();
            } else {
                tracked.rollback();
            }
        }
    }

    private void surveyIfDue(int degree) {
        if (untilSurvey <= 0) {
            tracked.survey();
            untilSurvey = surveyEvery;
        }
        untilSurvey -= degree;
    }

    /** Links the node, then fits its features to its links by averaged gradient steps, keeping the best. */
    private Placed place(int node, int degree) {
        LinkQueues.Choice choice = queues.choose(degree);
        int[] links = choice.links();
        SparseVector best = evasion.passing(extremes.get(choice.label()), classDirections.get(choice.label()), links);
        model.relink(node, embed(best), links);
        double bestGain = tracked.gain();
        DenseMatrix direction = new DenseMatrix(1, model.weights().first().rows());
        for (int fitting = 0; fitting < fittings; fitting++) {
            direction.add(1, tracked.ascent(node));
            SparseVector tried = evasion.furthest(direction.values(0), links);
            model.relink(node, embed(tried));
            double gain = tracked.gain();
            long kept = evasion.lost(best, links) - evasion.lost(tried, links);
            if (kept > 0 || (kept == 0 && gain > bestGain)) {
                best = tried;
                bestGain = gain;
            }
        }
        model.relink(node, embed(best));
        return new Placed(new Fake(best, links), tracked.gain());
    }

    private DenseMatrix embed(SparseVector features) {
        return features.times(model.weights().first());
    }
}
