package dev.paddock.views.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.subject.Topic;
import dev.paddock.services.db.ChangeSet;
import dev.paddock.views.testing.ViewModelTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class LiveTest extends ViewModelTest {
    private final List<String> results = new ArrayList<>();

    @Test
    void manyRefreshesDuringAReadCostOneMoreRead() {
        var reads = new AtomicInteger();
        var live = new Live<String>(window.context.tasks(), results::add);

        live.show(() -> "read " + reads.incrementAndGet());
        IntStream.range(0, 100).forEach(_ -> live.refresh());
        assertThat(live.loading().get()).isTrue();
        window.settle();

        assertThat(results).containsExactly("read 1", "read 2");
        assertThat(live.loading().get()).isFalse();
    }

    @Test
    void theAnswerToAReplacedQueryIsDropped() {
        var live = new Live<String>(window.context.tasks(), results::add);
        live.show(() -> "old");
        window.background.remove().run();

        live.show(() -> "new");
        window.settle();

        assertThat(results).containsExactly("new");
    }

    @Test
    void aFailureIsShownUntilAReadSucceeds() {
        var broken = new AtomicBoolean(true);
        var live = new Live<String>(window.context.tasks(), results::add);
        live.show(() -> {
            if (broken.getAndSet(false)) {
                throw new BadInputException("The disk is gone.");
            }
            return "back";
        });
        window.settle();
        assertThat(live.error().get()).isEqualTo("The disk is gone.");

        live.refresh();
        window.settle();

        assertThat(live.error().get()).isEmpty();
        assertThat(results).containsExactly("back");
    }

    @Test
    void changesCrossToTheWindowAsOneBatch() {
        var batches = new ArrayList<Set<SubmissionId>>();
        window.context.changes().listen(changed -> batches.add(changed.submissions(Topic.STATE)));

        IntStream.rangeClosed(1, 50)
                .forEach(version -> window.context
                        .changes()
                        .accept(new ChangeSet(
                                Set.of(new ChangeSet.Entry(Topic.STATE, new SubmissionId("a", version))), false)));

        assertThat(window.ui).hasSize(1);
        window.settle();
        assertThat(batches).singleElement().matches(batch -> batch.size() == 50);
    }

    @Test
    void timeCausesAReadOnlyAfterAnIntervalWithNone() {
        var reads = new AtomicInteger();
        var live = new Live<Integer>(window.context.tasks(), _ -> {});
        live.show(reads::incrementAndGet);
        live.ageWhile(new SimpleBooleanProperty(true), window.context, Duration.ofSeconds(20));
        window.advance(Duration.ofSeconds(20));
        assertThat(reads).hasValue(1);
        window.advance(Duration.ofSeconds(20));
        assertThat(reads).hasValue(2);
        window.advance(Duration.ofSeconds(20));
        assertThat(reads).hasValue(3);
    }
}
