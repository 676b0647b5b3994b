package dev.paddock.model.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class TextTest {
    @Property(seed = "1")
    void escapingIsReversible(@ForAll @Chars({'\\', 'n', '\n', '\t', '\r', '$', 'a'}) String text) {
        assertThat(Escapes.escape(text)).doesNotContain("\n");
        assertThat(Escapes.unescape(Escapes.escape(text))).isEqualTo(text);
    }

    @Test
    void figuresCarryUnitsAndRollOverCleanly() {
        assertThat(Units.parameters(134_515_008)).isEqualTo("135M");
        assertThat(Units.parameters(999_900_000)).isEqualTo("1B");
        assertThat(Units.bytes(999_900)).isEqualTo("1 MB");
        assertThat(Units.duration(Duration.ofSeconds(147))).isEqualTo("2 m 27 s");
        assertThat(Units.seconds(0.0042)).isEqualTo("4.2 ms");
        assertThat(Units.seconds(null)).isEqualTo(Units.MISSING);
    }
}
