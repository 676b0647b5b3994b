package dev.paddock.services.targets;

import static java.util.stream.Collectors.joining;

import dev.paddock.model.problem.BadInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The workspace's targets. The first is the default. */
public record Targets(List<Target> all) {
    public Targets {
        all = List.copyOf(all);
    }

    /** @throws BadInputException if there is none of that name */
    public Target named(@Nullable String name) {
        return all.stream()
                .filter(target -> name == null || target.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("There is no target " + name + ". Choose from: "
                        + all.stream().map(Target::name).collect(joining(", ")) + "."));
    }
}
