package dev.paddock.services.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.paddock.model.problem.BadInputException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** A proxy, as a kubeconfig's proxy-url or HTTPS_PROXY names it. Its address may hold a password, so is never shown. */
public final class ProxyServer {
    private static final int HTTP_PORT = 80;
    private static final int SOCKS_PORT = 1080;

    private final Proxy proxy;
    private final @Nullable String authorization;

    /**
     * @param origin the field or variable that gave the address
     * @throws BadInputException if it is no address, or that of a kind of proxy that cannot be used
     */
    public ProxyServer(String address, String origin) {
        URI uri;
        try {
            uri = new URI(address.contains("://") ? address : "http://" + address);
        } catch (URISyntaxException e) {
            uri = URI.create("");
        }
        boolean socks = "socks5".equals(uri.getScheme());
        if (uri.getHost() == null || !(socks ? uri.getUserInfo() == null : "http".equals(uri.getScheme()))) {
            throw new BadInputException(
                    origin + " must be an http:// proxy, or a socks5:// one that needs no password.");
        }
        int port = uri.getPort() >= 0 ? uri.getPort() : socks ? SOCKS_PORT : HTTP_PORT;
        proxy = new Proxy(socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP, new InetSocketAddress(uri.getHost(), port));
        authorization = Optional.ofNullable(uri.getUserInfo())
                .map(user -> (user + (user.contains(":") ? "" : ":")).split(":", 2))
                .map(user -> Credentials.basic(user[0], user[1], UTF_8))
                .orElse(null);
    }

    /** The one for a server, by kubectl's rules: never for loopback, nor for what NO_PROXY lists. */
    public static Optional<ProxyServer> forServer(HttpUrl server, Map<String, String> environment) {
        String variable = server.isHttps() ? "HTTPS_PROXY" : "HTTP_PROXY";
        String exempt = "localhost,127.0.0.0/8,::1/128," + value("NO_PROXY", environment);
        return Optional.of(value(variable, environment))
                .filter(address -> !address.isEmpty()
                        && Stream.of(exempt.toLowerCase(Locale.ROOT).split(","))
                                .noneMatch(rule -> exempts(rule.strip(), server)))
                .map(address -> new ProxyServer(address, variable));
    }

    public void applyTo(OkHttpClient.Builder client) {
        client.proxy(proxy)
                .proxyAuthenticator((_, refusal) ->
                        authorization == null || refusal.request().header("Proxy-Authorization") != null
                                ? null
                                : refusal.request()
                                        .newBuilder()
                                        .header("Proxy-Authorization", authorization)
                                        .build());
    }

    private static String value(String variable, Map<String, String> environment) {
        String upper = environment.getOrDefault(variable, "").strip();
        return upper.isEmpty()
                ? environment
                        .getOrDefault(variable.toLowerCase(Locale.ROOT), "")
                        .strip()
                : upper;
    }

    private static boolean exempts(String rule, HttpUrl server) {
        if (rule.contains("/")) {
            return inRange(server.host(), rule);
        }
        String name = rule.replaceFirst(":" + server.port() + "$", "").replaceFirst("^\\*", "");
        return rule.equals("*")
                || server.host().equals(name)
                || (!name.isEmpty() && server.host().endsWith(name.startsWith(".") ? name : "." + name));
    }

    private static boolean inRange(String host, String range) {
        String[] parts = range.split("/", 2);
        try {
            byte[] address = InetAddress.ofLiteral(host).getAddress();
            byte[] network = InetAddress.ofLiteral(parts[0]).getAddress();
            return address.length == network.length
                    && new BigInteger(1, address)
                                    .xor(new BigInteger(1, network))
                                    .bitLength()
                            <= Byte.SIZE * address.length - Integer.parseInt(parts[1]);
        } catch (IllegalArgumentException e) {
            // A name is never looked up for this.
            return false;
        }
    }
}
