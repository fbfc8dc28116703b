package io.mullion.conformance;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static io.mullion.conformance.MainCode.CLASSES;
import static io.mullion.conformance.MainCode.SOURCES;
import static io.mullion.conformance.MainCode.USES;
import static io.mullion.conformance.MainCode.findInPom;
import static io.mullion.conformance.MainCode.packageOf;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import io.mullion.conformance.MainCode.SourceFile;
import io.mullion.conformance.MainCode.Use;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Host;
import io.mullion.internal.seam.HostFactory;
import io.mullion.internal.seam.JobHost;
import io.mullion.internal.seam.KeyDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the layers of docs/internals/architecture.md. */
class ArchitectureTest {
    /** From the bottom. A package may use its own layer and those below. */
    private static final List<List<String>> CORE = List.of(
            packages("internal.util"),
            packages("functions windows codec"),
            packages("internal.aggregate"),
            packages("aggregates assigners evictors process state time triggers"),
            packages("internal.codec"),
            packages("internal.collections"),
            packages("internal.seam"),
            packages("internal.checkpoint"),
            packages("internal.user"),
            packages("internal.contents"),
            packages("internal.algorithm"),
            packages("internal.general internal.aligned internal.trailing"),
            packages("internal.plan internal.heap"),
            packages("internal.flow"),
            packages("internal.restore"),
            List.of("io.mullion"));

    private static final Predicate<String> ALGORITHMS =
            under(packages("internal.general internal.aligned internal.trailing internal.algorithm internal.contents"));
    private static final Predicate<String> HOSTS = under(packages("internal.heap rocksdb flink conformance.rereading"));
    private static final Predicate<String> COMMAND = under(packages("cli table"));
    private static final Predicate<String> INTERNAL = name -> name.matches("io\\.mullion\\.(.*\\.)?internal\\..*");

    private static List<String> packages(String names) {
        return Stream.of(names.split(" ")).map(name -> "io.mullion." + name).toList();
    }

    /** Accepts the names of classes in these packages, and in those below them. */
    private static Predicate<String> under(List<String> packages) {
        return name -> packages.stream().anyMatch(each -> name.startsWith(each + "."));
    }

    /** Accepts the names of classes in just these packages. */
    private static Predicate<String> in(List<String> packages) {
        return name -> packages.contains(packageOf(name));
    }

    private static void assertNoUse(Predicate<String> users, Predicate<String> used) {
        List<Use> uses = USES.stream().filter(use -> users.test(use.user())).toList();
        assertThat(uses).as("the rule applies to some class").isNotEmpty();
        assertThat(uses.stream().filter(use -> used.test(use.used()))).isEmpty();
    }

    private static List<String> classesOf(String module) {
        return SOURCES.stream()
                .filter(file -> file.module().equals(module))
                .map(SourceFile::className)
                .toList();
    }

    private static List<String> subtypesOf(Class<?>... types) {
        return Stream.of(types)
                .flatMap(type -> CLASSES.get(type).getAllSubclasses().stream())
                .filter(type -> !type.isInterface())
                .map(JavaClass::getName)
                .toList();
    }

    /** Those two are programs that nothing depends on. Only their sources are seen. */
    @Test
    void itSeesEveryClassButThoseOfTheExamplesAndBenchmarks() {
        assertThat(SOURCES.stream()
                        .filter(file -> !CLASSES.contain(file.className()))
                        .map(SourceFile::module)
                        .distinct())
                .containsExactlyInAnyOrder("mullion-examples", "mullion-bench");
    }

