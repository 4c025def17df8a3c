package dev.gnaw.spark;

import dev.gnaw.attack.Budget;
import dev.gnaw.attack.Knowledge;
import dev.gnaw.attack.global.Dice;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Perturbation;
import dev.gnaw.graph.Split;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.io.model.ModelFile;
import dev.gnaw.model.Gcn;
import dev.gnaw.study.run.Inputs;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** A small graph under the user's own ids, a model that was trained on it, and an attacked copy. */
record UserFiles(Path edges, Path nodes, Path model, Path replay) {
    private static final int NODES = 120;

    static UserFiles in(Path folder) throws IOException {
        Random random = new Random(1);
        StringBuilder edges = new StringBuilder("source,target\n");
        StringBuilder nodes = new StringBuilder("id,height,weight,label\n");
        for (int node = 0; node < NODES; node++) {
            int side = node % 2;
            nodes.append("user" + node + "," + (side + random.nextGaussian()) + "," + random.nextGaussian() + ",side"
                    + side + "\n");
            for (int link = 0; link < 3; link++) {
                edges.append("user" + node + ",user" + (2 * random.nextInt(NODES / 2) + side) + "\n");
            }
        }
        UserFiles files = new UserFiles(
                Files.writeString(folder.resolve("edges.csv"), edges),
                Files.writeString(folder.resolve("nodes.csv"), nodes),
                folder.resolve("own.safetensors"),
                folder.resolve("replay.npz"));
        Dataset data = Inputs.graph(files.graph());
        Split split = Split.stratified(data.graph(), 0.1, 0.1, 0);
        ModelFile.of(Gcn.defaults().train(data.graph(), split, 0), data, split).write(files.model);
        Perturbation edits = Dice.defaults().run(Knowledge.of(data.graph(), split), Budget.percent(5), 0);
        new GraphFile(edits.applyTo(data.graph()), split).write(files.replay);
        return files;
    }

    private Options graph() {
        return Options.NONE.with(Option.GRAPH, edges).with(Option.NODES, nodes);
    }

    /** A study that uses every file. */
    Options options() {
        return graph().with(Option.MODEL, model)
                .with(Option.REPLAY, replay)
                .withTexts(Option.TARGET_NODES, List.of("user7", "user8"));
    }
}
