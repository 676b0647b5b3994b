package dev.paddock.services.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.paddock.model.engine.Progress;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.weights.SourceFile;
import dev.paddock.model.weights.WeightsPlan;
import dev.paddock.services.io.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.Response;

/** One repository, pinned to the commit that its revision named when it was opened. */
final class HubRepository implements ModelSource {
    private static final int MAX_JSON_BYTES = 20_000_000;
    private static final int MAX_PAGES = 100;

    /** The Hub gives a larger file only through Xet, or in ranges that have an end. */
    private static final long MAX_WHOLE_BYTES = 50_000_000_000L;

    private static final long RANGE_BYTES = 1L << 30;
    private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40,64}");
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>;\\s*rel=\"next\"");
    /** A path from the Hub becomes a path on disk, so it must not be able to leave its folder. */
    private static final Pattern UNSAFE_PATH = Pattern.compile("^/|^$|(^|/)\\.\\.?(/|$)|[\\\\:\\p{Cntrl}]");

    private final Hub hub;
    private final String repository;
    private final String commit;

    private HubRepository(Hub hub, String repository, String commit) {
        this.hub = hub;
        this.repository = repository;
        this.commit = commit;
    }

    static HubRepository resolve(Hub hub, String repository, String revision) {
        HttpUrl.Builder url = hub.url("api/models/" + repository);
        if (!revision.equals("main")) {
            url.addPathSegment("revision").addPathSegment(revision);
        }
        JsonNode info = json(hub.get(url.build(), repository, null));
        String commit = info.path("sha").asText();
        if (!COMMIT.matcher(commit).matches()) {
            throw StageException.failed(
                    "The Hub named no commit for " + repository + ".",
                    "Check that the repository is not empty, and HF_ENDPOINT if it is set.");
        }
        // A gated repository's description is public, so only this call shows whether its files can be read.
        if (!info.path("gated").asText("false").equals("false")) {
            hub.get(hub.url("api/models/" + repository + "/auth-check").build(), repository, null)
                    .close();
        }
        return new HubRepository(hub, repository, commit);
    }

    @Override
    public String name() {
        return repository;
    }

    @Override
    public Optional<String> commit() {
        return Optional.of(commit);
    }

    @Override
    public List<SourceFile> files() {
        var files = new ArrayList<SourceFile>();
        HttpUrl first = hub.url("api/models/" + repository + "/tree/" + commit)
                .addQueryParameter("recursive", "true")
                .build();
        HttpUrl page = first;
        for (int pages = 0; pages < MAX_PAGES; pages++) {
            Response response = hub.get(page, repository, null);
            json(response)
                    .valueStream()
                    .filter(entry -> entry.path("type").asText().equals("file"))
                    .filter(entry ->
                            !UNSAFE_PATH.matcher(entry.path("path").asText()).find())
                    .forEach(entry -> files.add(file(entry)));
            Matcher next = NEXT_PAGE.matcher(requireNonNullElse(response.header("Link"), ""));
            HttpUrl link = next.find() ? first.resolve(next.group(1)) : null;
            if (link == null) {
                return files;
            }
            // Only the query is taken: a mirror's link may name another host, which must not get the token.
            page = first.newBuilder().encodedQuery(link.encodedQuery()).build();
        }
        throw StageException.failed(
                repository + " lists more than the limit of " + MAX_PAGES + " pages of files.",
                "Download the model's files and submit the folder.");
    }

    @Override
    public InputStream open(SourceFile file, long offset) throws IOException {
        String range = file.size() > MAX_WHOLE_BYTES
                ? offset + "-" + (Math.min(offset + RANGE_BYTES, file.size()) - 1)
                : offset > 0 ? offset + "-" : null;
        Response response = hub.get(
                hub.url(repository + "/resolve/" + commit)
                        .addPathSegments(file.path())
                        .build(),
                repository,
                range);
        InputStream body = response.body().byteStream();
        if (response.code() != HttpURLConnection.HTTP_PARTIAL) {
            body.skipNBytes(offset);
        }
        return body;
    }

    @Override
    public WeightsPlan pin(List<SourceFile> files, String quantization, Consumer<Progress> progress) {
        return new WeightsPlan(repository, commit, quantization, files);
    }

    private static SourceFile file(JsonNode entry) {
        String checksum = null;
        if (entry.has("lfs")) {
            // The Hub masks this hash for some gated repositories; the size is then the only check.
            String hash = entry.path("lfs").path("oid").asText();
            checksum = COMMIT.matcher(hash).matches() ? Checksums.SHA256 + hash : null;
        } else if (entry.path("oid").asText().length() == 40) {
            checksum = Checksums.GIT + entry.path("oid").asText();
        }
        return new SourceFile(entry.path("path").asText(), entry.path("size").asLong(), checksum);
    }

    private static JsonNode json(Response response) {
        try (response) {
            return Json.MAPPER.readTree(response.body().byteStream().readNBytes(MAX_JSON_BYTES));
        } catch (JsonProcessingException e) {
            throw StageException.retry(
                    "The answer from " + response.request().url().host() + " is not the Hub's JSON.",
                    "Check HF_ENDPOINT and any proxy or sign-in page, then retry.");
        } catch (IOException e) {
            throw Hub.unreachable(response.request().url(), e);
        }
    }
}
