package dev.paddock.services.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.StressPlan;
import dev.paddock.services.inference.ForeignServer;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import okio.BufferedSource;
import okio.Okio;
import org.slf4j.LoggerFactory;

/**
 * Java loads and compiles the client as it first runs, which would be timed as the server's latency. So the client is
 * first run against a server of its own on loopback, for longer the larger the round to come.
 */
final class ClientWarmUp {
    private static final int LEAST_REQUESTS = 40;

    /** Java's optimizing compiler takes up a method after about 15,000 calls. */
    private static final int MOST_REQUESTS = 30_000;

    private static final int PER_REQUEST_TO_COME = 8;
    private static final int PER_SECOND_TO_COME = 2500;
    private static final int MOST_SECONDS = 4;
    private static final int CONCURRENCY = 8;
    private static final String CHOICE = "{\"choices\": [{\"index\": 0, \"text\": \" word\"}]";
    private static final String USAGE = "\"usage\": {\"prompt_tokens\": 8, \"completion_tokens\": 2}}";

    /** How many requests this process has warmed up with: those of whole replies, and those of streams. */
    private static final Map<Boolean, Integer> DONE = new HashMap<>();

    private ClientWarmUp() {}

    static synchronized void before(LoadPlan plan, Prompts prompts) {
        double toCome = Math.min(
                plan.requests() == null ? MOST_REQUESTS : (double) plan.requests() * PER_REQUEST_TO_COME,
                plan.durationS() == null ? MOST_REQUESTS : plan.durationS() * PER_SECOND_TO_COME);
        int wanted = Math.clamp(Math.round(toCome), LEAST_REQUESTS, MOST_REQUESTS);
        int missing = wanted - DONE.getOrDefault(plan.stream(), 0);
        if (missing <= 0) {
            return;
        }
        DONE.put(plan.stream(), wanted);
        try (var listener = new ServerSocket(0, CONCURRENCY, InetAddress.ofLiteral("127.0.0.1"))) {
            Thread.startVirtualThread(() -> accept(listener, reply(plan.stream())));
            send(missing, "http://127.0.0.1:" + listener.getLocalPort(), plan, prompts);
        } catch (IOException e) {
            LoggerFactory.getLogger(ClientWarmUp.class).warn("The client stays cold", e);
        }
        // What the start has left in the young generation would be copied at each collection, in pauses of 40 ms.
        System.gc();
    }

    private static void send(int requests, String url, LoadPlan real, Prompts prompts) {
        var server = ForeignServer.at(
                new ForeignServer.Location(url, "warm-up", null), new Secrets(Map.of()), real.timeout());
        LoadPlan plan = server.prepare(LoadPlan.read(
                Map.of(
                        "concurrency",
                        String.valueOf(CONCURRENCY),
                        "requests",
                        String.valueOf(requests),
                        "duration",
                        String.valueOf(MOST_SECONDS),
                        "stream",
                        String.valueOf(real.stream()),
                        "chat",
                        String.valueOf(real.chat())),
                StressPlan.STANDARD));
        try (var senders = new Senders(server, plan, prompts, Instant.EPOCH)) {
            senders.start();
            var _ = senders.await(Duration.ofSeconds(2 * MOST_SECONDS));
        }
    }

    private static byte[] reply(boolean stream) {
        String head = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n";
        String body = stream
                ? ("data: " + CHOICE + "}\n\n").repeat(2) + "data: {\"choices\": [], " + USAGE + "\n\ndata: [DONE]\n\n"
                : CHOICE + ", " + USAGE;
        return (stream
                        ? head + "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(body.length()) + "\r\n"
                                + body + "\r\n0\r\n\r\n"
                        : head + "Content-Length: " + body.length() + "\r\n\r\n" + body)
                .getBytes(UTF_8);
    }

    private static void accept(ServerSocket listener, byte[] reply) {
        try {
            while (true) {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> answer(client, reply));
            }
        } catch (IOException _) {
            // The warm-up is over.
        }
    }

    /** On a bare socket, since an HTTP server's code would take the compiler's time from the client's. */
    private static void answer(Socket client, byte[] reply) {
        try (client;
                BufferedSource in = Okio.buffer(Okio.source(client.getInputStream()))) {
            long length = 0;
            while (true) {
                String line = in.readUtf8LineStrict(1000);
                if (line.startsWith("Content-Length: ")) {
                    length = Long.parseLong(line.substring("Content-Length: ".length()));
                } else if (line.isEmpty()) {
                    in.skip(length);
                    client.getOutputStream().write(reply);
                }
            }
        } catch (IOException _) {
            // The client has left.
        }
    }
}
