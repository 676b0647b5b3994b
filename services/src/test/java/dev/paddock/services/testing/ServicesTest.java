package dev.paddock.services.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh {@link TestWorkspace}. */
public abstract class ServicesTest {
    @TempDir
    protected Path folder;

    protected TestWorkspace fixture;
    protected FakeTarget target;

    @BeforeEach
    protected final void openWorkspace() {
        fixture = new TestWorkspace(folder);
        target = fixture.target;
    }

    @AfterEach
    protected final void closeWorkspace() {
        fixture.close();
    }
}
