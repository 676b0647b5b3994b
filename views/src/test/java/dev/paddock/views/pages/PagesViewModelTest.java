package dev.paddock.views.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.services.testing.Pages;
import dev.paddock.views.testing.ViewModelTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class PagesViewModelTest extends ViewModelTest {
    @Test
    void aCleanImportOpensItsSubmissionAndOneWithRefusalsWaitsToBeRead() throws IOException {
        var opened = new ArrayList<SubmissionId>();
        var model = new PagesViewModel(window.context, fixture.services.pages(), opened::add);
        model.importText(Pages.text("deployed"));
        window.settle();
        assertThat(opened).containsExactly(SubmissionId.parse(Pages.ID));
        assertThat(model.showing().get()).isFalse();

        window.picked = Files.createDirectory(folder.resolve("pages"));
        Files.writeString(window.picked.resolve("notes.txt"), "Shopping");
        Files.writeString(window.picked.resolve("cut.txt"), "submission_id: other_v1\nstatus: failed\nnum_wins: 3");
        model.chooseFolder();
        window.settle();

        assertThat(model.summary().get()).isEqualTo("1 imported, 1 refused.");
        assertThat(model.remarks().getValue())
                .satisfiesExactly(
                        line -> assertThat(line).contains("notes.txt is no submission page"),
                        line -> assertThat(line).contains("other_v1 imported", "cut off before its log"));
        assertThat(model.showing().get()).isTrue();
    }
}
