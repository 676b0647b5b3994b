package dev.paddock.app.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.access.Token;
import dev.paddock.model.engine.StageException;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.problem.ConflictException;
import dev.paddock.model.problem.ForbiddenException;
import dev.paddock.model.problem.NotFoundException;
import dev.paddock.services.Services;
import dev.paddock.services.db.StoreException;
import dev.paddock.services.inference.RequestFailedException;
import dev.paddock.services.io.Json;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.routing.NoAnswerException;
import dev.paddock.services.routing.Router;
import dev.paddock.services.targets.Failures;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens, and turns each route's answer or failure into HTTP. */
public final class ApiServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);
    private static final Pattern ADDRESS = Pattern.compile("(.+):(\\d{1,5})");

    private static final Pattern LOOPBACK_HOST = Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d+)?");

    /** For the requests in hand when it is closed. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final Secrets secrets;
    private final BiFunction<Context, Route, @Nullable Token> admission;
    private final @Nullable Metrics metrics;
    private final List<Route> routes;
    private final Javalin server;

    /**
     * The whole API, for those who have a token.
     *
     * @throws BadInputException if it cannot listen there
     */
    public static ApiServer forEngine(
            Services services, Router router, Secrets secrets, InetSocketAddress address, @Nullable SSLContext tls) {
        var authenticator = new Authenticator(services.tokens(), router, services.submissions()::now);
        var metrics = new Metrics(services);
        List<Route> routes = Stream.of(
                        List.of(
                                new HealthRoute(services).route(),
                                Route.get("/metrics", metrics::scrape, Token.Access.MONITOR)),
                        new ModelRoutes(services).all(),
                        new BattleRoutes(services).all(),
                        new OpenAiRoutes(router).all())
                .flatMap(List::stream)
                .toList();
        return new ApiServer(
                routes,
                (http, route) -> route.roles() == null ? null : authenticator.admit(http, route.roles()),
                metrics,
                secrets,
                address,
                tls);
    }

    /** Only OpenAI's routes, for any program on this computer. A page in a browser can reach loopback too, and is turned away. */
    public static ApiServer onLoopback(Router router, Secrets secrets, int port) {
        return new ApiServer(
                new OpenAiRoutes(router).all(),
                (http, _) -> {
                    if (http.header("Origin") != null
                            || !LOOPBACK_HOST
                                    .matcher(String.valueOf(http.host()))
                                    .matches()) {
                        throw new Refusal(
                                HttpStatus.FORBIDDEN,
                                "This address answers programs on this computer only, not web pages.");
                    }
                    return null;
                },
                null,
                secrets,
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port),
                null);
    }

    private ApiServer(
            List<Route> routes,
            BiFunction<Context, Route, @Nullable Token> admission,
            @Nullable Metrics metrics,
            Secrets secrets,
            InetSocketAddress address,
            @Nullable SSLContext tls) {
        this.routes = routes;
        this.admission = admission;
        this.metrics = metrics;
        this.secrets = secrets;
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.concurrency.useVirtualThreads = true;
            config.http.prefer405over404 = true;
            config.jetty.addConnector((jetty, http) -> connector(jetty, http, address, tls));
            config.jetty.modifyServer(jetty -> jetty.insertHandler(new GracefulHandler()));
            routes.forEach(
                    route -> config.routes.addHttpHandler(route.method(), route.path(), http -> serve(route, http)));
            config.routes.exception(
                    HttpResponseException.class,
                    (refusal, http) -> fail(
                            http,
                            new Refusal(
                                    HttpStatus.forStatus(refusal.getStatus()),
                                    "There is no such route, or it takes another method. See docs/openapi.yaml.")));
        });
        try {
            server.start();
        } catch (JavalinException e) {
            throw new BadInputException("Could not listen on " + address.getHostString() + ":" + address.getPort()
                    + ". Another program may have that port, or the address is not this computer's.");
        }
        // Set only now, because a server that never started would wait that long to stop.
        server.jettyServer().server().setStopTimeout(GRACE.toMillis());
    }

    /** @throws BadInputException unless it is {@code HOST:PORT} */
    public static InetSocketAddress address(String text) {
        Matcher parts = ADDRESS.matcher(text);
        InetSocketAddress address = parts.matches() && Integer.parseInt(parts.group(2)) <= 65_535
                ? new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2)))
                : null;
        if (address == null || address.isUnresolved()) {
            throw new BadInputException(
                    "--listen takes HOST:PORT, such as 127.0.0.1:8080, or 0.0.0.0:8443 for every network.");
        }
        return address;
    }

    public int port() {
        return server.port();
    }

    List<Route> routes() {
        return routes;
    }

    @Override
    public void close() {
        try {
            server.stop();
        } catch (JavalinException e) {
            LOG.warn("Requests that were still in hand were cut off", e);
        }
    }

    private void serve(Route route, Context http) {
        long start = System.nanoTime();
        try {
            send(http, route.answer().apply(new Call(http, admission.apply(http, route))));
        } catch (RuntimeException e) {
            fail(http, e);
        }
        if (metrics != null) {
            metrics.observe(route.method().name() + " " + route.path(), http.statusCode(), System.nanoTime() - start);
        }
    }

    private void fail(Context http, RuntimeException failure) {
        HttpStatus status = switch (failure) {
            case Refusal refusal -> refusal.status;
            case ForbiddenException _ -> HttpStatus.FORBIDDEN;
            case NotFoundException _ -> HttpStatus.NOT_FOUND;
            case ConflictException _ -> HttpStatus.CONFLICT;
            case BadInputException _ -> HttpStatus.BAD_REQUEST;
            case RequestFailedException _, StageException _, NoAnswerException _ -> HttpStatus.BAD_GATEWAY;
            case StoreException e when e.isOutage() -> HttpStatus.SERVICE_UNAVAILABLE;
            default -> HttpStatus.INTERNAL_SERVER_ERROR;
        };
        String message = switch (status) {
            // The store's own words name its host, and this answer may go to a stranger.
            case SERVICE_UNAVAILABLE ->
                "The store does not answer, or its disk is full. Send the same request again later.";
            case INTERNAL_SERVER_ERROR -> "Unexpected error. The details are in the engine's paddock.log.";
            default ->
                secrets.redact(
                        failure instanceof Refusal || failure instanceof NoAnswerException
                                ? String.valueOf(failure.getMessage())
                                : Failures.describe(failure));
        };
        if (status == HttpStatus.INTERNAL_SERVER_ERROR) {
            LOG.error("A request failed", failure);
        }
        if (http.path().startsWith(OpenAiRoutes.PREFIX)) {
            send(
                    http.status(status),
                    OpenAiRoutes.error(
                            status,
                            message,
                            failure instanceof InvalidFieldsException invalid
                                    ? secrets.redact(invalid.errors().getFirst().path())
                                    : null));
            return;
        }
        ObjectNode body = Json.MAPPER.createObjectNode().put("error", message);
        if (failure instanceof InvalidFieldsException invalid) {
            invalid.errors()
                    .forEach(error -> body.withObjectProperty("fields")
                            .put(secrets.redact(error.path()), secrets.redact(error.message())));
        }
        send(http.status(status), body);
    }

    private static void send(Context http, Object answer) {
        if (answer instanceof byte[] bytes) {
            http.result(bytes);
        } else if (!answer.equals(Route.STREAMED)) {
            http.contentType("application/json").result(Json.bytes(answer));
        }
    }

    private static ServerConnector connector(
            Server jetty, HttpConfiguration http, InetSocketAddress address, @Nullable SSLContext tls) {
        SslContextFactory.Server secure = null;
        if (tls != null) {
            secure = new SslContextFactory.Server();
            secure.setSslContext(tls);
            // A probe asks by address, which the certificate does not name.
            http.addCustomizer(new SecureRequestCustomizer(false));
        }
        var connector = new ServerConnector(jetty, secure, new HttpConnectionFactory(http));
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        connector.setAcceptQueueSize(1024);
        return connector;
    }
}
