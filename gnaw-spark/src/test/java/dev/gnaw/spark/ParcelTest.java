package dev.gnaw.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gnaw.audit.Attacks;
import dev.gnaw.audit.TrialResult;
import dev.gnaw.model.Victims;
import dev.gnaw.study.run.Job;
import dev.gnaw.study.spec.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A local master hands its tasks the driver's own objects, so what separate executors get is tested here. */
class ParcelTest {
    private static <T> T sent(T value) {
        return SerializationUtils.roundtrip(new Parcel<>(value)).content();
    }

    @Test
    void everyAttackAndVictimArrivesUnchanged() {
        assertThat(Attacks.CATALOGUE.names())
                .isNotEmpty()
                .allSatisfy(name ->
                        assertThat(sent(Attacks.CATALOGUE.parse(name))).isEqualTo(Attacks.CATALOGUE.parse(name)));
        assertThat(Victims.CATALOGUE.names())
                .isNotEmpty()
                .allSatisfy(name ->
                        assertThat(sent(Victims.CATALOGUE.parse(name))).isEqualTo(Victims.CATALOGUE.parse(name)));
    }

    @Test
    void aTrialNeedsNoneOfTheUsersFiles(@TempDir Path folder) throws IOException {
        UserFiles files = UserFiles.in(folder);
        Job job = Job.of(files.options().with(Option.ATTACK, "pfga"));
        Assignment here = new Assignment(job.study(), job.data());
        for (Path file : job.options().paths()) {
            Files.delete(file);
        }

        Assignment there = sent(here);
        TrialResult result = sent(there.run(0, 1)).result();

        assertThat(there.data().nodeIds()).containsExactlyElementsOf(job.data().nodeIds());
        assertThat(result.targets()).isNotEmpty();
        assertThat(result)
                .usingRecursiveComparison()
                .ignoringFields("timings")
                .isEqualTo(here.run(0, 1).result());
    }
}
