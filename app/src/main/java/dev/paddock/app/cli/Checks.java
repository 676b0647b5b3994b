package dev.paddock.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.model.targets.Check;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import java.util.ArrayList;
import java.util.List;

/** The findings of a doctor or a test. */
public final class Checks {
    private Checks() {}

    public static List<List<String>> rows(List<Check> checks) {
        var rows = new ArrayList<List<String>>();
        for (Check check : checks) {
            rows.add(List.of("", Units.word(check.result()), check.name(), check.detail()));
            if (check.fix() != null) {
                rows.add(List.of("", "", "", "Fix: " + check.fix()));
            }
        }
        return rows;
    }

    public static ObjectNode json(Check check) {
        return Json.MAPPER
                .createObjectNode()
                .put("check", check.name())
                .put("result", Units.word(check.result()))
                .put("detail", check.detail())
                .put("fix", check.fix());
    }

    public static boolean anyFailed(List<Check> checks) {
        return checks.stream().anyMatch(check -> check.result() == Check.Severity.FAILED);
    }
}
