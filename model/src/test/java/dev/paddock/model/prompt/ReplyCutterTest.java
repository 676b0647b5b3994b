package dev.paddock.model.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ReplyCutterTest {
    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.strings()
                .withChars("ab \n")
                .ofMinLength(1)
                .ofMaxLength(4)
                .list()
                .ofMaxSize(6);
    }

    @Property(seed = "11", tries = 5000)
    void aStreamSaysExactlyWhatTheWholeReplyWouldHave(
            @ForAll("texts") List<String> pieces, @ForAll("texts") List<String> stoppingWords) {
        var cutter = new ReplyCutter(stoppingWords);
        var streamed = new StringBuilder();
        pieces.forEach(piece -> streamed.append(cutter.add(piece)));

        assertThat(streamed + cutter.end())
                .isEqualTo(Candidate.cut(String.join("", pieces), List.of(), stoppingWords)
                        .text());
    }
}
