package dev.paddock.services.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.management.HotSpotDiagnosticMXBean;
import dev.paddock.services.io.Json;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.slf4j.LoggerFactory;

/**
 * Fails any test during which a thread dies of an exception or Paddock logs a warning, and any that leaves a thread in Paddock's
 * code. JUnit finds it as a service.
 */
public final class BackgroundCheck implements BeforeEachCallback, AfterEachCallback {
    private static final Queue<String> ERRORS = new ConcurrentLinkedQueue<>();
    private static final List<String> EXPECTED = new CopyOnWriteArrayList<>();

    private final Duration patience;
    private Set<String> threadsBefore;

    static {
        var appender = new AppenderBase<ILoggingEvent>() {
            @Override
            protected void append(ILoggingEvent event) {
                if (event.getLoggerName().startsWith("dev.paddock") || event.getLevel() == Level.ERROR) {
                    ERRORS.add(event.getThreadName() + ": " + event.getFormattedMessage() + "\n"
                            + ThrowableProxyUtil.asString(event.getThrowableProxy()));
                }
            }
        };
        appender.start();
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).addAppender(appender);
    }

    public BackgroundCheck() {
        this(Duration.ofSeconds(20));
    }

    /** @param patience how long a thread that has been told to stop may take */
    BackgroundCheck(Duration patience) {
        this.patience = patience;
    }

    /** Lets the current test log errors that hold this text. */
    public static void expect(String text) {
        EXPECTED.add(text);
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler(
                (_, failure) -> LoggerFactory.getLogger(BackgroundCheck.class).error("Uncaught", failure));
        threadsBefore = threadsInPaddock().keySet();
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        try {
            await().atMost(patience)
                    .pollDelay(Duration.ZERO)
                    .pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .until(() -> leaked().isEmpty());
        } catch (ConditionTimeoutException _) {
            // Named below, with their stacks.
        }
        List<String> errors = Stream.generate(ERRORS::poll)
                .takeWhile(Objects::nonNull)
                .filter(error -> EXPECTED.stream().noneMatch(error::contains))
                .toList();
        EXPECTED.clear();
        assertThat(errors).as("errors in the background").isEmpty();
        assertThat(leaked()).as("threads that were left running").isEmpty();
    }

    private Collection<String> leaked() throws IOException {
        Map<String, String> threads = threadsInPaddock();
        threads.keySet().removeAll(threadsBefore);
        return threads.values();
    }

    /** Each one's name and stack, by its id. Only a dump lists virtual threads. */
    private static Map<String, String> threadsInPaddock() throws IOException {
        Path dump = Path.of(System.getProperty("java.io.tmpdir"), "threads-" + UUID.randomUUID() + ".json");
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.JSON);
            return Json.MAPPER.readTree(dump.toFile()).findParents("tid").stream()
                    .filter(thread -> thread.path("stack").toString().contains("dev.paddock."))
                    .collect(Collectors.toMap(
                            thread -> thread.path("tid").asText(),
                            thread -> thread.path("name").asText() + " "
                                    + thread.path("stack")
                                            .valueStream()
                                            .map(JsonNode::asText)
                                            .filter(frame -> frame.contains("dev.paddock."))
                                            .toList(),
                            (first, _) -> first,
                            HashMap::new));
        } finally {
            Files.deleteIfExists(dump);
        }
    }
}
