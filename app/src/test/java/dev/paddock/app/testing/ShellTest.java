package dev.paddock.app.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh {@link Shell}, and ends whatever it left running. */
public abstract class ShellTest {
    /** The first version of the fake Hub's repository. */
    protected static final String ID = "acme-tiny_v1";

    @TempDir
    protected Path folder;

    protected Shell shell;

    @BeforeEach
    final void openShell() {
        shell = new Shell(folder);
    }

    @AfterEach
    final void closeShell() {
        shell.close();
    }
}
