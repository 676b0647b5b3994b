package dev.paddock.app.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.services.testing.ServicesTest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;

class TlsIdentityTest extends ServicesTest {
    private static HeldCertificate.Builder certificate() {
        return new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1");
    }

    private static int health(ApiServer server, HeldCertificate trusted) throws IOException, InterruptedException {
        try (HttpClient client = HttpClient.newBuilder()
                .sslContext(new HandshakeCertificates.Builder()
                        .addTrustedCertificate(trusted.certificate())
                        .build()
                        .sslContext())
                .build()) {
            return client.send(
                            HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + server.port() + "/health"))
                                    .build(),
                            HttpResponse.BodyHandlers.discarding())
                    .statusCode();
        }
    }

    @Test
    void aRenewedCertificateIsServedOnceBothFilesAreNew() throws Exception {
        HeldCertificate first = certificate().build();
        HeldCertificate renewed = certificate().rsa2048().build();
        Path chain = Files.writeString(folder.resolve("tls.crt"), first.certificatePem());
        Path key = Files.writeString(folder.resolve("tls.key"), first.privateKeyPkcs8Pem());
        var identity = new TlsIdentity(chain, key);

        try (var server = ApiServer.forEngine(
                fixture.services,
                fixture.router(),
                fixture.store.secrets(),
                ApiServer.address("127.0.0.1:0"),
                identity.context())) {
            Files.writeString(chain, renewed.certificatePem());
            assertThatThrownBy(identity::reload).hasMessageContaining("is not the key");
            assertThat(health(server, first)).isEqualTo(200);

            // As cert-manager writes it by default.
            Files.writeString(key, renewed.privateKeyPkcs1Pem());
            identity.reload();
            assertThat(health(server, renewed)).isEqualTo(200);
            assertThatThrownBy(() -> health(server, first)).isInstanceOf(IOException.class);
        }
    }

    @Test
    void filesThatAreNoPairAreRefusedByCause() throws IOException {
        Path chain = Files.writeString(
                folder.resolve("tls.crt"), certificate().build().certificatePem());
        Path other = Files.writeString(
                folder.resolve("other.key"), certificate().build().privateKeyPkcs8Pem());

        assertThatThrownBy(() -> new TlsIdentity(chain, other)).hasMessageContaining("is not the key");
        assertThatThrownBy(() -> new TlsIdentity(other, other)).hasMessageContaining("no PEM certificate");
        assertThatThrownBy(() -> new TlsIdentity(chain, chain)).hasMessageContaining("no unencrypted PEM key");
    }
}
