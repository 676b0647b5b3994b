package dev.paddock.model.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.paddock.model.subject.DeploymentName;
import dev.paddock.model.subject.SubmissionId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class SubmissionIdTest {
    @Test
    void stemsMatchTheObservedIds() throws IOException {
        Path observed = Path.of(System.getProperty("shared.data"), "submission-ids.tsv");
        assumeTrue(Files.exists(observed), "needs the observed ids in " + observed);

        var rows = Files.readAllLines(observed).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .toList();

        assertThat(rows)
                .isNotEmpty()
                .allSatisfy(row -> assertThat(SubmissionId.stemOf(row[0])).isEqualTo(row[1]));
    }

    @Test
    void onlyStemsOverTwentyNineCharactersAreHashed() {
        assertThat(SubmissionId.stemOf("Acme/Chat_v1.5-0123456789abcd")).isEqualTo("acme-chat-v1-5-0123456789abcd");
        assertThat(SubmissionId.stemOf("Acme/Chat_v1.5-0123456789abcde"))
                .hasSize(29)
                .matches("acme-chat-v1-5-0123456.*_\\d{1,5}");
    }

    @Test
    void resourceNamesStartWithALetterAndHaveSingleDashes() {
        assertThat(DeploymentName.createdFor(SubmissionId.parse("01-ai-yi-_7501_v12"))
                        .value())
                .isEqualTo("m-01-ai-yi-7501-v12");
    }

    @Property(seed = "1")
    void anyNameGivesAnIdThatParsesBack(
            @ForAll @StringLength(min = 1, max = 80) String name, @ForAll @IntRange(min = 1, max = 9999) int version) {
        var id = new SubmissionId(SubmissionId.stemOf(name), version);

        assertThat(id.stem()).hasSizeLessThanOrEqualTo(29);
        assertThat(SubmissionId.parse(id.toString())).isEqualTo(id);
        assertThat(DeploymentName.createdFor(id).value()).matches("[a-z][a-z0-9]*(-[a-z0-9]+)*");
    }
}
