package dev.paddock.app.api;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.TextFiles;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.concurrent.Callable;
import javax.net.ssl.SSLContext;
import nl.altindag.ssl.SSLFactory;
import nl.altindag.ssl.pem.util.PemUtils;
import nl.altindag.ssl.util.SSLFactoryUtils;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** A server's certificate and key, from PEM files that may be renewed while it runs. */
public final class TlsIdentity {
    public static final Duration INTERVAL = Duration.ofSeconds(10);
    private static final int MAX_BYTES = 1_000_000;

    private record Pem(String certificates, String key) {}

    private final Path certificates;
    private final Path key;
    private final SSLFactory factory;

    /** Used by one thread at a time. */
    private Pem loaded;

    /** @throws BadInputException unless they are a chain and the key of its first certificate */
    public TlsIdentity(Path certificates, Path key) {
        this.certificates = certificates;
        this.key = key;
        loaded = read();
        factory = parse(loaded).withSwappableIdentityMaterial().build();
    }

    public SSLContext context() {
        return factory.getSslContext();
    }

    /**
     * Gives new connections whatever the files hold now.
     *
     * @throws BadInputException with the former identity still in use, as while only one of the files is renewed
     */
    public void reload() {
        Pem now = read();
        if (!now.equals(loaded)) {
            SSLFactoryUtils.reload(factory, parse(now).build());
            loaded = now;
        }
    }

    private Pem read() {
        return new Pem(TextFiles.read(certificates, MAX_BYTES), TextFiles.read(key, MAX_BYTES));
    }

    private SSLFactory.Builder parse(Pem pem) {
        X509Certificate first = parsed(
                () -> PemUtils.parseCertificate(pem.certificates()).getFirst(),
                certificates + " holds no PEM certificate. Name the server's, followed by its chain.");
        PrivateKey secret = parsed(
                () -> PemUtils.parsePrivateKey(pem.key()),
                key + " holds no unencrypted PEM key. `openssl pkey -in OLD -out NEW` removes a passphrase.");
        return parsed(
                () -> {
                    requirePair(secret, first);
                    return SSLFactory.builder()
                            .withIdentityMaterial(PemUtils.parseIdentityMaterial(pem.certificates(), pem.key(), null));
                },
                key + " is not the key of the first certificate in " + certificates
                        + ", or the chain is out of order.");
    }

    /** The library's own messages may quote the key. */
    private static <T> T parsed(Callable<T> parse, String refusal) {
        try {
            return parse.call();
        } catch (Exception e) {
            throw new BadInputException(refusal);
        }
    }

    /** A wrong key would otherwise show only as failed handshakes at the clients. */
    private static void requirePair(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        String algorithm = certificate.getPublicKey().getAlgorithm();
        Signature signature = Signature.getInstance(
                switch (algorithm) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> algorithm;
                },
                new BouncyCastleProvider());
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException();
        }
    }
}
