package dev.gnaw.study;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StudyLayeringTest {
    private static final String[] LAYERS = {
        "dev.gnaw.study.spec",
        "dev.gnaw.study.summary",
        "dev.gnaw.study.run",
        "dev.gnaw.study.store",
        "dev.gnaw.study.paper",
        "dev.gnaw.study.report..",
        "dev.gnaw.study",
        "dev.gnaw.study.harden"
    };

    private static final JavaClasses STUDY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.gnaw.study");

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(LAYERS).check(STUDY);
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
                    .check(STUDY);
        }
    }
}
