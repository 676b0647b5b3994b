package dev.paddock.app.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.rolling.FixedWindowRollingPolicy;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.FileSize;
import dev.paddock.services.io.Secrets;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.LogManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Where warnings and stack traces go, Paddock's and its libraries'. Secrets are masked in them. */
public final class Diagnostics {
    private static final String PATTERN =
            "%d{yyyy-MM-dd'T'HH:mm:ss.SSSX, UTC} %-5level [%thread] %logger{0} {%mdc} %msg%n";
    private static final FileSize MAX_SIZE = new FileSize(5_000_000);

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

    /** @return what stops it */
    static Runnable writeTo(Path file, Secrets secrets) {
        // The file is opened for each entry, because several processes share it, and any of them may roll it over.
        return attach(new UnsynchronizedAppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                Appender<ILoggingEvent> opened = open(file, secrets);
                opened.doAppend(event);
                opened.stop();
            }
        });
    }

    /** @return what stops it */
    static Runnable writeToStandardOutput(Secrets secrets) {
        return attach(masked(new ConsoleAppender<>(), secrets));
    }

    private static Runnable attach(Appender<ILoggingEvent> appender) {
        var root = logging().getLogger(Logger.ROOT_LOGGER_NAME);
        appender.setContext(logging());
        appender.start();
        root.addAppender(appender);
        return () -> root.detachAppender(appender);
    }

    private static Appender<ILoggingEvent> open(Path file, Secrets secrets) {
        RollingFileAppender<ILoggingEvent> appender = masked(new RollingFileAppender<>(), secrets);
        appender.setFile(file.toString());
        var rolling = new FixedWindowRollingPolicy();
        rolling.setContext(logging());
        rolling.setParent(appender);
        // A pattern gives these characters a meaning.
        rolling.setFileNamePattern(file.toString().replaceAll("[%()]", "\\\\$0") + ".%i");
        rolling.setMaxIndex(1);
        rolling.start();
        var trigger = new SizeBasedTriggeringPolicy<ILoggingEvent>();
        trigger.setMaxFileSize(MAX_SIZE);
        appender.setRollingPolicy(rolling);
        appender.setTriggeringPolicy(trigger);
        trigger.start();
        appender.start();
        return appender;
    }

    private static <A extends OutputStreamAppender<ILoggingEvent>> A masked(A appender, Secrets secrets) {
        var layout = new PatternLayout() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return secrets.redact(super.doLayout(event));
            }
        };
        layout.setContext(logging());
        layout.setPattern(PATTERN);
        layout.start();
        var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
        encoder.setLayout(layout);
        encoder.setCharset(UTF_8);
        appender.setContext(logging());
        appender.setEncoder(encoder);
        return appender;
    }

    private static LoggerContext logging() {
        return (LoggerContext) LoggerFactory.getILoggerFactory();
    }
}
