package dev.paddock.services.targets.local;

import static java.util.stream.Collectors.joining;

import dev.paddock.services.inference.Address;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.process.DetachedProcess;
import dev.paddock.services.io.process.Launch;
import dev.paddock.services.runtime.LocalPrograms;
import dev.paddock.services.runtime.Runtimes;
import dev.paddock.services.targets.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** Model servers as processes on loopback, each on a free port. */
final class LocalServers extends LocalWorkloads implements Servers {

    private static final String HOST = "127.0.0.1";

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+|\\$PORT");

    private final LocalWeights weights;
    private final LocalPrograms programs;
    private final Duration startTimeout;

    LocalServers(Path folder, LocalWeights weights, LocalPrograms programs, Duration startTimeout) {
        super(folder);

        this.startTimeout = startTimeout;
        this.weights = weights;
        this.programs = programs;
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
        String url = "http://" + HOST + ":" + port;
        return new Address(
                url,
                true,
                url,
                null,
                variable -> Optional.ofNullable(programs.environment().get(variable)));
    }

    private Launch launch(Definition server, String port) {
        return Runtimes.named(server.runtime(), Runtimes.LOCAL)
                .orElseThrow()
                .launch(
                        server.options(
                                weights.folder(server.weights().id()).files().toString(), HOST, port),
                        programs);
    }

    private static Path portFile(DetachedProcess process) {
        return process.folder().resolve("port.json");
    }

    /** If another program takes it first, the server exits and the stage tries again with another. */
    private static int freePort() {
        try (var socket = new ServerSocket(0, 1, InetAddress.ofLiteral(HOST))) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException("Could not find a free port: " + SafeFiles.reason(e) + ".", e);
        }
    }
}
