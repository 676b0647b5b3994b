package dev.paddock.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.paddock.services.io.Pause;
import dev.paddock.services.io.Secrets;
import dev.paddock.services.targets.Failures;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** For the requests in hand when it is closed. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private static final Duration HEALTH_PATIENCE = Duration.ofSeconds(3);

    private final Secrets secrets;
    private final Authenticator authenticator;
    private final Metrics metrics;
    private final List<Route> routes = new ArrayList<>();
    private final Javalin server;
    private volatile Instant wellAt = Instant.EPOCH;
    private CompletableFuture<?> probe = CompletableFuture.completedFuture(true);

    /** @throws BadInputException if it cannot listen there */
    public ApiServer(Services services, Secrets secrets, InetSocketAddress address, @Nullable SSLContext tls) {
        this.secrets = secrets;
        authenticator = new Authenticator(services.tokens(), services.submissions()::now);
        metrics = new Metrics(services);
        routes.add(new Route(HandlerType.GET, "/health", null, _ -> health(services)));
        routes.add(Route.get("/metrics", metrics::scrape, Token.Access.MONITOR));
        routes.addAll(new ModelRoutes(services).all());
        routes.addAll(new BattleRoutes(services).all());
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
            send(
                    http,
                    route.answer()
                            .apply(new Call(
                                    http, route.roles() == null ? null : authenticator.admit(http, route.roles()))));
        } catch (RuntimeException e) {
            fail(http, e);
        }
        metrics.observe(route.method().name() + " " + route.path(), http.statusCode(), System.nanoTime() - start);
    }

    private void fail(Context http, RuntimeException failure) {
        HttpStatus status = switch (failure) {
            case Refusal refusal -> refusal.status;
            case ForbiddenException _ -> HttpStatus.FORBIDDEN;
            case NotFoundException _ -> HttpStatus.NOT_FOUND;
            case ConflictException _ -> HttpStatus.CONFLICT;
            case BadInputException _ -> HttpStatus.BAD_REQUEST;
            case RequestFailedException _, StageException _ -> HttpStatus.BAD_GATEWAY;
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
                        failure instanceof Refusal ? String.valueOf(failure.getMessage()) : Failures.describe(failure));
        };
        if (status == HttpStatus.INTERNAL_SERVER_ERROR) {
            LOG.error("A request failed", failure);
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
        } else {
            http.contentType("application/json").result(Json.write(answer).getBytes(UTF_8));
        }
    }

    /** Anyone may ask, so the store is asked at most once a second while it is well. */
    private Object health(Services services) {
        Instant now = services.submissions().now();
        if (Duration.between(wellAt, now).abs().toSeconds() > 0) {
            try {
                probeStore(services).get(HEALTH_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE, "The store does not answer.");
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            } catch (InterruptedException e) {
                throw Pause.cancelled();
            }
            wellAt = now;
        }
        return Map.of("status", "ok");
    }

    /** One at a time, so that a frozen store does not gather waiting connections. */
    private synchronized CompletableFuture<?> probeStore(Services services) {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(services.history()::unsentAlerts, Thread::startVirtualThread);
        }
        return probe;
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
