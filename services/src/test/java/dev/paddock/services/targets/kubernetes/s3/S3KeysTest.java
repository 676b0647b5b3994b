package dev.paddock.services.targets.kubernetes.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.targets.ClusterSettings;
import dev.paddock.model.text.Digests;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.LoopbackServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** AWS's own services cannot run here, so these show only that the SDK is asked rightly and has its modules. */
class S3KeysTest {
    @TempDir
    Path folder;

    private final LoopbackServer aws = new LoopbackServer();
    private final Properties before = (Properties) System.getProperties().clone();

    @AfterEach
    void restore() {
        System.setProperties(before);
        aws.close();
    }

    private static String keyId(String choice, Map<String, String> environment) {
        S3Keys keys = S3Keys.of(
                new ClusterSettings("prod", Map.of("s3_credentials", choice)),
                Map::of,
                environment,
                new Secrets(Map.of()),
                InstantSource.system());
        keys.refresh();
        return keys.current().accessKeyId();
    }

    @Test
    void aServiceAccountsTokenIsExchangedForItsRole() throws IOException {
        var asked = new AtomicReference<String>();
        aws.on("/", exchange -> {
            asked.set(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            LoopbackServer.reply(exchange, 200, """
                    <AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
                    <AccessKeyId>by-irsa</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
                    </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>""");
        });
        System.setProperty("aws.endpointUrlSts", aws.url());
        Path token = Files.writeString(folder.resolve("token"), "the-pods-token");

        assertThat(keyId(
                        "role",
                        Map.of("AWS_WEB_IDENTITY_TOKEN_FILE", token.toString(), "AWS_ROLE_ARN", "the-engines-role")))
                .isEqualTo("by-irsa");
        assertThat(asked.get()).contains("WebIdentityToken=the-pods-token", "RoleArn=the-engines-role");
    }

    @Test
    void podIdentitysAgentIsAsked() {
        aws.on(
                "/",
                exchange -> LoopbackServer.reply(
                        exchange,
                        200,
                        Map.of(
                                "AccessKeyId",
                                "by-agent",
                                "SecretAccessKey",
                                "s",
                                "Token",
                                "t",
                                "Expiration",
                                "2999-01-01T00:00:00Z")));
        System.setProperty("aws.containerCredentialsFullUri", aws.url());

        assertThat(keyId("role", Map.of())).isEqualTo("by-agent");
    }

    @Test
    void aProfileOfAwsLoginIsReadFromItsCache() throws IOException {
        String session = "arn:aws:iam::000000000000:user/lee";
        Files.writeString(folder.resolve("config"), "[profile work]\nregion = us-east-1\nlogin_session = " + session);
        Path cache = Files.createDirectories(folder.resolve(".aws/login/cache"));
        Json.writeFile(
                cache.resolve(Digests.sha256(session) + ".json"),
                Map.of(
                        "accessToken",
                        Map.of(
                                "accessKeyId",
                                "by-login",
                                "secretAccessKey",
                                "s",
                                "sessionToken",
                                "t",
                                "accountId",
                                "0",
                                "expiresAt",
                                "2999-01-01T00:00:00Z"),
                        "tokenType",
                        "t",
                        "refreshToken",
                        "r",
                        "idToken",
                        "i",
                        "clientId",
                        "c",
                        "dpopKey",
                        "k"));
        System.setProperty("aws.configFile", folder.resolve("config").toString());
        System.setProperty("aws.sharedCredentialsFile", folder.resolve("none").toString());
        System.setProperty("aws.region", "us-east-1");
        System.setProperty("aws.endpointUrl", aws.url());
        System.setProperty("aws.loginCacheDirectory", cache.toString());

        assertThat(keyId("profile:work", Map.of())).isEqualTo("by-login");
    }
}
