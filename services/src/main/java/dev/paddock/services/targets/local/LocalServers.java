package dev.paddock.services.targets.local;

import static java.util.stream.Collectors.joining;

import dev.paddock.services.inference.Address;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.DetachedProcess;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.targets.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Model servers as processes on loopback, each on a free port. */
final class LocalServers extends LocalWorkloads implements Servers {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+|\\$PORT");

    private final LocalWeights weights;
    private final List<LocalRuntime> runtimes;
    private final Duration startTimeout;
    private final Map<String, String> environment;

    LocalServers(
            Path folder,
            LocalWeights weights,
            List<LocalRuntime> runtimes,
            Duration startTimeout,
            Map<String, String> environment) {
        super(folder);
        this.environment = environment;
        this.startTimeout = startTimeout;
        this.weights = weights;
        this.runtimes = runtimes;
    }

    @Override
    public State observe(String name) {
        DetachedProcess process = process(name);
        return running(process)
                .map(running -> Json.readFile(portFile(process), Integer.class)
                        .filter(_ -> running)
                        .<State>map(port -> new Running(address(port), 1, 1, null))
                        .orElse(new Stopped(null)))
                .orElse(new Absent());
    }

    @Override
    public Demand demand(Definition server) {
        return new Demand(0, startTimeout);
    }

    @Override
    public String manifest(Definition server) {
        return launch(server, "$PORT").command().stream()
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }

    @Override
    public void start(Definition server) {
        DetachedProcess process = process(server.name());
        process.start(() -> {
            int port = freePort();
            Json.writeFile(portFile(process), port);
            return launch(server, String.valueOf(port));
        });
    }

    /** A server inherits this environment, and with it any key that it will ask for. */
    private Address address(int port) {
        String url = "http://" + LocalRuntime.HOST + ":" + port;
        return new Address(url, true, url, null, variable -> Optional.ofNullable(environment.get(variable)));
    }

    private Launch launch(Definition server, String port) {
        return runtimes.stream()
                .filter(runtime -> runtime.offer().name().equals(server.runtime()))
                .findFirst()
                .orElseThrow()
                .launch(server, weights.folder(server.weights().id()).files(), port);
    }

    private static Path portFile(DetachedProcess process) {
        return process.folder().resolve("port.json");
    }

    /** If another program takes it first, the server exits and the stage tries again with another. */
    private static int freePort() {
        try (var socket = new ServerSocket(0, 1, InetAddress.ofLiteral(LocalRuntime.HOST))) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException("Could not find a free port: " + SafeFiles.reason(e) + ".", e);
        }
    }
}
