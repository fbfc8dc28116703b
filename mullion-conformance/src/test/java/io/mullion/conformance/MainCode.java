package io.mullion.conformance;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.xml.sax.SAXException;

/** The project's main code, as {@link ArchitectureTest} sees it: compiled, as source, and who uses whom. */
final class MainCode {
    private static final Path ROOT = Path.of("..");
    private static final Pattern IMPORT = Pattern.compile("^import (?:static )?([\\w.]+);", Pattern.MULTILINE);

    /** The compiled classes of this module and of those that it depends on. */
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.mullion");

    /** The source files of all modules. */
    static final List<SourceFile> SOURCES = modulesWith("project[not(packaging = 'pom')]").stream()
            .flatMap(MainCode::sourcesOf)
            .toList();

    /** Imports count too, since the compiled classes show no inlined constant, cast or local variable. */
    static final List<Use> USES =
            Stream.concat(compiledUses(), imports()).distinct().toList();

    private MainCode() {}

    record SourceFile(String module, String className, String text) {}

    /** One class uses another. Both have their full names. */
    record Use(String user, String used) {}

    /** Returns the package of a class, a nested class or a member. */
    static String packageOf(String name) {
        return name.replaceFirst("\\.[A-Z].*|\\.package-info", "");
    }

    /** Returns the modules in whose POM an XPath finds something. */
    static List<String> modulesWith(String path) {
        return findInPom("pom.xml", "project/modules/module").stream()
                .filter(module -> !findInPom(module + "/pom.xml", path).isEmpty())
                .toList();
    }

    /** Returns the texts that an XPath finds in a POM. */
    static List<String> findInPom(String file, String path) {
        try {
            var pom = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(ROOT.resolve(file).toFile());
            List<String> texts = new ArrayList<>();
            XPathFactory.newInstance()
                    .newXPath()
                    .evaluateExpression(path, pom, XPathNodes.class)
                    .forEach(node -> texts.add(node.getTextContent()));
            return texts;
        } catch (IOException | ParserConfigurationException | SAXException | XPathExpressionException e) {
            throw new IllegalStateException("Cannot read " + file, e);
        }
    }

    private static Stream<SourceFile> sourcesOf(String module) {
        Path root = ROOT.resolve(module).resolve("src/main/java");
        List<SourceFile> sources = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.toList()) {
                String name = root.relativize(file).toString().replaceAll("[/\\\\]", ".");
                if (name.endsWith(".java") && !name.endsWith("-info.java")) {
                    sources.add(new SourceFile(module, name.replaceFirst("\\.java$", ""), Files.readString(file)));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sources.stream();
    }

    private static Stream<Use> compiledUses() {
        return CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream()
                        .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                        .filter(used -> !used.isPrimitive())
                        .map(JavaClass::getName)
                        .map(used -> new Use(type.getName(), used)));
    }

    private static Stream<Use> imports() {
        return SOURCES.stream()
                .flatMap(file ->
                        IMPORT.matcher(file.text()).results().map(match -> new Use(file.className(), match.group(1))));
    }
}
