package dev.paddock.services.history;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.history.HistoryEntry;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.db.Store;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Sends the store's alerts. One that is refused is tried again by any engine, so it arrives at least once. */
public final class Webhook {
    /** Slack takes one message a second, from all engines together. */
    public static final Duration INTERVAL = Duration.ofSeconds(5);

    private static final Duration RETRY = Duration.ofSeconds(30);
    private static final int LINES = 20;
    private static final int MAX_LINE_LENGTH = 600;

    private final Store store;
    private final HttpUrl url;
    private final OkHttpClient http = new OkHttpClient.Builder()
            .callTimeout(Duration.ofSeconds(15))
            .followRedirects(false)
            .build();
    private boolean failing;

    /** @throws BadInputException if that is no URL */
    public Webhook(Store store, String url) {
        HttpUrl parsed = HttpUrl.parse(url);
        if (parsed == null) {
            throw new BadInputException(
                    Secrets.WEBHOOK + " must be an http or https address. Set it again, or unset it.");
        }
        this.store = store;
        this.url = parsed;
        store.update(tx -> new OutboxTable(tx).want());
    }

    /** Call it from one thread at a time. */
    public void deliver() {
        List<OutboxTable.Message> alerts = store.read(tx -> new OutboxTable(tx).anyDue())
                ? store.write(tx -> new OutboxTable(tx).claim(LINES, RETRY))
                : List.of();
        if (alerts.isEmpty()) {
            return;
        }
        Optional<String> refusal =
                post(alerts.stream().map(alert -> line(alert.message())).collect(joining("\n")));
        store.update(tx -> {
            if (refusal.isEmpty()) {
                alerts.forEach(new OutboxTable(tx)::remove);
            } else if (!failing) {
                new EventTable(tx)
                        .add(
                                HistoryEntry.ENGINE,
                                "webhook failed",
                                null,
                                refusal.get() + ". Alerts are tried again for a day; check " + Secrets.WEBHOOK + ".");
            }
        });
        failing = refusal.isPresent();
    }

    private Optional<String> post(String text) {
        Request request = new Request.Builder()
                .url(url)
                .post(RequestBody.create(
                        Json.write(Map.of("text", text, "mrkdwn", false, "unfurl_links", false)),
                        MediaType.get("application/json")))
                .build();
        try (Response response = http.newCall(request).execute()) {
            return response.isSuccessful() ? Optional.empty() : Optional.of("It answered HTTP " + response.code());
        } catch (IOException e) {
            Pause.checkCancelled();
            return Optional.of("It could not be reached: " + SafeFiles.reason(e));
        }
    }

    /** A reason is anyone's text, and must not become a link or a call to the whole channel. */
    private String line(String message) {
        String text = store.secrets().scrub(message).replaceAll("\\s+", " ");
        return text.substring(0, Math.min(text.length(), MAX_LINE_LENGTH))
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
