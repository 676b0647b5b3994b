package dev.paddock.services.workspace;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.targets.TargetId;
import dev.paddock.services.db.Postgres;
import dev.paddock.services.db.PostgresAddress;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.DocumentFiles;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.io.TextFiles;
import dev.paddock.services.io.process.ProcessId;
import dev.paddock.services.targets.kubernetes.client.Kubeconfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One workspace folder and its settings. */
public record Workspace(Path folder, Settings settings) {
    private static final String SETTINGS = "settings.yaml";

    /** Makes the folder, and a settings file that explains itself, where they are missing. */
    public static Workspace open(@Nullable Path chosen, Map<String, String> environment) {
        Path folder = locate(chosen, environment);
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new BadInputException("The workspace " + folder + " is a file. Name a folder.");
        }

        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new BadInputException("Could not create the workspace " + folder + ": " + SafeFiles.reason(e)
                    + ". Choose another with --workspace.");
        }
        Path settings = folder.resolve(SETTINGS);
        if (!Files.exists(settings)) {
            new SettingsFile(settings).save(Map.of());
        }
        return new Workspace(folder, Settings.read(DocumentFiles.read(settings), settings.toString()));
    }

    /** @throws BadInputException if the address is not one */
    public Store openStore(Secrets secrets) {
        if (settings.database() != null) {
            return openShared(settings.database(), secrets);
        }
        if (!hasDatabase()) {
            // Under the lock, an empty file is not one that another command is just making.
            SafeFiles.locked(folder.resolve(".creation.lock"), () -> {
                requireNothingLost();
                Store.open(database(), InstantSource.system(), secrets).close();
            });
        }
        return Store.open(database(), InstantSource.system(), secrets);
    }

    /** A new database here would know nothing of the old one's servers and weights. */
    private void requireNothingLost() {
        List<String> traces = Stream.of(database(), folder.resolve(Home.ID_FILE))
                .filter(Files::exists)
                .map(Path::toString)
                .toList();
        if (!hasDatabase() && !traces.isEmpty()) {
            throw new BadInputException(database()
                    + (Files.exists(database())
                            ? " is empty, as after a failed copy or a full disk. "
                            : " is missing, though this folder has held a workspace. If that is a team's, set `database` in settings.yaml. ")
                    + "Restore a backup with `paddock workspace restore FILE`, or delete "
                    + String.join(" and ", traces) + " to begin a new workspace.");
        }
    }

    boolean hasDatabase() {
        return database().toFile().length() > 0;
    }

    Path computerFile() {
        return folder.resolve("computer");
    }

    /** A team's store, as this computer sees it. */
    public Store openShared(String address, Secrets secrets) {
        var database = new Postgres(PostgresAddress.parse(address), secrets, InstantSource.system());
        return Store.open(database, database.clock(), secrets, TargetId.LOCAL + "@" + computer());
    }

    /** The kubeconfig that this computer uses for every cluster, if the settings name one. */
    public Optional<Kubeconfig> kubeconfig() {
        return Optional.ofNullable(settings.kubeconfig()).map(listed -> Kubeconfig.of(listed, folder));
    }

    public Path database() {
        return folder.resolve("paddock.db");
    }

    /** @param chosen null for the default */
    public static Path locate(@Nullable Path chosen, Map<String, String> environment) {
        return (chosen == null ? defaultFolder(environment) : chosen)
                .toAbsolutePath()
                .normalize();
    }

    public SettingsFile settingsFile() {
        return new SettingsFile(folder.resolve(SETTINGS));
    }

    public Path diagnostics() {
        return folder.resolve("paddock.log");
    }

    /** The local target's files. The id in the name keeps them apart from anything Paddock did not create. */
    public Path localTarget(String workspaceId) {
        return folder.resolve("local-" + workspaceId);
    }

    /** Kept in a file, so that it outlasts a new host name and differs between two folders on one host. */
    private String computer() {
        Path file = computerFile();
        SafeFiles.locked(folder.resolve(".computer.lock"), () -> {
            if (!Files.exists(file)) {
                String host = ProcessId.current()
                        .host()
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("\\..*", "")
                        .replaceAll("[^a-z0-9-]", "-");
                SafeFiles.write(
                        file,
                        out -> out.write(host.substring(0, Math.min(host.length(), 20)) + "-"
                                + UUID.randomUUID().toString().substring(0, 4) + "\n"));
            }
        });
        return TextFiles.read(file, 100).strip();
    }

    private static Path defaultFolder(Map<String, String> environment) {
        Function<String, Optional<Path>> variable = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
        Path home = variable.apply("HOME").orElse(Path.of(System.getProperty("user.home")));
        Path data = System.getProperty("os.name").startsWith("Mac")
                ? home.resolve("Library/Application Support")
                : variable.apply("XDG_DATA_HOME").orElse(home.resolve(".local/share"));
        return variable.apply("PADDOCK_WORKSPACE").orElse(data.resolve("paddock"));
    }
}
