package dev.paddock.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.io.Secrets;
import dev.paddock.services.testing.BackgroundCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

class DiagnosticsTest {
    @Test
    void entriesNameTheirRunHideSecretsAndRollOver(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("paddock.log");
        BackgroundCheck.expect("broke");
        Runnable stop = Diagnostics.writeTo(file, new Secrets(Map.of(Secrets.HUB_TOKEN, "s3cr3t-token")));
        try (var _ = MDC.putCloseable("run", "7")) {
            assertThat(file).doesNotExist();
            LoggerFactory.getLogger(DiagnosticsTest.class).error("It broke", new IllegalStateException("s3cr3t-token"));
            assertThat(file)
                    .content()
                    .contains("run=7", "It broke", "IllegalStateException: [secret]")
                    .doesNotContain("s3cr3t");

            Files.write(file, new byte[5_000_001]);
            LoggerFactory.getLogger(DiagnosticsTest.class).warn("It broke again");
        } finally {
            stop.run();
        }

        assertThat(file).content().startsWith("20").contains("It broke again");
        assertThat(Path.of(file + ".1")).hasSize(5_000_001);
    }
}