    @Test
    void noPackagesFormACircle() {
        slices().matching("io.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void everyPackageOfTheCoreHasOneLayer() {
        assertThat(classesOf("mullion-core").stream().map(MainCode::packageOf).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        CORE.stream().flatMap(List::stream).toList());
    }

    @Test
    void theCoreImportsOnlyDownwardsAndNoLibrary() {
        // JSpecify has only annotations, which need not be there at run time.
        Predicate<String> allowed = under(List.of("java", "org.jspecify.annotations"));
        for (List<String> layer : CORE) {
            allowed = allowed.or(in(layer));
            assertNoUse(in(layer), allowed.negate());
        }
    }

    @Test
    void theBillOfMaterialsListsExactlyThePublishedLibraries() {
        assertThat(MainCode.findInPom("mullion-bom/pom.xml", "project/dependencyManagement//artifactId"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        MainCode.modulesWith("project/properties[library.skip = 'false']"));
    }

    @Test
    void everyClassThatTheArchitecturePageNamesExists() throws IOException {
        String page = Files.readString(Path.of("../docs/internals/architecture.md"));
        Set<String> known = new HashSet<>(Set.of("HashMap", "MultiGet"));
        for (String module : MainCode.modulesWith("project[not(packaging = 'pom')]")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src"))) {
                files.forEach(file -> known.add(file.getFileName().toString().replace(".java", "")));
            }
        }

        assertThat(Pattern.compile("`([A-Z][a-z]\\w*)(\\.\\w+)?`")
                        .matcher(page.substring(0, page.indexOf("## If you know Flink's source")))
                        .results()
                        .map(name -> name.group(1)))
                .isNotEmpty()
                .isSubsetOf(known);
    }

    @Test
    void theCoreDeclaresNoLibraryForRunTime() {
        String forRunTime = "project/dependencies/dependency[not(scope='test' or scope='provided')]/artifactId";
        assertThat(findInPom("pom.xml", forRunTime)).isEmpty();
        assertThat(findInPom("mullion-core/pom.xml", forRunTime)).isEmpty();
    }

    @Test
    void noHostKnowsAnAlgorithm() {
        assertThat(subtypesOf(Host.class, JobHost.class)).isNotEmpty().allMatch(HOSTS);
        assertNoUse(HOSTS, ALGORITHMS);
    }

    @Test
    void noAlgorithmKnowsAHost() {
        assertThat(subtypesOf(Algorithm.class)).isNotEmpty().allMatch(ALGORITHMS);
        Set<Class<?>> hostsSideOfTheSeam = Set.of(Host.class, JobHost.class, HostFactory.class, KeyDriver.class);
        assertNoUse(
                ALGORITHMS,
                HOSTS.or(name -> CLASSES.contain(name)
                        && hostsSideOfTheSeam.stream().anyMatch(CLASSES.get(name)::isAssignableTo)));
    }

    @Test
    void theCommandUsesTheLibrariesAsAnyProgramWould() {
        assertThat(classesOf("mullion-cli"))
                .as("no class shares a library's package")
                .allMatch(COMMAND);
        assertNoUse(COMMAND, INTERNAL);
    }

    @Test
    void onlyItsOwnModuleAndTheExamplesUseKafka() {
        assertNoUse(in(packages("kafka examples")).negate(), under(List.of("org.apache.kafka")));
    }

    @Test
    void onlyTheListsOfFormatsKnowAFormat() {
        for (String format : List.of("table.csv", "table.json", "table.log")) {
            Predicate<String> inside = in(packages(format));
            Predicate<String> lists = name -> name.endsWith(".TextFormats");
            assertNoUse(inside.or(lists).negate(), inside);
        }
        Predicate<String> parquet = in(packages("table.parquet"));
        Predicate<String> users = name -> name.endsWith(".TypedFormats") || name.endsWith(".ParquetLayout");
        assertNoUse(parquet.or(users).negate(), parquet);
    }

    @Test
    void noPublicSignatureShowsAnInternalType() {
        Predicate<String> noApi = INTERNAL.or(COMMAND).or(under(packages("conformance")));
        List<Use> shown = CLASSES.stream()
                .filter(type -> !noApi.test(type.getName()) && isVisible(type))
                .flatMap(type -> typesShownBy(type).map(each -> new Use(type.getName(), each.getName())))
                .distinct()
                .toList();
        assertThat(shown).hasSizeGreaterThan(500);
        assertThat(shown.stream().filter(use -> INTERNAL.test(use.used()))).isEmpty();
    }

    /** A class shows its type parameters, all its supertypes, and the members that it has or inherits. */
    private static Stream<JavaClass> typesShownBy(JavaClass type) {
        List<JavaType> shown = new ArrayList<>(type.getTypeParameters());
        type.getAnnotations().stream().map(JavaAnnotation::getRawType).forEach(shown::add);
        for (JavaClass each : type.getAllClassesSelfIsAssignableTo()) {
            each.getSuperclass().ifPresent(shown::add);
            shown.addAll(each.getInterfaces());
        }
        for (JavaMember member : type.getAllMembers()) {
            if (isOpenToUsers(member)) {
                shown.addAll(member.getAllInvolvedRawTypes());
                member.getAnnotations().stream().map(JavaAnnotation::getRawType).forEach(shown::add);
                if (member instanceof JavaCodeUnit code) {
                    shown.addAll(code.getExceptionTypes());
                }
            }
        }
        return shown.stream().flatMap(each -> each.getAllInvolvedRawTypes().stream());
    }

    private static boolean isVisible(JavaClass type) {
        return isOpenToUsers(type)
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }

    private static boolean isOpenToUsers(HasModifiers declared) {
        return declared.getModifiers().contains(JavaModifier.PUBLIC)
                || declared.getModifiers().contains(JavaModifier.PROTECTED);
    }

    /** A nested class is known by its outer one, so its own name may repeat. */
    @Test
    void noTopLevelClassNameStandsTwice() {
        Stream<String> compiled = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("-info"))
                .map(JavaClass::getName);
        var bySimpleName = Stream.concat(compiled, SOURCES.stream().map(SourceFile::className))
                .distinct()
                .collect(groupingBy(name -> name.substring(name.lastIndexOf('.') + 1)));
        assertThat(bySimpleName.values().stream().filter(names -> names.size() > 1))
                .isEmpty();
    }
}
