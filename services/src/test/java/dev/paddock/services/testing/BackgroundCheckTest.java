package dev.paddock.services.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.paddock.services.io.Repeater;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class BackgroundCheckTest {
    private final BackgroundCheck check = new BackgroundCheck(Duration.ofMillis(200));

    @Test
    void aThreadThatDiesFailsTheTest() throws Exception {
        check.beforeEach(null);
        Thread.startVirtualThread(() -> {
                    throw new IllegalStateException("unseen");
                })
                .join();

        assertThatThrownBy(() -> check.afterEach(null)).hasMessageContaining("unseen");
    }

    @Test
    void soDoesOneThatIsLeftRunning() throws Exception {
        check.beforeEach(null);
        var ran = new CountDownLatch(1);
        try (var repeater = new Repeater("forgotten", Duration.ofHours(1), ran::countDown)) {
            repeater.start();
            ran.await();

            assertThatThrownBy(() -> check.afterEach(null)).hasMessageContaining("forgotten");
        }
    }
}
