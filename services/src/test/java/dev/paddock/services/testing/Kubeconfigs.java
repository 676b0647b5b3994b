package dev.paddock.services.testing;

import dev.paddock.services.io.SafeFiles;
import java.nio.file.Path;

/** Kubeconfig files with one context. */
public final class Kubeconfigs {
    public static final String CONTEXT = "test";

    private Kubeconfigs() {}

    public static Path write(Path file, String server, String token) {
        SafeFiles.write(file, out -> out.write("""
                apiVersion: v1
                kind: Config
                current-context: test
                clusters: [{name: test, cluster: {server: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: test}}]
                users: [{name: test, user: {token: "%s"}}]
                """.formatted(server, token)));
        return file;
    }
}
