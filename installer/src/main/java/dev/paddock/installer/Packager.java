package dev.paddock.installer;

import static java.util.stream.Collectors.joining;

import dev.paddock.app.Main;
import dev.paddock.app.wiring.Diagnostics;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.workspace.sample.SampleWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** {@code SOURCES BUILD VERSION}: builds this system's packages into {@code target/packages} under the sources. */
public record Packager(Path sources, Path build, String version) {
    /** By hand, because jdeps misses what is loaded by name: the embedded runtime's vectors, charsets, screen readers. */
    private static final String MODULES =
            "java.desktop,java.instrument,java.management,java.naming,java.net.http,java.scripting,java.security.jgss,java.sql,jdk.charsets,jdk.httpserver,jdk.incubator.vector,jdk.management,jdk.net,jdk.unsupported,jdk.zipfs";

    /** The cache is used only with jars of the age that it was made with, and no package keeps ages. See linux/postinst. */
    private static final FileTime JAR_TIME = FileTime.from(Instant.ofEpochSecond(1_700_000_000));

    private static final List<String> OPTIONS = List.of(
            "--enable-native-access=ALL-UNNAMED",
            "-XX:+UseSerialGC",
            // With less inlining, the compiler is done with a load test's client seconds sooner.
            "-XX:InlineSmallCode=1000",
            // A start's loops are over before optimizing them could pay. Long work passes these counts in milliseconds.
            "-XX:Tier4CompileThreshold=150000",
            "-XX:Tier4BackEdgeThreshold=400000",
            "-Xms64m",
            "-XX:MaxNewSize=32m",
            "-XX:MinHeapFreeRatio=20",
            "-XX:MaxHeapFreeRatio=40",
            "-Xlog:disable");

    /**
     * Every start repeats the compilations of the rehearsal. These leave it only the quick ones, of methods that are called
     * often, and the optimizing compiler takes up a method once the real work has made it hot.
     */
    private static final List<String> REHEARSAL_OPTIONS = List.of(
            "-XX:TieredStopAtLevel=2",
            "-XX:Tier3InvocationThreshold=2000",
            "-XX:Tier3MinInvocationThreshold=1000",
            "-XX:Tier3CompileThreshold=15000");

    public static void main(String[] args) throws IOException {
        Diagnostics.install();
        Thread.setDefaultUncaughtExceptionHandler(null);
        new Packager(Path.of(args[0]), Path.of(args[1]), args[2]).run();
    }

    private void run() throws IOException {
        Stream.of(work(), packages()).forEach(SafeFiles::deleteTree);
        Files.createDirectories(packages());
        Path input = Files.createDirectories(work().resolve("input"));
        for (Path jar : Stream.concat(
                        Tools.list(build.resolve("lib")).stream(),
                        Stream.of(build.resolve("paddock-installer-" + version + ".jar")))
                .toList()) {
            Files.copy(jar, input.resolve(jar.getFileName()));
        }
        Notices.write(input.resolve("THIRD-PARTY.txt"), build.resolve("THIRD-PARTY.txt"), Tools.list(input));
        Files.copy(licence(), input.resolve("LICENSE"));
        // Jobs and servers are started with the runtime's own java, so its commands stay.
        Tools.run(
                Tools.jdk("jlink"),
                "--add-modules",
                MODULES,
                "--no-header-files",
                "--no-man-pages",
                "--strip-java-debug-attributes",
                "--output",
                work().resolve("runtime"));
        String system = System.getProperty("os.name");
        if (system.equals("Linux")) {
            linux();
        } else if (system.startsWith("Mac")) {
            // macOS refuses a version that begins with 0.
            jpackage(
                    "dmg",
                    packages(),
                    application(sources.resolve("icons/paddock.icns")),
                    "--app-version",
                    version.replaceFirst("^0\\.", "1."),
                    "--mac-package-identifier",
                    "dev.paddock");
        } else {
            jpackage(
                    "msi",
                    packages(),
                    application(sources.resolve("icons/paddock.ico")),
                    "--app-version",
                    version,
                    "--win-menu",
                    "--win-console");
        }
        Tools.list(packages()).forEach(IO::println);
    }

