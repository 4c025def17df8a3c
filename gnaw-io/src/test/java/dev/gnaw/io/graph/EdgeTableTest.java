package dev.gnaw.io.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Dataset;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeTableTest extends Scratch {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,2\n2,3\n3,10",
                "tx,from_account,to_account,amount\n7,1,2,9.5\n8,2,3,1\n9,3,10,2",
                "source,target\n(id),(id)\n1,2\n2,3\n3,10",
                "source,target\r\n1,2\r\n\r\n2,3\r\n3,10\r\n,\r\n",
                "\ufeffFROM;TO\r1;2\r2;3\r3;10",
                "My \"best\" network, 2024\n\nfollower\tfollowed\n1\t2\n2\t3\n3\t10\n",
                "Export,\nRows:,3\n,\nsrc,dst\n1,2\n2,3\n3,10\nTotal,15",
                "# it's a \"graph\n% too\n  1   2\n2\t3\n#3 4\n3 10 \n",
                "\"a\", \"b\"\n\"1\", \"2\"\n\"2\", \"3\"\n\"3\", \"10\"\n",
                "Weight|Target|Source\n0,5|2|1\n1,5|3|2\n2|10|3",
                ",x,y\n0,1,2\n1,2,3\n2,3,10",
                "~id,~from,~to,~label\ne1,1,2,knows\ne2,2,3,knows\ne3,3,10,knows",
                ":START_ID(User),since:int,:END_ID(User),:TYPE\n1,7,2,K\n2,7,3,K\n3,7,10,K",
                "1 2 {'weight': 2, 'kind': 'a'}\n2 3 {}\n3 10 {}",
                "1.000000000000000000e+00 2.0e+00\n2.0 3.0\n3 1.0e+01",
                "u,v,\n1,2,\n2,1,\n2,2,\nu,v,\n2,3,\n10,3,"
            })
    void everySavingGivesTheSameGraph(String text) {
        Dataset read = source("edges.csv", text).load();
        assertThat(read.nodeIds()).containsExactly("1", "2", "3", "10");
        assertThat(edges(read)).isEqualTo("1-2 2-3 3-10");
    }

    @Test
    void idsStayAsTheyWereWritten() {
        assertThat(edges(source("e.csv", "from,to\n007,7\n#java,\"Smith, J\"\nNA,名前")
                        .load()))
                .isEqualTo("007-7 #java-Smith, J NA-名前");
        assertThat(edges(source("e.csv", "from,to\nZo\u00eb,a\nZoe\u0308,b").load()))
                .isEqualTo("Zoë-a Zoë-b");
        assertThat(edges(source("e.txt", "ann bob\nbob user\nuser ann\n").load()))
                .isEqualTo("ann-bob ann-user bob-user");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "node1,node2/node3,node4/node4,node5|node1-node2 node3-node4 node4-node5",
                "user3,user4/user1,user2/user2,user3|user3-user4 user3-user2 user1-user2",
                "start,end/end,x/x,start|start-end start-x end-x",
                "node1,node2/a,b/b,c|a-b b-c",
                "user,friend/a,b/b,c|a-b b-c"
            })
    void tellsAHeaderFromIdsThatLookLikeOne(String lines, String expected) {
        assertThat(edges(source("e.csv", lines.replace('/', '\n')).load())).isEqualTo(expected);
    }

    @Test
    void readsUtf16AndRefusesTextThatIsNotUnicode() throws IOException {
        Path file = Files.writeString(folder.resolve("e.txt"), "from\tto\nJosé\tZoë\n", StandardCharsets.UTF_16);
        assertThat(edges(GraphSource.of(file.toString()).load())).isEqualTo("José-Zoë");
        Files.writeString(file, "from\tto\nJosé\tZoë\n", StandardCharsets.ISO_8859_1);
        assertRefused(GraphSource.of(file.toString()), "UTF-8");
    }

    @Test
    void saysHowItReadWordsThatCouldMeanSomethingElse() {
        assertThat(source("e.txt", "ann bob\nbob NA\nNA ann\n").load().notes())
                .anyMatch(note -> note.contains("'ann bob' is an edge and not one id"))
                .anyMatch(note -> note.contains("Took 'NA' as a node's id"));
        assertThat(edges(source("e.txt", "source target\nAnn Lee\nBob Ray\n").load()))
                .isEqualTo("Ann-Lee Bob-Ray");
    }

    @Test
    void saysWhatWasMergedAndDropped() {
        assertThat(source("e.csv", "source,target,weight\n1,2,5\n2,1,5\n2,2,1\n2,3,1")
                        .load()
                        .notes())
                .anyMatch(note -> note.contains("'weight'"))
                .contains(
                        "Symmetrised the 4 edges listed, and merged 1 that repeat or mirror another.",
                        "Dropped 1 self-loop.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|empty",
                "source,target|no rows",
                "1,2/2,3/3/4,5|line 3",
                "1,2/2,3,4/3,4/4,5|line 2",
                "1,2,3/2,3/3,4/4,5|line 1",
                "1,2/2,/3,4|missing",
                "from,to/1,2/2,NA/3,4|line 3: an end of this edge is missing ('NA')",
                "from,to/a,b/b,NULL|line 3: an end of this edge is missing ('NULL')",
                "Ann Lee/Bob Ray/Cy Young/Ed Lee|line 1: 'Ann Lee' may be an edge, or one id",
                "name/Ann Lee/Bob Ray/Ann Ray|line 2: 'Ann Lee' may be an edge, or one id",
                "account id/ACC 1/ACC 2/ACC 3|one id with a space",
                "1,2/2,\"3/3,4|quote",
                "1.45647E+14,2/2,3|rounded",
                "from,to/1,#REF!/2,3/3,4/4,5|line 2: '#REF!' is no id",
                "0,1,1,0,0/1,0,0,1,1|--edge-columns",
                "id,label/1,a/2,b|--nodes",
                "who,whom/a,b/b,c/c,d/d,a|header or an edge"
            })
    void refusesWhatItCouldMisread(String lines, String cause) {
        assertRefused(source("e.csv", lines.replace('/', '\n')), "e.csv", cause);
    }

    @Test
    void readsNodesAndEdgesFromOneNeo4jExport() {
        Dataset read = source(
                        "all.csv", "_id,_labels,age,_start,_end,_type\n0,:A,1,,,\n1,:B,2,,,\n2,:A,3,,,\n,,,0,1,KNOWS\n")
                .load();
        assertThat(edges(read)).isEqualTo("0-1");
        assertThat(read.graph().labels()).containsExactly(0, 1, 0);
        assertThat(features(read)).containsExactly(1, 2, 3);
    }
}
