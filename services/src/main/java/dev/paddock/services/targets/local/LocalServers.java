package dev.paddock.services.targets.local;

import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.text.Arguments;
import dev.paddock.model.weights.Weights;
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

/** Model servers as processes on loopback, each on a free port. */
final class LocalServers extends LocalWorkloads implements Servers {

    private static final String HOST = "127.0.0.1";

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
    public Optional<Sizing> size(Definition server) {
        return Optional.empty();
    }

    @Override
    public Duration startTimeout(Weights prepared) {
        return startTimeout;
    }

    @Override
    public String manifest(Definition server) {
        return Arguments.join(launch(server, "$PORT").command()).replace("'$PORT'", "$PORT");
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
