package dev.gnaw.cli;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.io.graph.GraphFile;
import dev.gnaw.study.spec.Options;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "generate", description = "Write a synthetic social graph of any size.")
@SuppressWarnings("NullAway.Init")
final class GenerateCommand extends Subcommand {
    @Option(names = "--nodes", required = true, paramLabel = "N", description = "The number of nodes.")
    private int nodes;

    @Option(names = "--edges", required = true, paramLabel = "M", description = "The number of undirected edges.")
    private int edges;

    @Option(names = "--features", required = true, paramLabel = "F", description = "The number of features.")
    private int features;

    @Option(names = "--classes", required = true, paramLabel = "C", description = "The number of classes.")
    private int classes;

    @Option(names = "--dense", description = "Dense, signed features, like embeddings. Default: sparse and binary.")
    private boolean dense;

    @Option(names = "--seed", paramLabel = "S", description = "Default: 0.")
    private long seed;

    @Option(names = "--out", required = true, paramLabel = "FILE.npz", description = "The file to write.")
    private Path out;

    @Override
    public Integer call() {
        OutputFile.check(out, Options.NONE, ".npz");
        Graph graph = new SocialGraph(nodes, edges, features, classes, dense).generate(seed);
        new GraphFile(graph, null).write(out);
        Overview.print(terminal(), Dataset.of(out.toString(), graph).withNote("This graph is synthetic."));
        return Gnaw.DONE;
    }
}
