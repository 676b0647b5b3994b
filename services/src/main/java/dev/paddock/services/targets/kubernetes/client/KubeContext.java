package dev.paddock.services.targets.kubernetes.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.ProxyServer;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** One context of a kubeconfig, with its cluster and its user. */
record KubeContext(String name, Entry context, Entry cluster, Entry user) {
    private static final Set<String> CONTEXT_FIELDS = Set.of("cluster", "user", "namespace", "extensions");
    private static final Set<String> CLUSTER_FIELDS = Set.of(
            "server",
            "tls-server-name",
            "insecure-skip-tls-verify",
            "certificate-authority",
            "certificate-authority-data",
            "proxy-url",
            "disable-compression",
            "extensions");
    private static final Set<String> USER_FIELDS = Set.of(
            "client-certificate",
            "client-certificate-data",
            "client-key",
            "client-key-data",
            "token",
            "tokenFile",
            "as",
            "as-uid",
            "as-groups",
            "as-user-extra",
            "username",
            "password",
            "auth-provider",
            "exec",
            "extensions");
    private static final Set<String> EXEC_FIELDS =
            Set.of("apiVersion", "command", "args", "env", "installHint", "provideClusterInfo", "interactiveMode");

    /** @param file the kubeconfig that holds it, beside which its relative paths begin */
    record Entry(Path file, JsonNode fields) {
        Optional<String> text(String field) {
            return Optional.ofNullable(fields.path(field).textValue()).filter(text -> !text.isBlank());
        }

        Optional<Path> path(String field) {
            return text(field).map(file::resolveSibling);
        }

        /** Its fields hold credentials. */
        @Override
        public String toString() {
            return file.toString();
        }
    }

    List<Path> files() {
        return List.of(context.file(), cluster.file(), user.file());
    }

    HttpUrl server() {
        return HttpUrl.get(address());
    }

    /** The headers by which requests act as someone else. */
    List<Map.Entry<String, String>> impersonation() {
        var headers = new ArrayList<Map.Entry<String, String>>();
        user.text("as").ifPresent(who -> headers.add(Map.entry("Impersonate-User", who)));
        user.text("as-uid").ifPresent(uid -> headers.add(Map.entry("Impersonate-Uid", uid)));
        user.fields().path("as-groups").forEach(group -> headers.add(Map.entry("Impersonate-Group", group.asText())));
        user.fields()
                .path("as-user-extra")
                .forEachEntry((key, values) -> values.forEach(value -> headers.add(Map.entry(
                        "Impersonate-Extra-" + URLEncoder.encode(key, UTF_8).replace("+", "%20"), value.asText()))));
        return headers;
    }

    /** What it asks for that Paddock cannot honour, to follow its name. */
    Optional<String> unsupported() {
        JsonNode exec = user.fields().path("exec");
        Optional<String> unknown = Stream.of(
                        unknown(context.fields(), CONTEXT_FIELDS),
                        unknown(cluster.fields(), CLUSTER_FIELDS),
                        unknown(user.fields(), USER_FIELDS),
                        unknown(exec, EXEC_FIELDS).map(field -> "exec." + field))
                .flatMap(Function.identity())
                .findFirst();
        String provider = user.fields().at("/auth-provider/name").asText("oidc");
        String why = null;
        if (unknown.isPresent()) {
            why = "has the field " + unknown.get() + ", which Paddock does not know and will not ignore; remove it";
        } else if (HttpUrl.parse(address()) == null) {
            why = "has a server that is not an http or https address";
        } else if (cluster.fields().path("insecure-skip-tls-verify").asBoolean()
                && Stream.of("certificate-authority", "certificate-authority-data")
                        .anyMatch(field -> cluster.text(field).isPresent())) {
            why =
                    "has both a certificate-authority and insecure-skip-tls-verify, which would leave it unused; keep one";
        } else if (!provider.equals("oidc")) {
            why = "has the auth-provider " + provider
                    + ", which kubectl has dropped too; use that cloud's sign-in helper";
        } else if (exec.isObject() && user.fields().has("auth-provider")) {
            why = "has both exec and auth-provider; keep one";
        } else if (exec.path("interactiveMode").asText().equals("Always")) {
            why = "has exec.interactiveMode Always, and Paddock has no terminal to lend; set it to IfAvailable";
        } else if (!impersonation().isEmpty() && user.text("as").isEmpty()) {
            why = "has as-groups, as-uid or as-user-extra without as; name the user there";
        } else if (impersonation().stream()
                .anyMatch(header -> !header.getValue().matches("[ -~]*"))) {
            why = "has a name in as or as-groups that is not ASCII, which Paddock cannot send";
        }
        return Optional.ofNullable(why).or(this::unsupportedProxy);
    }

    private Optional<String> unsupportedProxy() {
        try {
            var _ = proxy();
            return Optional.empty();
        } catch (BadInputException e) {
            return Optional.of(
                    "cannot be followed: " + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
    }

    Optional<ProxyServer> proxy() {
        return cluster.text("proxy-url").map(address -> new ProxyServer(address, "its proxy-url"));
    }

    private String address() {
        String server = cluster.text("server").orElseThrow().strip();
        return server.contains("://") ? server : "https://" + server;
    }

    private static Stream<String> unknown(JsonNode fields, Set<String> known) {
        return fields.propertyStream()
                .filter(field -> !field.getValue().isNull() && !known.contains(field.getKey()))
                .map(Map.Entry::getKey);
    }
}
