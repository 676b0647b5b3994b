package dev.paddock.services.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.OkHttpClient;
import okhttp3.tls.HandshakeCertificates;

/** Which certificates of model servers are trusted. */
final class ServerTrust {
    private static final int MAX_FILE_BYTES = 1_000_000;

    private ServerTrust() {}

    /**
     * The same client, trusting a file's certificates besides this computer's.
     *
     * @throws BadInputException if the file holds none
     */
    static OkHttpClient trusting(OkHttpClient client, Path file) {
        var trust = new HandshakeCertificates.Builder().addPlatformTrustedCertificates();
        try {
            var certificates = CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(
                            TextFiles.read(file, MAX_FILE_BYTES).getBytes(UTF_8)));
            if (certificates.isEmpty()) {
                throw new CertificateException();
            }
            certificates.forEach(certificate -> trust.addTrustedCertificate((X509Certificate) certificate));
        } catch (CertificateException e) {
            throw new BadInputException(
                    file + " is not a file of certificates. Give one that begins with -----BEGIN CERTIFICATE-----.");
        }
        HandshakeCertificates trusted = trust.build();
        return client.newBuilder()
                .sslSocketFactory(trusted.sslSocketFactory(), trusted.trustManager())
                .build();
    }

    /** Why a handshake failed, if that is what happened. */
    static Optional<String> explain(IOException failure) {
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .toList();
        if (causes.stream()
                .anyMatch(cause -> cause instanceof CertificateExpiredException
                        || cause instanceof CertificateNotYetValidException)) {
            return Optional.of("the server's certificate is out of date. Renew it, or check this computer's clock");
        }
        if (causes.stream()
                .anyMatch(cause ->
                        cause instanceof CertPathBuilderException || cause instanceof CertPathValidatorException)) {
            return Optional.of("the server's certificate is not trusted. To trust it, or the authority that signed it, "
                    + "give that PEM file as the CA file (--ca-file cert.pem)");
        }
        if (failure instanceof SSLPeerUnverifiedException) {
            return Optional.of("the server's certificate is for another name. Use a name that the certificate lists");
        }
        return failure instanceof SSLException
                        && String.valueOf(failure.getMessage()).contains("unrecognized SSL message")
                ? Optional.of("the server does not speak TLS. Begin the URL with http://")
                : Optional.empty();
    }
}
