package dev.paddock.app.wiring;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import dev.paddock.services.io.SafeFiles;
import dev.paddock.services.io.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.logging.Level;
import java.util.logging.LogManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Where warnings and stack traces go, Paddock's and its libraries'. Secrets are masked in them. */
public final class Diagnostics {
    private static final String PATTERN =
            "%d{yyyy-MM-dd'T'HH:mm:ss.SSSX, UTC} %-5level [%thread] %logger{0} {%mdc} %msg%n";
    private static final long MAX_BYTES = 5_000_000;

    private Diagnostics() {}

    /** Takes over what would otherwise reach the terminal: uncaught failures, and the logs of JavaFX and the database driver. */
    public static void install() {
        LogManager.getLogManager().reset();
        var root = java.util.logging.Logger.getLogger("");
        root.setLevel(Level.WARNING);
        root.addHandler(new SLF4JBridgeHandler() {
            @Override
            public void publish(java.util.logging.LogRecord entry) {
                // JavaFX warns at every start that it is on the class path, where it works as well.
                if (!String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration")) {
                    super.publish(entry);
                }
            }
        });
        Thread.setDefaultUncaughtExceptionHandler(
                (_, failure) -> LoggerFactory.getLogger(Diagnostics.class).error("Uncaught", failure));
    }

    /**
     * Logback's own file appender keeps its file open, and several processes share this one.
     *
     * @return what stops it
     */
    static Runnable writeTo(Path file, Secrets secrets) {
        return attach(new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                try {
                    if (file.toFile().length() > MAX_BYTES) {
                        Files.move(file, Path.of(file + ".1"), StandardCopyOption.REPLACE_EXISTING);
                    }
                    Files.writeString(
                            file,
                            masked(secrets).doLayout(event),
                            StandardOpenOption.CREATE,
                            StandardOpenOption.APPEND);
                } catch (IOException e) {
                    System.err.println("paddock: could not write " + file + ": " + SafeFiles.reason(e));
                }
            }
        });
    }

    /** @return what stops it */
    static Runnable writeToStandardOutput(Secrets secrets) {
        var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
        encoder.setLayout(masked(secrets));
        var console = new ConsoleAppender<ILoggingEvent>();
        console.setEncoder(encoder);
        return attach(console);
    }

    private static Runnable attach(Appender<ILoggingEvent> appender) {
        var root = logging().getLogger(Logger.ROOT_LOGGER_NAME);
        appender.setContext(logging());
        appender.start();
        root.addAppender(appender);
        return () -> root.detachAppender(appender);
    }

    private static PatternLayout masked(Secrets secrets) {
        var layout = new PatternLayout() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return secrets.redact(super.doLayout(event));
            }
        };
        layout.setContext(logging());
        layout.setPattern(PATTERN);
        layout.start();
        return layout;
    }

    private static LoggerContext logging() {
        return (LoggerContext) LoggerFactory.getILoggerFactory();
    }
}
