package dev.paddock.app.release;

import dev.paddock.services.testing.FakeEvaluator;
import dev.paddock.services.testing.FakeHub;
import dev.paddock.services.testing.Pages;
import dev.paddock.services.testing.TinyModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** For .ci/store/freeze: prints the addresses of a Hub with a tiny model, a Hub with the starter, and a judge, and serves them. */
final class StandIns {
    private StandIns() {}

    public static void main(String[] arguments) throws IOException {
        var tiny = new FakeHub(TinyModel.write(Files.createTempDirectory("tiny")));
        var starter = new FakeHub(Path.of(arguments[0]), "10.88.0.1");
        var judge = new FakeEvaluator();
        judge.score = text -> text.length() % 3 == 0 ? 0.9 : 0.1;
        judge.answer = question -> question.length() % 2 == 0 ? "1" : "2";
        Files.writeString(Path.of(arguments[1]), Pages.text("torndown"));
        System.out.println(tiny.url() + " " + starter.url() + " " + judge.url());
    }
}
