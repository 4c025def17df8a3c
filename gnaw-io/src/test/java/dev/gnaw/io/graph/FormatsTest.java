package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.InputException;
import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.graph.Split;
import dev.gnaw.io.numpy.Npy;
import dev.gnaw.io.numpy.NpzWriter;
import dev.gnaw.math.Seeds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest extends Scratch {
    private static final String GML = """
            Creator "us" # a comment
            graph [ directed 1
              edge [ source 5000000000 target 2 weight 2.5 ]
              node [ id 2 label "a ] &#233;" class "x" f 1 f 0.5 graphics [ x 1 line [ ] ] ]
              node [ id 5000000000 label "b" class "y" f 2 f 0 ]
              node [ id 1 label "c" class "x" f 3 f 0 ]
            ]
            """;
    private static final String GRAPHML = """
            <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
              <key id="d0" for="node" attr.name="class"><default>x</default></key>
              <key id="d1" for="node" attr.name="f"/>
              <graph edgedefault="directed">
                <edge source="5000000000" target="2"/>
                <node id="2"><data key="d1">[1, 0.5]</data></node>
                <node id="5000000000"><data key="d0">y</data><data key="d1">[2, 0]</data></node>
                <node id="1"><data key="d1"><![CDATA[[3, 0]]]></data></node>
              </graph>
            </graphml>
            """;
    private static final String MTX =
            "%%MatrixMarket matrix coordinate real symmetric\n% c\n4 4 3\n2 1 0.5\n3 1 1\n4 3 0\n";
    private static final String NODES =
            "id,age,tags,kind,label,split\n0,1.5,1;2,a,x,train\n1,,3,b,y,val\n2,70,0;1,a,x,test\n";

    private static NpzWriter pyg() {
        return new NpzWriter()
                .put("edge_index", Npy.longs(at -> new int[] {0, 1, 0, 1, 0, 2}[at], 2, 3))
                .put("x", Npy.floats(at -> at / 2.0, 4, 2))
                .put("y", Npy.of(new int[] {0, 1, 0, 1}))
                .put("train_mask", Npy.of(new int[] {1, 1, 0, 0}))
                .put("test_mask", Npy.of(new int[] {0, 0, 1, 1}));
    }

    @Test
    void gmlAndGraphMlAgree() {
        Dataset gml = source("g.gml", GML).load();
        assertThat(gml.nodeIds()).containsExactly("2", "5000000000", "1");
        assertThat(edges(gml)).isEqualTo("2-5000000000");
        assertThat(gml.graph().labels()).containsExactly(0, 1, 0);
        assertThat(features(gml)).containsExactly(1, 0.5f, 2, 0, 3, 0);
        assertThat(Checksum.of(source("g.graphml", GRAPHML).load())).isEqualTo(Checksum.of(gml));
        assertThat(source("g.gml", GML).withIdColumn("label").load().nodeIds()).containsExactly("a ] é", "b", "c");
    }

    @Test
    void xmlLoadsNoExternalEntityOrDtd() {
        Path secret = file("secret.txt", "hidden");
        String entity =
                "<!DOCTYPE graphml [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>" + GRAPHML.replace(">y<", ">&e;<");
        assertRefused(source("g.graphml", entity), "XML", "\"e\"");
        String dtd = "<!DOCTYPE graphml SYSTEM '" + secret.toUri() + "'>" + GRAPHML;
        assertThat(source("g.graphml", dtd).load().classNames()).containsExactly("x", "y");
    }

    @Test
    void matrixMarketCountsFromOneAndHasNoEdgeOfWeightZero() {
        Dataset read = source("g.mtx", MTX).load();
        assertThat(edges(read)).isEqualTo("1-2 1-3");
        assertThat(read.nodeIds()).hasSize(4);
    }

    @Test
    void claimsPastTheLimitsAreRefused() {
        assertRefused(source("g.mtx", MTX.replace("4 4 3", "9000000000 9000000000 3")), "past the limit");
        assertRefused(
                source("e.csv", "0,1").withFeatures(file("f.json", "{\"0\": [1, 999999999], \"1\": [1]}")),
                "past the limit");
        Path file = folder.resolve("g.npz");
        pyg().put("num_nodes", Npy.scalar(2_000_000_000)).write(file);
        assertRefused(GraphSource.of(file.toString()), "past the limit");
    }

    @Test
    void graphMlMayHaveManyEscapesButNoEndlessValue() {
        String many = GRAPHML.replace(">y<", ">" + "&amp;".repeat(200_000) + "<");
        assertThat(source("g.graphml", many).load().graph().nodeCount()).isEqualTo(3);
        assertRefused(
                source("g.graphml", GRAPHML.replace("id=\"1\"", "id=\"" + "a".repeat(17_000_000) + "\"")),
                "past the limit");
    }

    @Test
    void claimsInMatlabFilesAndTarsAreRefusedBeforeTheyAreBelieved() throws IOException {
        ByteBuffer matlab =
                ByteBuffer.wrap(Files.readAllBytes(resource("typed/dense.mat"))).order(ByteOrder.LITTLE_ENDIAN);
        // The two dimensions of the first variable.
        matlab.putInt(160, 2_000_000_000).putInt(164, 2_000_000_000);
        assertRefused(
                GraphSource.of(
                        Files.write(folder.resolve("g.mat"), matlab.array()).toString()),
                "past the limit");

        TarArchiveEntry entry = new TarArchiveEntry("edges.csv");
        entry.setSize(8_000_000_000L);
        byte[] tar = new byte[2048];
        entry.writeEntryHeader(tar);
        assertRefused(GraphSource.of(Files.write(folder.resolve("g.tar"), tar).toString()), "claims 8000000000 bytes");
    }

    @ParameterizedTest
    @CsvSource({
        "ind.toy.graph, 8002, Planetoid",
        "graph.dat, 8004, pickles",
        "g.mat, 4d41544c414220372e33, MATLAB 7.3",
        "edges.csv, 4152524f5731, Feather",
        "edges.xlsx, 504b0304, Excel",
        "data, 89484446, HDF5",
        "g.tar.xz, fd377a585a, xz"
    })
    void otherFormatsAreRefusedByName(String name, String start, String format) throws IOException {
        Path file = Files.write(folder.resolve(name), HexFormat.of().parseHex(start));
        assertRefused(GraphSource.of(file.toString()), name, format);
        assertRefused(GraphSource.of(folder.toString()), format);
    }

    @Test
    void readsPygArraysAndRefusesInconsistentOnes() {
        Path file = folder.resolve("g.npz");
        GraphSource source = GraphSource.of(file.toString());
        pyg().write(file);
        assertThat(edges(source.load())).isEqualTo("0-1 0-2");
        assertThat(source.load().splits()).containsExactly(new Split(new int[] {0, 1}, new int[0], new int[] {2, 3}));
        pyg().put("y", Npy.of(new int[3])).write(file);
        assertRefused(source, "3 rows for 4 nodes");
        pyg().put("x", Npy.floats(at -> Double.NaN, 4, 2)).write(file);
        assertRefused(source, "g.npz", "NaN");
        pyg().put("x", Npy.floats(at -> 1, 2, 2)).write(file);
        assertRefused(source, "there are 2 nodes");
        pyg().put("gnaw_version", Npy.scalar(2)).write(file);
        assertRefused(source, "later release");
    }

    @Test
    void aZipHoldsOneGraph() throws IOException {
        Path file = Files.write(
                folder.resolve("g.zip"),
                zip(Map.of("d/edges.csv", "0,1\n1,2", "d/nodes.csv", NODES, "README.txt", "Hello")));
        assertThat(GraphSource.of(file.toString()).load().classNames()).containsExactly("x", "y");
        Files.write(file, zip(Map.of("a.gml", GML, "b.gml", GML)));
        assertRefused(GraphSource.of(file.toString()), "'a.gml'", "'b.gml'");
    }

    private static byte[] zip(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : new TreeSet<>(files.keySet())) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(files.get(name).getBytes(StandardCharsets.UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "edges.csv",
                "g.gml",
                "g.graphml",
                "g.mtx",
                "g.npz",
                "g.zip",
                "g.tgz",
                "g.mat",
                "edges.parquet",
                "edges.npy",
                "nodes.csv",
                "features.csv",
                "features.json",
                "split.json"
            })
    void aDamagedFileGivesAGraphOrOneClearLine(String name) throws IOException {
        byte[] valid = valid(name);
        Path file = folder.resolve(name);
        GraphSource base = source("base.csv", "0,1\n1,2");
        GraphSource source = switch (name.substring(0, name.indexOf('.'))) {
            case "nodes" -> base.withNodes(file);
            case "features" -> base.withFeatures(file);
            case "split" -> base.withNodes(file("n.csv", NODES)).withSplit(file);
            default -> GraphSource.of(file.toString());
        };
        Files.write(file, valid);
        assertThat(source.load().graph().edgeCount()).isPositive();
        SplittableRandom random = Seeds.random(1, name);
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("gnaw.mutations", 150); round++) {
            Files.write(file, mutated(valid, random));
            try {
                assertThat(source.load().graph().nodeCount()).isPositive();
            } catch (InputException e) {
                assertThat(e.getMessage())
                        .hasLineCount(1)
                        .contains(folder.toString())
                        .doesNotContain("Exception");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private static byte[] valid(String name) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        switch (name) {
            case "g.npz" -> new GraphFile(new SocialGraph(8, 9, 4, 2, false).generate(1), null).writeTo(bytes);
            case "g.zip" -> bytes.write(zip(Map.of("edges.csv", "0,1\n1,2", "nodes.csv", NODES)));
            case "g.tgz" -> Files.copy(resource("tgz/graph.tgz"), bytes);
            case "g.mat" -> Files.copy(resource("mat/network.mat"), bytes);
            case "edges.parquet" -> Files.copy(resource("parquet/snappy/edges.parquet"), bytes);
            case "edges.npy" -> Npy.ints(at -> at % 5, 2, 4).writeTo(bytes);
            default ->
                bytes.write(Map.of(
                                "edges.csv",
                                "# title\nsource,target,weight\n0,1,1\n\"1\",2,0.5\n2,a,1\n",
                                "g.gml",
                                GML,
                                "g.graphml",
                                GRAPHML,
                                "g.mtx",
                                MTX,
                                "nodes.csv",
                                NODES,
                                "features.csv",
                                "node,feature,value\n0,1,1\n0,2,0.5\n1,0,2\n2,2,1\n",
                                "features.json",
                                "{\"0\": [1, 2], \"1\": [0], \"2\": []}",
                                "split.json",
                                "{\"train\": [0], \"val\": [1], \"test\": [2]}")
                        .get(name)
                        .getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    /** Overwrites a few bytes, or replaces a stretch with another from the same file, or cuts the file short. */
    private static byte[] mutated(byte[] valid, SplittableRandom random) {
        int at = random.nextInt(valid.length);
        int kind = random.nextInt(8);
        if (kind < 4) {
            byte[] changed = valid.clone();
            for (int count = 0; count <= kind; count++) {
                changed[random.nextInt(valid.length)] =
                        kind == 0 ? (byte) random.nextInt() : valid[random.nextInt(valid.length)];
            }
            return changed;
        }
        ByteArrayOutputStream spliced = new ByteArrayOutputStream();
        spliced.write(valid, 0, at);
        if (kind < 7) {
            int from = random.nextInt(valid.length);
            int resume = Math.min(valid.length, at + random.nextInt(8));
            spliced.write(valid, from, Math.min(valid.length - from, random.nextInt(8)));
            spliced.write(valid, resume, valid.length - resume);
        }
        return spliced.toByteArray();
    }
}
