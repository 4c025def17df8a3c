package dev.gnaw.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.PackageMatcher;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleLayeringTest {
    private static final JavaClasses GNAW = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.gnaw");

    @ParameterizedTest
    @CsvSource({"io, dev.gnaw.io..", "study, dev.gnaw.study..", "cli, dev.gnaw.cli.."})
    void aModuleHoldsItsOwnPackagesAndNoOthers(String module, String packages) {
        assertThat(GNAW)
                .allSatisfy(type -> assertThat(type.getSource()
                                .orElseThrow()
                                .getUri()
                                .toString()
                                .contains("/gnaw-" + module + "/"))
                        .as(type.getName())
                        .isEqualTo(PackageMatcher.of(packages).matches(type.getPackageName())));
    }

    @Test
    void eachModuleIsUsedOnlyByThoseAboveIt() {
        classes()
                .that()
                .resideInAPackage("dev.gnaw.io..")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAnyPackage("dev.gnaw.io..", "dev.gnaw.study..", "dev.gnaw.cli..")
                .check(GNAW);
        classes()
                .that()
                .resideInAPackage("dev.gnaw.study..")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAnyPackage("dev.gnaw.study..", "dev.gnaw.cli..")
                .check(GNAW);
        classes()
                .that()
                .resideInAPackage("dev.gnaw.cli..")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAPackage("dev.gnaw.cli..")
                .check(GNAW);
    }

    @Test
    void onlyTheCommandParsesArguments() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.gnaw.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(GNAW);
    }
}
