package dev.paddock.services.targets;

import java.util.List;
import java.util.Map;

/** The arguments that a runtime gets on every target. They are few, because a server exits on one it has dropped. */
public final class ServerArguments {
    /** Keeps vLLM from calling out, and its output from waiting in a buffer. */
    public static final Map<String, String> VLLM_ENVIRONMENT =
            Map.of("VLLM_NO_USAGE_STATS", "1", "DO_NOT_TRACK", "1", "HF_HUB_OFFLINE", "1", "PYTHONUNBUFFERED", "1");

    private ServerArguments() {}

    public static List<String> vllm(Servers.Definition server, String folder, String host, String port) {
        return List.of(
                "serve",
                folder,
                "--served-model-name",
                server.name(),
                "--host",
                host,
                "--port",
                port,
                "--max-model-len",
                String.valueOf(server.params().contextTokens()),
                "--generation-config",
                "vllm");
    }

    public static List<String> llamaServer(Servers.Definition server, String folder, String host, String port) {
        // It refuses more candidates than it has slots, and divides its context among the slots.
        int slots = server.params().bestOf();
        return List.of(
                "--model",
                folder + "/" + server.weights().plan().files().getFirst().path(),
                "--alias",
                server.name(),
                "--host",
                host,
                "--port",
                port,
                "--metrics",
                "--parallel",
                String.valueOf(slots),
                "--ctx-size",
                String.valueOf(slots * (server.params().contextTokens() + 1L)));
    }
}
