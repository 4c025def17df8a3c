package dev.gnaw.spark;

import static dev.gnaw.spark.Run.gnaw;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        gnaw("train", files.edges, "--nodes", files.nodes, "--out", files.model).succeeded();
        gnaw("attack", files.edges, "--nodes", files.nodes, "--attack dice --out", files.replay)
                .succeeded();
        return files;
    }
}
