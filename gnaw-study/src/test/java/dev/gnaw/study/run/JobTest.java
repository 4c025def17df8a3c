package dev.gnaw.study.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.graph.Dataset;
import dev.gnaw.graph.SocialGraph;
import dev.gnaw.study.spec.Option;
import dev.gnaw.study.spec.Options;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class JobTest {
    private static final Dataset SMALL = Dataset.of("small", new SocialGraph(200, 500, 30, 3, false).generate(0));

    @Test
    void theFilledOptionsAndTheGraphGiveAnotherProcessTheSameDefaultSuite() throws IOException, ClassNotFoundException {
        Job job = Audits.job(Options.NONE.with(Option.GRAPH, "small.npz"), SMALL);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(job.options());
        }
        Options shipped = (Options) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(job.study().plans()).hasSizeGreaterThan(3);
        assertThat(Audits.job(shipped, SMALL))
                .usingRecursiveComparison()
                .comparingOnlyFields("options", "study")
                .isEqualTo(job);
    }
}
