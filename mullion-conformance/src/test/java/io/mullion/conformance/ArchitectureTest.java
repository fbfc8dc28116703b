package io.mullion.conformance;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the layers of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/io/mullion/conformance/"))
            .importPackages("io.mullion");

    /** From the bottom. A package may use its own layer and those below. */
    private static final List<String> CORE = List.of(
            "internal.util",
            "functions windows codec",
            "internal.aggregate",
            "aggregates assigners evictors process state time triggers",
            "internal.collections internal.codec",
            "internal.seam",
            "internal.checkpoint",
            "internal.user",
            "internal.contents",
            "internal.algorithm",
            "internal.general internal.aligned",
            "internal.plan internal.heap",
            "internal.flow");

    private static String[] packages(List<String> layers) {
        return layers.stream()
                .flatMap(layer -> Stream.of(layer.split(" ")))
                .map(name -> "io.mullion." + name)
                .toArray(String[]::new);
    }

    private static String[] with(String[] packages, String... more) {
        return Stream.concat(Stream.of(packages), Stream.of(more)).toArray(String[]::new);
    }

    @Test
    void itSeesEveryPublishedModule() {
        assertThat(ALL.getPackage("io.mullion").getSubpackages())
                .extracting(each -> each.getRelativeName())
                .containsExactlyInAnyOrder(
                        "aggregates",
                        "assigners",
                        "codec",
                        "evictors",
                        "functions",
                        "internal",
                        "process",
                        "state",
                        "time",
                        "triggers",
                        "windows",
                        "checkpoint",
                        "cli",
                        "flink",
                        "rocksdb",
                        "sketches",
                        "testkit");
        assertThat(packages(CORE))
                .containsAll(ALL.getPackage("io.mullion.internal").getSubpackages().stream()
                        .map(each -> each.getName())
                        .toList());
    }

    @Test
    void noPackagesFormACircle() {
        slices().matching("io.(**)").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void theCoreImportsOnlyDownwardsAndNoLibrary() {
        for (int layer = 1; layer <= CORE.size(); layer++) {
            classes()
                    .that()
                    .resideInAnyPackage(packages(CORE.subList(layer - 1, layer)))
                    .should()
                    .onlyDependOnClassesThat()
                    .resideInAnyPackage(with(packages(CORE.subList(0, layer)), "java..", "org.jspecify..", ""))
                    .check(ALL);
        }
        classes()
                .that()
                .resideInAPackage("io.mullion")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(with(packages(CORE), "io.mullion", "java..", "org.jspecify..", ""))
                .check(ALL);
    }

    @Test
    void noHostKnowsAnAlgorithm() {
        noClasses()
                .that()
                .resideInAnyPackage("io.mullion.internal.heap", "io.mullion.rocksdb..", "io.mullion.flink..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..internal.general", "..internal.aligned", "..internal.contents")
                .check(ALL);
    }

    @Test
    void theCommandUsesTheEngineAsAnyProgramWould() {
        noClasses()
                .that()
                .resideInAPackage("io.mullion.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.mullion.internal..")
                .check(ALL);
        noClasses()
                .that()
                .resideOutsideOfPackage("io.mullion.cli.kafka")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.kafka..")
                .check(ALL);
    }

    @Test
    void noPublicSignatureShowsAnInternalType() {
        var internal = resideInAnyPackage("io.mullion..internal..");
        List<JavaMember> members = ALL.stream()
                .filter(type ->
                        !internal.test(type) && !type.getPackageName().startsWith("io.mullion.cli") && isVisible(type))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                        || member.getModifiers().contains(JavaModifier.PROTECTED))
                .toList();
        assertThat(members)
                .hasSizeGreaterThan(500)
                .noneMatch(member -> member.getAllInvolvedRawTypes().stream().anyMatch(internal));
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }
}
