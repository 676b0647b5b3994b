package dev.paddock.services.targets.kubernetes.client;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLSocketFactory;
import okhttp3.OkHttpClient;

/** Asks a server for the certificate of another name than the one that was dialled, and checks it against that. */
final class TlsServerName extends SSLSocketFactory {
    private final SSLSocketFactory sockets;
    private final UnaryOperator<String> rename;

    private TlsServerName(SSLSocketFactory sockets, UnaryOperator<String> rename) {
        this.sockets = sockets;
        this.rename = rename;
    }

    static void apply(OkHttpClient.Builder http, String dialled, String name) {
        OkHttpClient plain = http.build();
        UnaryOperator<String> rename = host -> host.equals(dialled) ? name : host;
        http.sslSocketFactory(
                        new TlsServerName(plain.sslSocketFactory(), rename), requireNonNull(plain.x509TrustManager()))
                .hostnameVerifier((host, session) -> plain.hostnameVerifier().verify(rename.apply(host), session));
    }

    /** The only way in which OkHttp makes one: over a connection that it has opened already. */
    @Override
    public Socket createSocket(Socket connected, String host, int port, boolean autoClose) throws IOException {
        return sockets.createSocket(connected, rename.apply(host), port, autoClose);
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress from, int fromPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress from, int fromPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public String[] getDefaultCipherSuites() {
        return sockets.getDefaultCipherSuites();
    }

    @Override
    public String[] getSupportedCipherSuites() {
        return sockets.getSupportedCipherSuites();
    }
}
