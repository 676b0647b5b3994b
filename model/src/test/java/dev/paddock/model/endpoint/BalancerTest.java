package dev.paddock.model.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.EndpointName;
import dev.paddock.model.subject.SubmissionId;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BalancerTest {
    private static final EndpointName NAME = new EndpointName("chat");

    private static List<SubmissionId> firsts(String... members) {
        List<Member> parsed = Stream.of(members).map(Member::parse).toList();
        return IntStream.range(0, 20_000)
                .mapToObj(user -> Balancer.order(parsed, Balancer.keyOf(NAME, "user" + user))
                        .getFirst())
                .toList();
    }

    @Test
    void membersComeFirstInProportionToTheirWeights() {
        List<SubmissionId> firsts = firsts("a_v1=70", "a_v2=20", "b_v1=10");

        assertThat(Stream.of("a_v1", "a_v2", "b_v1")
                        .map(id -> Math.round(Collections.frequency(firsts, SubmissionId.parse(id)) / 200.0)))
                .containsExactly(70L, 20L, 10L);
    }

    @Test
    void whenACandidateGrowsNobodyGoesBack() {
        List<SubmissionId> before = firsts("a_v1=90", "a_v2=10");
        List<SubmissionId> after = firsts("a_v1=50", "a_v2=50");

        assertThat(IntStream.range(0, before.size())
                        .filter(user ->
                                before.get(user).version() > after.get(user).version()))
                .isEmpty();
    }
}
