package dev.paddock.views.testing;

import dev.paddock.services.testing.ServicesTest;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a fresh {@link TestWindow} on its workspace. */
public abstract class ViewModelTest extends ServicesTest {
    protected TestWindow window;

    @BeforeEach
    protected final void openWindow() {
        window = new TestWindow(fixture);
    }
}
