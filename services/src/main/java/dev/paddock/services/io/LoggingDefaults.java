package dev.paddock.services.io;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.core.spi.ContextAwareBase;
import org.slf4j.Logger;

/** What every process logs, jobs and servers included. Logback finds it as a service. Nothing is written until an appender is added. */
public final class LoggingDefaults extends ContextAwareBase implements Configurator {
    @Override
    public ExecutionStatus configure(LoggerContext logging) {
        logging.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        // It logs a sign-in helper's output, token and all, when it cannot parse that. Its failures are reported where
        // they are caught.
        logging.getLogger("io.fabric8").setLevel(Level.OFF);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
