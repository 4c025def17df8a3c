package dev.gnaw.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gnaw.InputException;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class CatalogueTest {
    public enum Cut {
        THIN,
        VERY_THICK
    }

    public record Oven(
            @Setting("heat") double heat,
            @Setting(value = "minutes", absent = "never") OptionalInt stopAfter) {}

    public record Loaf(
            @Setting("slices") int slices,
            @Setting("cut") Cut cut,
            @Setting("seeded") boolean seeded,
            Oven oven) {
        public Loaf {
            Settings.requireBetween("slices", slices, 1, 20);
        }
    }

    private static final Loaf PLAIN = new Loaf(8, Cut.THIN, false, new Oven(0.0005, OptionalInt.empty()));
    private static final Catalogue<Loaf> BREADS = Catalogue.<Loaf>of("bread").with("loaf", PLAIN, "A loaf");

    @Test
    void aBareNameGivesTheDefaults() {
        assertThat(BREADS.parse(" LOAF ")).isEqualTo(PLAIN);
    }

    @Test
    void settingsReachNestedRecordsHoweverTheyAreTyped() {
        assertThat(BREADS.parse("loaf:Cut=very_thick: stop_after = 30:heat=1e-2:seeded=TRUE"))
                .isEqualTo(new Loaf(8, Cut.VERY_THICK, true, new Oven(0.01, OptionalInt.of(30))));
    }

    @Test
    void spellingNamesEverySettingAndReadsBack() {
        assertThat(BREADS.spell(PLAIN)).isEqualTo("loaf:slices=8:cut=thin:seeded=false:heat=0.0005:stop-after=never");
        new SplittableRandom(5).doubles(100).forEach(heat -> {
            Loaf loaf = Settings.with(PLAIN, "heat", heat * heat * heat);
            assertThat(BREADS.parse(BREADS.spell(loaf))).isEqualTo(loaf);
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "laof | did you mean 'loaf'?",
                "loaf:slice=3 | did you mean 'slices'?",
                "loaf:slices | name=value",
                "loaf: | name=value",
                "loaf:slices=2:slices=3 | set twice",
                "loaf:slices=2.5 | a whole number",
                "loaf:slices=1e99 | a whole number",
                "loaf:slices=0 | from 1 to 20, not 0",
                "loaf:heat=NaN | must be a number",
                "loaf:stop-after=soon | or never",
                "loaf:cut=wide | one of thin, very-thick"
            })
    void mistakesAreNamed(String text, String message) {
        assertThatThrownBy(() -> BREADS.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
