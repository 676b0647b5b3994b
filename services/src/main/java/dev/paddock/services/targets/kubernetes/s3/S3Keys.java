package dev.paddock.services.targets.kubernetes.s3;

import static java.util.Objects.requireNonNull;

import dev.paddock.model.engine.StageException;
import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.targets.TargetField;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.io.Secrets;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsWebIdentityTokenFileCredentialsProvider;

/** The keys that Paddock itself uses for S3. They are kept in memory only, and read again each minute. */
public final class S3Keys {
    public static final String ID = "AWS_ACCESS_KEY_ID";
    public static final String SECRET = "AWS_SECRET_ACCESS_KEY";
    public static final String SESSION = "AWS_SESSION_TOKEN";

    private static final Duration KEPT = Duration.ofMinutes(1);

    private final String home;
    private final Supplier<AwsCredentials> source;
    private final Secrets secrets;
    private final InstantSource clock;
    private volatile @Nullable AwsCredentials current;
    private volatile Instant readAt = Instant.EPOCH;

    private S3Keys(String home, Supplier<AwsCredentials> source, Secrets secrets, InstantSource clock) {
        this.home = home;
        this.source = source;
        this.secrets = secrets;
        this.clock = clock;
    }

    /** @param clusterSecret reads the values of the target's credentials Secret */
    public static S3Keys of(
            ClusterSettings settings,
            Supplier<Map<String, String>> clusterSecret,
            Map<String, String> environment,
            Secrets secrets,
            InstantSource clock) {
        String choice = settings.text(TargetField.S3_CREDENTIALS);
        if (choice.startsWith("profile:")) {
            String profile = choice.substring("profile:".length());
            return new S3Keys("the AWS profile " + profile, () -> fromProfile(profile), secrets, clock);
        }
        if (choice.equals("role")) {
            return new S3Keys(
                    "the role of Paddock's own pod",
                    () -> fromRole(environment, settings.text(TargetField.REGION)),
                    secrets,
                    clock);
        }
        boolean inSecret = choice.equals("secret");
        String home =
                inSecret ? "the Secret " + settings.text(TargetField.CREDENTIALS_SECRET) : "Paddock's environment";
        return new S3Keys(home, () -> fromValues(inSecret ? clusterSecret.get() : environment, home), secrets, clock);
    }

    String home() {
        return home;
    }

    /** Called before each request, so that a failure here is not wrapped up by the SDK. */
    void refresh() {
        if (Duration.between(readAt, clock.instant()).abs().compareTo(KEPT) >= 0) {
            AwsCredentials keys = source.get();
            secrets.hide(keys.secretAccessKey());
            current = keys;
            readAt = clock.instant();
        }
    }

    void forget() {
        readAt = Instant.EPOCH;
    }

    AwsCredentials current() {
        return requireNonNull(current);
    }

    private static AwsCredentials fromValues(Map<String, String> values, String home) {
        String id = values.getOrDefault(ID, "").strip();
        String secret = values.getOrDefault(SECRET, "").strip();
        String session = values.getOrDefault(SESSION, "").strip();
        if (id.isEmpty() || secret.isEmpty()) {
            throw StageException.blocked(
                    "There are no S3 keys in " + home + ".", "Put " + ID + " and " + SECRET + " there.");
        }
        return session.isEmpty()
                ? AwsBasicCredentials.create(id, secret)
                : AwsSessionCredentials.create(id, secret, session);
    }

    /** IRSA or EKS Pod Identity. The SDK's own chain is not used, because it ends at the node's role. */
    private static AwsCredentials fromRole(Map<String, String> environment, String region) {
        String tokenFile = environment.get("AWS_WEB_IDENTITY_TOKEN_FILE");
        try {
            if (tokenFile == null) {
                try (var provider = ContainerCredentialsProvider.builder().build()) {
                    return provider.resolveCredentials();
                }
            }
            try (var sts = StsClient.builder()
                            .region(Region.of(region))
                            .credentialsProvider(AnonymousCredentialsProvider.create())
                            .httpClientBuilder(UrlConnectionHttpClient.builder())
                            .build();
                    var provider = StsWebIdentityTokenFileCredentialsProvider.builder()
                            .stsClient(sts)
                            .roleArn(environment.get("AWS_ROLE_ARN"))
                            .roleSessionName("paddock")
                            .webIdentityTokenFile(Path.of(tokenFile))
                            .build()) {
                return provider.resolveCredentials();
            }
        } catch (SdkException | IllegalStateException | IllegalArgumentException | UncheckedIOException e) {
            throw StageException.blocked(
                    "Paddock's own pod has no AWS role that works: " + Sentences.of(e.getMessage(), 300),
                    "Give its service account a role, by IRSA or Pod Identity. On a computer, use environment or profile:NAME as s3_credentials.");
        }
    }

    private static AwsCredentials fromProfile(String profile) {
        try (var provider = ProfileCredentialsProvider.create(profile)) {
            return provider.resolveCredentials();
        } catch (SdkException | IllegalStateException | IllegalArgumentException | UncheckedIOException e) {
            // Its message lists the profile file's content.
            throw StageException.blocked(
                    "The AWS profile " + profile + " is missing, or its sign-in has expired.",
                    "Sign in again, so that `aws sts get-caller-identity --profile " + profile + "` works.");
        }
    }
}
