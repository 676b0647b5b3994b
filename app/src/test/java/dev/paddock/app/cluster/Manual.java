package dev.paddock.app.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.Main;
import dev.paddock.services.io.process.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs the commands of a page of the manual as they are written, in a folder that looks like a checkout. */
final class Manual {
    private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");

    private final Path checkout;
    private final List<String> blocks;
    private final Map<String, String> examples = new LinkedHashMap<>();
    private final Map<String, String> environment;

    Manual(String page, String heading, Path folder, Map<String, String> variables) throws IOException {
        String section = Files.readString(Path.of("../docs", page))
                .split("\n## " + heading + "\n", 2)[1]
                .split("\n## ", 2)[0];
        blocks = BLOCK.matcher(section).results().map(found -> found.group(1)).toList();
        checkout = Files.createTempDirectory(folder, "checkout");
        Files.createDirectories(checkout.resolve("installer/engine"));
        Files.copy(Path.of("../installer/rbac.yaml"), checkout.resolve("installer/rbac.yaml"));
        Launch launch = Launch.java(
                List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"),
                Main.class,
                List.of(),
                variables);
        Path paddock = Files.writeString(
                checkout.resolve("paddock"),
                launch.command().stream().collect(Collectors.joining("' '", "#!/bin/sh\nexec '", "' \"$@\"\n")));
        assertThat(paddock.toFile().setExecutable(true)).isTrue();
        environment = new HashMap<>(launch.environment());
        environment.put("PATH", System.getenv("PATH"));
        environment.put("HOME", checkout.toString());
    }

    /** What a reader puts in place of one of the page's examples. */
    Manual with(String example, String own) {
        assertThat(String.join("", blocks)).contains(example);
        examples.put(example, own);
        return this;
    }

    Path file(String name) {
        return checkout.resolve(name);
    }

    int blocks() {
        return blocks.size();
    }

    /** @return the output of the section's block with that index, whose commands must all succeed */
    String run(int block, Path kubeconfig) throws IOException, InterruptedException {
        String script = blocks.get(block);
        for (var example : examples.entrySet()) {
            script = script.replace(example.getKey(), example.getValue());
        }
        var builder = new ProcessBuilder("sh", "-ec", script)
                .directory(checkout.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment().put("KUBECONFIG", kubeconfig.toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s%n%s", script, output).isZero();
        return output;
    }
}
