package dev.paddock.app.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.app.testing.Shell;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** One deployment and its teardown, with something breaking at every step. */
@Tag(ClusterTest.SLOW)
@EnabledIfEnvironmentVariable(named = ClusterTest.IN_CLUSTER, matches = ".+")
class DrillsIT extends ClusterTest {
    @Test
    void aRunSurvivesAnEngineKillAnApiRestartAnExpiredTokenAndAnS3Outage() throws Exception {
        hub.secondHalf = new CountDownLatch(1);
        submit();
        Process first = startEngine();
        untilListed(" MB / ");
        String job = jobUid();

        first.destroyForcibly().waitFor();
        startEngine();
        untilLogged("Adopting the running job", 1);

        TestNamespace.service("stop", "apiserver");
        untilLogged("Waiting: The cluster test cannot be reached", 1);
        TestNamespace.service("start", "apiserver");
        untilLogged("Adopting the running job", 2);

        namespace.expireToken();
        untilListed("Upload blocked");
        assertThat(shell.ok("show", ID).out()).contains("no longer accepts your credentials (401)", "Sign in again");
        namespace.signIn();
        untilLogged("Adopting the running job", 3);
        assertThat(jobUid()).isEqualTo(job);

        TestNamespace.service("stop", "minio");
        hub.secondHalf.countDown();
        untilLogged("S3 is not answering", 1);
        TestNamespace.service("start", "minio");
        untilListed("deployed");
        assertThat(log(ID))
                .containsOnlyOnce("Starting job")
                .containsOnlyOnce("Starting server")
                .doesNotContain("Attempt 2", "may be missing");
        assertThat(log(ID).lines().filter(line -> line.contains("-uploader: ") && !line.contains("[event]")))
                .isNotEmpty()
                .doesNotHaveDuplicates();

        TestNamespace.service("stop", "minio");
        shell.ok("teardown", ID, "--yes");
        untilListed("Drop weights waiting");
        assertThat(shell.ok("list").out()).doesNotContain("torndown");
        TestNamespace.service("start", "minio");
        untilListed("torndown");
        assertNothingIsLeft();
    }

    @Test
    void aTeardownStaysPendingThroughA401() throws Exception {
        deploy();
        namespace.expireToken();
        slowly().until(() -> shell.run("cluster").code() == 3);

        Shell.Output shown = shell.ok("show", ID, "--json");
        assertThat(shown.json().path("answering").asBoolean()).isTrue();
        assertThat(shown.err()).contains("The cluster could not be asked");
        assertThat(shell.run("teardown", ID, "--yes", "--wait").code()).isEqualTo(3);
        assertThat(namespace.pods()).hasSize(1);

        namespace.signIn();
        shell.ok("engine", "--until-idle");
        assertNothingIsLeft();
    }

    private String jobUid() {
        return namespace
                .admin
                .batch()
                .v1()
                .jobs()
                .withName("acme-tiny-v1-uploader")
                .get()
                .getMetadata()
                .getUid();
    }
}
