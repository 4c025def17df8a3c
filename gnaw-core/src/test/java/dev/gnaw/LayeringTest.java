package dev.gnaw;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gnaw.model.Model;
import dev.gnaw.model.Trainer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final String[] LAYERS = {
        "dev.gnaw",
        "dev.gnaw.settings..",
        "dev.gnaw.math..",
        "dev.gnaw.autodiff..",
        "dev.gnaw.graph..",
        "dev.gnaw.model..",
        "dev.gnaw.attack..",
        "dev.gnaw.audit.."
    };

    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.gnaw");

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(LAYERS).check(CORE);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        for (int cut = 1; cut < LAYERS.length; cut++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(Arrays.copyOf(LAYERS, cut))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(LAYERS[cut])
                    .check(CORE);
        }
    }

    @Test
    void readsNoFile() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.nio.file..")
                .check(CORE);
    }

    @Test
    void anAttackAsksAModelForACapabilityAndNeverForItsClass() {
        assertThat(CORE.stream()
                        .filter(type -> type.getPackageName().startsWith("dev.gnaw.attack"))
                        .flatMap(type -> type.getInstanceofChecks().stream()))
                .noneMatch(check -> check.getRawType().isAssignableTo(Model.class)
                        || check.getRawType().isAssignableTo(Trainer.class));
    }
}
