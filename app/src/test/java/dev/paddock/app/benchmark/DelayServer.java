package dev.paddock.app.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A completion server whose delays are known: {@code DELAY_MS TOKENS GAP_MS [PORT]}. It prints its port. It is written on bare
 * sockets, so that it leaves the cores to the clients that it is there to measure.
 */
public final class DelayServer {
    private static final String CHOICE = "{\"id\":\"1\",\"choices\":[{\"index\":0,\"text\":\" word\"}]";

    private final long delayMillis;
    private final int tokens;
    private final long gapMillis;
    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger peak = new AtomicInteger();

    private DelayServer(String[] args) {
        delayMillis = Long.parseLong(args[0]);
        tokens = Integer.parseInt(args[1]);
        gapMillis = Long.parseLong(args[2]);
    }

    public static void main(String[] args) throws IOException {
        var server = new DelayServer(args);
        try (var listener = new ServerSocket(
                args.length > 3 ? Integer.parseInt(args[3]) : 0, 4096, InetAddress.ofLiteral("127.0.0.1"))) {
            IO.println(listener.getLocalPort());
            while (true) {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> server.serve(client));
            }
        }
    }

    private void serve(Socket client) {
        try (client;
                var in = new BufferedReader(
                        new InputStreamReader(client.getInputStream(), StandardCharsets.ISO_8859_1))) {
            client.setTcpNoDelay(true);
            for (String request = in.readLine(); request != null; request = in.readLine()) {
                answer(request, body(in), client.getOutputStream());
            }
        } catch (IOException | InterruptedException e) {
            // The client has left.
        }
    }

    private static String body(BufferedReader in) throws IOException {
        int length = 0;
        for (String header = in.readLine(); header != null && !header.isEmpty(); header = in.readLine()) {
            if (header.regionMatches(true, 0, "content-length:", 0, 15)) {
                length = Integer.parseInt(header.substring(15).strip());
            }
        }
        var body = CharBuffer.allocate(length);
        while (body.hasRemaining()) {
            if (in.read(body) < 0) {
                throw new EOFException();
            }
        }
        return body.flip().toString();
    }

    private void answer(String request, String body, OutputStream out) throws IOException, InterruptedException {
        if (request.startsWith("GET /peak")) {
            whole(out, String.valueOf(peak.getAndSet(0)));
        } else if (request.startsWith("POST /tokenize")) {
            // A token for every five characters, as in English.
            whole(out, "{\"tokens\":[" + "1234,".repeat(body.length() / 10) + "1]}");
        } else if (request.startsWith("POST /v1/chat")) {
            whole(
                    out,
                    "{\"id\":\"1\",\"object\":\"chat.completion\",\"created\":1,\"model\":\"delay\",\"choices\":[{\"index\":0,\"finish_reason\":\"stop\",\"message\":{\"role\":\"assistant\",\"content\":\"word\"}}]}");
        } else if (request.startsWith("GET")) {
            whole(out, "{\"data\":[{\"id\":\"delay\"}]}");
        } else {
            peak.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
            try {
                complete(body.contains("\"stream\":true") || body.contains("\"stream\": true"), out);
            } finally {
                inFlight.decrementAndGet();
            }
        }
    }

    private void complete(boolean stream, OutputStream out) throws IOException, InterruptedException {
        String usage = "\"usage\":{\"prompt_tokens\":8,\"completion_tokens\":" + tokens + "}}";
        if (delayMillis > 0) {
            Thread.sleep(delayMillis);
        }
        if (!stream) {
            whole(out, CHOICE + "," + usage);
            return;
        }
        write(
                out,
                "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
                        + chunk(CHOICE + "}"));
        for (int i = 1; i < tokens; i++) {
            Thread.sleep(gapMillis);
            write(out, chunk(CHOICE + "}"));
        }
        write(out, chunk("{\"choices\":[]," + usage) + chunk("[DONE]") + "0\r\n\r\n");
    }

    private static String chunk(String data) {
        String event = "data: " + data + "\n\n";
        return Integer.toHexString(event.length()) + "\r\n" + event + "\r\n";
    }

    private static void whole(OutputStream out, String json) throws IOException {
        write(
                out,
                "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: " + json.length() + "\r\n\r\n"
                        + json);
    }

    private static void write(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }
}
