package dev.paddock.model.logs;

import java.util.List;

/** A log's stages in their order, each with its first line, and the sources that it has. */
public record LogOutline(List<Start> stages, List<String> sources) {
    public record Start(String stage, long line) {}

    public List<String> stageNames() {
        return stages.stream().map(Start::stage).distinct().toList();
    }
}