    private void linux() throws IOException {
        Path icon = sources.resolve("../styles/src/main/resources/dev/paddock/styles/paddock.png");
        jpackage("app-image", work(), application(icon), "--app-version", version);
        Path image = work().resolve("paddock");
        // jpackage takes only these two folders into the .deb.
        for (String place : List.of("bin/paddock", "bin/paddock-link", "lib/compiler.sh", "lib/paddock.desktop")) {
            Path file = image.resolve(place);
            Files.copy(
                    sources.resolve("linux/" + file.getFileName()),
                    file,
                    StandardCopyOption.COPY_ATTRIBUTES,
                    StandardCopyOption.REPLACE_EXISTING);
        }
        unpackLibraries(image.resolve("lib/app"));
        rehearse(image);
        Tools.run(
                ProcessBuilder.Redirect.to(image.resolve("lib/completion.bash").toFile()),
                image.resolve("bin/paddock"),
                "completion");
        Tools.run(
                "tar",
                "--create",
                "--gzip",
                "--owner=0",
                "--group=0",
                "--file",
                packages().resolve("paddock-" + version + "-linux-" + System.getProperty("os.arch") + ".tar.gz"),
                "--directory",
                work(),
                "paddock");
        jpackage(
                "deb",
                packages(),
                "--app-image",
                image,
                "--app-version",
                version,
                "--license-file",
                licence(),
                "--resource-dir",
                sources.resolve("linux/deb"),
                "--linux-package-deps",
                "libgtk-3-0",
                "--linux-app-category",
                "devel");
    }

    /** SQLite and JavaFX would otherwise unpack and compare their native code at every start. */
    private static void unpackLibraries(Path app) throws IOException {
        String wanted = "lib\\w+\\.so|org/sqlite/native/Linux/"
                + System.getProperty("os.arch").replace("amd64", "x86_64") + "/.*\\.so";
        for (Path path : Tools.list(app).stream()
                .filter(file -> file.toString().matches(".*/(javafx-graphics|sqlite-jdbc)[^/]*\\.jar"))
                .toList()) {
            try (var jar = new ZipFile(path.toFile())) {
                for (ZipEntry entry : jar.stream()
                        .filter(each -> each.getName().matches(wanted))
                        .toList()) {
                    Files.copy(
                            jar.getInputStream(entry),
                            app.resolve(Path.of(entry.getName()).getFileName()));
                }
            }
        }
    }

    /** Makes the cache of classes anew, and the options and the class path with which linux/paddock uses it. */
    private void rehearse(Path image) throws IOException {
        Path app = image.resolve("lib/app");
        Files.write(
                app.resolve("options"),
                Stream.concat(OPTIONS.stream(), Stream.of("-XX:TrimNativeHeapInterval=10000"))
                        .toList());
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        jars(app).stream()
                                .map(jar -> String.valueOf(jar.getFileName()))
                                .collect(joining(" ")));
        new JarOutputStream(Files.newOutputStream(app.resolve("paddock.jar")), manifest).close();
        for (Path jar : jars(app)) {
            Files.setLastModifiedTime(jar, JAR_TIME);
        }
        Path sample = work().resolve("sample");
        SampleWorkspace.fill(sample, 500, InstantSource.system(), _ -> {});
        Tools.run(
                ProcessBuilder.Redirect.DISCARD,
                image.resolve("lib/runtime/bin/java"),
                OPTIONS,
                REHEARSAL_OPTIONS,
                "-XX:AOTCacheOutput=" + app.resolve("paddock.aot"),
                "-Dglass.platform=Headless",
                "-Dprism.order=sw",
                "-cp",
                app.resolve("paddock.jar"),
                Rehearsal.class.getName(),
                sample);
    }

    private static List<Path> jars(Path app) throws IOException {
        return Tools.list(app).stream()
                .filter(file -> file.toString().endsWith(".jar"))
                .toList();
    }

    private List<Object> application(Path icon) {
        return Stream.concat(
                        Stream.<Object>of(
                                "--input",
                                work().resolve("input"),
                                "--main-jar",
                                "paddock-app-" + version + ".jar",
                                "--main-class",
                                Main.class.getName(),
                                "--runtime-image",
                                work().resolve("runtime"),
                                "--icon",
                                icon),
                        OPTIONS.stream().flatMap(option -> Stream.of("--java-options", option)))
                .toList();
    }

    private static void jpackage(String type, Path destination, Object... more) throws IOException {
        Tools.run(Stream.concat(
                        Stream.of(
                                Tools.jdk("jpackage"),
                                "--type",
                                type,
                                "--dest",
                                destination,
                                "--name",
                                "paddock",
                                "--vendor",
                                "Paddock",
                                "--description",
                                "A console for deploying and measuring language models"),
                        Stream.of(more))
                .toArray());
    }

    private Path licence() {
        return sources.resolve("../LICENSE");
    }

    private Path work() {
        return build.resolve("packaging");
    }

    private Path packages() {
        return sources.resolve("target/packages");
    }
}
