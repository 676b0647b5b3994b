package dev.paddock.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.services.io.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A server's certificate and key, from PEM files. */
public final class Tls {
    private static final int MAX_BYTES = 1_000_000;
    private static final Pattern KEY =
            Pattern.compile("-----BEGIN PRIVATE KEY-----([\\w+/=\\s]+)-----END PRIVATE KEY-----");

    private Tls() {}

    /** @throws BadInputException unless they are a chain and the key of its first certificate */
    public static SSLContext fromPem(Path certificates, Path keyFile) {
        Certificate[] chain = chain(certificates);
        Matcher pem = KEY.matcher(TextFiles.read(keyFile, MAX_BYTES));
        if (!pem.find()) {
            throw new BadInputException(keyFile
                    + " holds no unencrypted PKCS #8 key. `openssl pkey -in OLD -out NEW` makes one of any other.");
        }
        try {
            String algorithm = chain[0].getPublicKey().getAlgorithm();
            PrivateKey key = KeyFactory.getInstance(algorithm)
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
            requirePair(
                    key,
                    chain[0],
                    switch (algorithm) {
                        case "RSA" -> "SHA256withRSA";
                        case "EC" -> "SHA256withECDSA";
                        default -> algorithm;
                    });
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("server", key, new char[0], chain);
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, new char[0]);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new BadInputException(keyFile + " is not the key of the first certificate in " + certificates
                    + ", or the chain is out of order.");
        }
    }

    private static Certificate[] chain(Path file) {
        try {
            Certificate[] chain = CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(
                            TextFiles.read(file, MAX_BYTES).getBytes(UTF_8)))
                    .toArray(Certificate[]::new);
            if (chain.length == 0) {
                throw new GeneralSecurityException();
            }
            return chain;
        } catch (GeneralSecurityException e) {
            throw new BadInputException(file + " holds no PEM certificate. Name the server's, followed by its chain.");
        }
    }

    /** A wrong key would otherwise show only as failed handshakes at the clients. */
    private static void requirePair(PrivateKey key, Certificate certificate, String scheme)
            throws GeneralSecurityException {
        Signature signature = Signature.getInstance(scheme);
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException();
        }
    }
}
