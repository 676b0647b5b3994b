package dev.paddock.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.services.testing.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotifierTest {
    @Test
    void theTextReachesTheDesktopAsOneArgumentAndNoMarkup(@TempDir Path folder) throws IOException {
        Path program =
                Files.writeString(folder.resolve("notify-send"), "#!/bin/sh\nprintf '%s\\n' \"$@\" >\"$0.got\"\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Notifier.show("-x $(id) <b>", Map.of("PATH", folder.toString()));
        TestWorkspace.eventually()
                .untilAsserted(() -> assertThat(folder.resolve("notify-send.got"))
                        .content()
                        .endsWith("--\nPaddock\n-x $(id) &lt;b&gt;\n"));
    }
}
