package dev.paddock.services.targets.kubernetes.s3;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.io.Pause;
import dev.paddock.services.targets.Outage;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** One bucket. A missing bucket reads as empty, and every failure is a {@link StageException}. */
public final class Bucket implements AutoCloseable {
    private static final int KEYS_PER_DELETE = 1000;

    public record Item(String key, long size, Instant modified) {}

    private final ClusterSettings settings;
    private final String name;
    private final S3Keys keys;
    private final Outage reads;
    private final Outage deletes;
    /** Made on first use, because loading the SDK takes a second. Guarded by this. */
    private @Nullable S3Client client;

    private volatile boolean closed;

    public Bucket(ClusterSettings settings, S3Keys keys, InstantSource clock) {
        this.settings = settings;
        this.name = settings.text(TargetField.BUCKET);
        this.keys = keys;
        this.reads = new Outage(clock);
        this.deletes = new Outage(clock);
    }

    /** @return whether it had to be created */
    public boolean createIfMissing() {
        if (call(s3 -> s3.listObjectsV2(
                        list -> list.bucket(name).prefix("paddock/").maxKeys(1)))
                .isPresent()) {
            return false;
        }
        return call(s3 -> s3.createBucket(create -> create.bucket(name))).isPresent();
    }

    public List<Item> list(String folder) {
        requireFolder(folder);
        return call(s3 -> s3.listObjectsV2Paginator(list -> list.bucket(name).prefix(folder)).contents().stream()
                        .map(object -> new Item(object.key(), object.size(), object.lastModified()))
                        .toList())
                .orElse(List.of());
    }

    /** Up to {@code limit} bytes of a small object. */
    public Optional<byte[]> read(String key, int limit) {
        return call(s3 -> s3.getObject(get -> get.bucket(name).key(key), (_, body) -> body.readNBytes(limit)));
    }

    public void write(String key, String text) {
        call(s3 -> s3.putObject(put -> put.bucket(name).key(key), RequestBody.fromString(text)));
    }

    /** Also ends unfinished uploads, which no listing shows and which are billed all the same. */
    public void delete(String folder) {
        List<List<ObjectIdentifier>> batches = list(folder).stream()
                .map(item -> ObjectIdentifier.builder().key(item.key()).build())
                .gather(Gatherers.windowFixed(KEYS_PER_DELETE))
                .toList();
        for (List<ObjectIdentifier> batch : batches) {
            call(
                            deletes,
                            s3 -> s3.deleteObjects(request -> request.bucket(name)
                                    .delete(delete -> delete.objects(batch).quiet(true))))
                    .flatMap(response -> response.errors().stream().findFirst())
                    .ifPresent(error -> {
                        throw denied("S3 did not delete " + error.key() + ": " + Sentences.of(error.message(), 200));
                    });
        }
        call(s3 -> s3.listMultipartUploadsPaginator(list -> list.bucket(name).prefix(folder)).uploads().stream()
                        .toList())
                .orElse(List.of())
                .stream()
                .filter(upload -> upload.key().startsWith(folder))
                .forEach(upload -> call(s3 -> s3.abortMultipartUpload(
                        abort -> abort.bucket(name).key(upload.key()).uploadId(upload.uploadId()))));
    }

    public String url(String key) {
        return "s3://" + name + "/" + key;
    }

    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(client).ifPresent(S3Client::close);
    }

    /** Prefixes are plain text to S3, so one without its slash would take in its neighbours. */
    private static void requireFolder(String folder) {
        if (!folder.endsWith("/")) {
            throw new IllegalArgumentException(folder);
        }
    }

    /** Empty if the bucket, the key or the upload is not there. */
    private <T> Optional<T> call(Function<S3Client, T> request) {
        return call(reads, request);
    }

    private <T> Optional<T> call(Outage outage, Function<S3Client, T> request) {
        keys.refresh();
        try {
            T result = request.apply(client());
            outage.over();
            return Optional.of(result);
        } catch (S3Exception e) {
            String code = e.awsErrorDetails() == null
                    ? ""
                    : requireNonNullElse(e.awsErrorDetails().errorCode(), "");
            if (code.startsWith("NoSuch")) {
                outage.over();
                return Optional.empty();
            }
            String said = "HTTP " + e.statusCode() + (code.isEmpty() ? "" : ", " + code);
            if (e.statusCode() >= 500 || e.isThrottlingException()) {
                throw outage.goesOn(
                        where() + " is not working (" + said + ").", "Check the store." + Outage.KEEPS_TRYING);
            }
            keys.forget();
            throw e.statusCode() == HttpURLConnection.HTTP_FORBIDDEN || code.contains("Token")
                    ? denied(where() + " refused access to the bucket " + name + " (" + said + ").")
                    : StageException.blocked(
                            where() + " did not take the request (" + said + ").",
                            "Check the region, the addressing and " + settings.describe(TargetField.ENDPOINT) + "."
                                    + Outage.KEEPS_TRYING);
        } catch (SdkException e) {
            Pause.checkCancelled();
            throw outage.goesOn(
                    where() + " cannot be reached: "
                            + Sentences.of(requireNonNullElse(e.getCause(), e).getMessage(), 200),
                    "Check the store, the network and " + settings.describe(TargetField.ENDPOINT) + "."
                            + Outage.KEEPS_TRYING);
        } catch (IllegalStateException e) {
            if (closed) {
                throw outage.goesOn("The target's settings have just changed.", "It continues with the new ones.");
            }
            throw e;
        }
    }

    private StageException denied(String cause) {
        return StageException.blocked(
                cause,
                "Renew the keys in " + keys.home() + ", or let them list, read, write and delete in the bucket."
                        + Outage.KEEPS_TRYING);
    }

    private String where() {
        return "S3"
                + settings.optional(TargetField.ENDPOINT)
                        .map(endpoint -> " at " + endpoint)
                        .orElse("");
    }

    private synchronized S3Client client() {
        if (client == null) {
            S3ClientBuilder builder = S3Client.builder()
                    .httpClientBuilder(UrlConnectionHttpClient.builder()
                            .connectionTimeout(Duration.ofSeconds(5))
                            .socketTimeout(Duration.ofSeconds(20)))
                    // With a region and keys given, the SDK has no reason to ask an instance's metadata address.
                    .region(Region.of(settings.text(TargetField.REGION)))
                    .credentialsProvider(keys::current)
                    .forcePathStyle(settings.pathStyle())
                    // Compatible stores refuse the SDK's newer checksums, and want the older one on a batch delete.
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                    .addPlugin(LegacyMd5Plugin.create())
                    .overrideConfiguration(config -> config.retryStrategy(retries -> retries.maxAttempts(2)));
            settings.optional(TargetField.ENDPOINT).map(URI::create).ifPresent(builder::endpointOverride);
            client = builder.build();
        }
        return client;
    }
}
