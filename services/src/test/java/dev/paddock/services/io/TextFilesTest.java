package dev.paddock.services.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsEachEncodingWithAndWithoutItsMark(Charset charset) throws IOException {
        for (String text : List.of("", "a", "né: \uFFFD 🙂\r\n")) {
            for (String mark : List.of("", "\uFEFF")) {
                Path file = Files.write(folder.resolve("text"), (mark + text).getBytes(charset));
                assertThat(TextFiles.read(file, 100)).isEqualTo(text);
                try (Reader reader = TextFiles.reader(Files.newInputStream(file))) {
                    assertThat(reader.readAllAsString()).isEqualTo(text);
                }
            }
        }
    }

    @Test
    void anotherEncodingIsRefusedAndNotGuessed() throws IOException {
        Path file = Files.writeString(folder.resolve("text"), "Zoë won", StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> TextFiles.read(file, 100)).hasMessageContaining("Save it as UTF-8");
    }
}
