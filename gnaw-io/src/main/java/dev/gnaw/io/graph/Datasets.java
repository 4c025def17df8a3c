package dev.gnaw.io.graph;

import dev.gnaw.Names;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.Graph;
import dev.gnaw.graph.PaymentsGraph;
import dev.gnaw.graph.SocialGraph;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The data sets that Gnaw knows by name. Each is cut to its largest component, whose nodes are numbered from 0. */
public final class Datasets {
    /** The name of the built-in synthetic graph. */
    public static final String DEMO = "demo";

    private static final String LPGIA =
            "https://raw.githubusercontent.com/NPU-Netsci/LPGIA/cc3ad3f64b6149a515139f831ede58deeae54d7d/datasets/tiny/";
    private static final String NETTACK =
            "https://raw.githubusercontent.com/danielzuegner/nettack/da8ec64b2444233ffa1a29b18e8abdfda2015679/data/";

    private static final List<NamedDataset> PUBLISHED = List.of(
            new NamedDataset(
                    "cora",
                    "citations (Sen et al. 2008)",
                    2485,
                    5069,
                    1433,
                    7,
                    "cora.npz",
                    "398a5c8f949a4f2a3c8fb248f777d2756c654de714762d6a18c04eaa19a96271",
                    at(LPGIA + "cora.npz", NETTACK + "cora.npz")),
            new NamedDataset(
                    "citeseer",
                    "citations (Sen et al. 2008)",
                    2110,
                    3668,
                    3703,
                    6,
                    "citeseer.npz",
                    "36e9a5bbe84eaa0c3c6b226f8b27450bb79246a5df22c375b3bacddb856efa8e",
                    at(LPGIA + "citeseer.npz", NETTACK + "citeseer.npz")),
            new NamedDataset(
                    "cora_ml",
                    "citations (McCallum et al. 2000)",
                    2810,
                    7981,
                    2879,
                    7,
                    "cora_ml.npz",
                    "ffbe4e64857dc6bf38f1877e4312559a064df84b59d0f32f938717de5d5af0fd",
                    at(LPGIA + "cora_ml.npz")),
            new NamedDataset(
                    "polblogs",
                    "links between blogs (Adamic and Glance 2005)",
                    1222,
                    16714,
                    0,
                    2,
                    "polblogs.npz",
                    "cd0983c2b1caa3bbe2703a4e316f97bb1dccd33f98800d3d8e4bbe51cc86941b",
                    at(LPGIA + "polblogs.npz", NETTACK + "polblogs.npz")),
            new NamedDataset(
                    "pubmed",
                    "citations (Sen et al. 2008)",
                    19717,
                    44324,
                    500,
                    3,
                    "pubmed.npz",
                    "868477005f957e0b9ee39a26ee6594ad8b9d972b",
                    at(LPGIA + "pubmed.npz")),
            new NamedDataset(
                    "ogbn-arxiv",
                    "citations (Hu et al. 2020)",
                    169343,
                    1157799,
                    128,
                    40,
                    "arxiv.zip",
                    "",
                    at("https://snap.stanford.edu/ogb/data/nodeproppred/arxiv.zip")));

    private Datasets() {}

    private static List<URI> at(String... addresses) {
        return Arrays.stream(addresses).map(URI::create).toList();
    }

    /** {@code demo}, {@code demo-fraud}, or a published data set, which is downloaded if it is not on this machine. */
    public static Graph load(String name) {
        return dataset(name).graph();
    }

    /** All but the two demos. */
    public static List<NamedDataset> published() {
        return PUBLISHED;
    }

    public static List<String> names() {
        return Stream.concat(
                        Stream.of(DEMO, PaymentsGraph.DEMO), PUBLISHED.stream().map(NamedDataset::name))
                .toList();
    }

    /** Whether loading it needs no download. */
    public static boolean isAtHand(NamedDataset dataset) {
        return DatasetStore.fromEnvironment().find(dataset).isPresent();
    }

    static boolean isName(String text) {
        return names().stream().anyMatch(name -> spells(text, name));
    }

    static Dataset dataset(String name) {
        if (spells(name, DEMO)) {
            return SocialGraph.demo();
        } else if (spells(name, PaymentsGraph.DEMO)) {
            return PaymentsGraph.demo();
        }
        NamedDataset published = PUBLISHED.stream()
                .filter(candidate -> spells(name, candidate.name()))
                .findFirst()
                .orElseThrow(() -> Names.unknown("data set", name, names()));
        return load(published, DatasetStore.fromEnvironment());
    }

    static Dataset load(NamedDataset published, DatasetStore store) {
        return store.load(published, file -> {
            Dataset read = DatasetBuilder.build(
                    GraphSource.of(file.toString()).withLargestComponent().withRawFeatures());
            return new Dataset(
                    published.name(),
                    read.graph(),
                    Dataset.numbers(read.graph().nodeCount()),
                    read.classNames(),
                    read.splits(),
                    read.notes());
        });
    }

    private static boolean spells(String typed, String name) {
        return typed.replace('-', '_').equalsIgnoreCase(name.replace('-', '_'));
    }
}
