package dev.paddock.services.targets.kubernetes;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.logs.LogLine;
import dev.paddock.model.text.Sentences;
import dev.paddock.services.io.Json;
import dev.paddock.services.targets.Workloads;
import dev.paddock.services.targets.kubernetes.client.ContainerLogs;
import dev.paddock.services.targets.kubernetes.client.LogPage;
import dev.paddock.services.targets.kubernetes.client.LogPosition;
import dev.paddock.services.targets.kubernetes.client.Pods;
import dev.paddock.services.targets.kubernetes.client.Times;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** The lines of all of a workload's containers, and the cluster's events about it, that follow a cursor. */
final class ClusterOutput {
    /**
     * Stored as JSON.
     *
     * @param positions by pod uid and container
     * @param finished by the same key, the id of a container that has ended and was read to its end
     * @param refused the keys of those whose node has stopped giving their log
     * @param events how often each had happened, by uid
     */
    record Cursor(
            NavigableMap<String, LogPosition> positions,
            NavigableMap<String, String> finished,
            NavigableSet<String> refused,
            NavigableMap<String, Integer> events) {
        Cursor() {
            this(new TreeMap<>(), new TreeMap<>(), new TreeSet<>(), new TreeMap<>());
        }
    }

    private static final int MAX_REMEMBERED = 200;

    private final Cursor before;
    private final Cursor after = new Cursor();
    private final List<Workloads.Line> lines = new ArrayList<>();

    private boolean more;

    private ClusterOutput(Cursor before) {
        this.before = before;
    }

    static Workloads.Output after(String cursor, Snapshot snapshot, ContainerLogs logs) {
        if (snapshot.isEmpty()) {
            return new Workloads.Output(List.of(), cursor);
        }
        var output = new ClusterOutput(cursor.isEmpty() ? new Cursor() : Json.read(cursor, Cursor.class));
        snapshot.events().forEach(output::add);
        for (Pod pod : snapshot.pods()) {
            for (ContainerStatus container : Pods.containers(pod)) {
                output.add(pod, container, prefix(snapshot, pod, container), logs);
            }
        }
        output.rememberTheRest();
        output.lines.sort(Comparator.comparingLong(
                line -> requireNonNullElse(line.time(), Instant.MAX).getEpochSecond()));
        return new Workloads.Output(output.lines, Json.write(output.after), output.more);
    }

    /** Another process may have seen a pod or an event that this snapshot is too old for. Only a large cursor is pruned. */
    private void rememberTheRest() {
        if (before.positions().size() + before.events().size() <= MAX_REMEMBERED) {
            before.positions().forEach(after.positions()::putIfAbsent);
            before.events().forEach((uid, count) -> after.events().merge(uid, count, Math::max));
        }
    }

    private void add(Event event) {
        int count = requireNonNullElse(
                event.getSeries() == null ? event.getCount() : event.getSeries().getCount(), 1);
        String uid = event.getMetadata().getUid();
        after.events().put(uid, count);
        if (count > before.events().getOrDefault(uid, 0) && !routine(event)) {
            lines.add(new Workloads.Line(
                    Times.of(event),
                    "Warning".equals(event.getType()) && !loading(event) ? LogLine.Level.WARN : LogLine.Level.INFO,
                    Workloads.Line.EVENT + event.getReason() + ": " + Sentences.of(event.getMessage(), 1000)
                            + (count > 1 ? " (" + count + " times)" : "")));
        }
    }

    /** KServe warns of these at every healthy start: that there is no Istio, and that it had to write again. */
    private static boolean routine(Event event) {
        return "VirtualServiceCRDNotFound".equals(event.getReason())
                || requireNonNullElse(event.getMessage(), "").contains("the object has been modified");
    }

    /** A startup probe fails for as long as the weights take to load, which is no cause for alarm. */
    private static boolean loading(Event event) {
        return requireNonNullElse(event.getMessage(), "").startsWith("Startup probe failed");
    }

    private void add(Pod pod, ContainerStatus container, String prefix, ContainerLogs logs) {
        String key = pod.getMetadata().getUid() + "/" + container.getName();
        LogPosition position = before.positions().getOrDefault(key, LogPosition.START);
        Optional<String> endedAs = Pods.lastEnd(container)
                .filter(_ -> !Pods.running(container))
                .map(ContainerStateTerminated::getContainerID);
        after.positions().put(key, position);
        String finished = before.finished().get(key);
        if (finished != null) {
            after.finished().put(key, finished);
        }
        if (!Pods.running(container)
                && endedAs.filter(id -> !id.equals(finished)).isEmpty()) {
            return;
        }
        LogPage page = logs.after(pod, container, position);
        if (page.refused()) {
            after.refused().add(key);
            if (!before.refused().contains(key)) {
                lines.add(
                        new Workloads.Line(
                                null,
                                LogLine.Level.WARN,
                                prefix
                                        + "The pod's node does not give out its log. Lines are missing from here until it does."));
            }
            return;
        }
        after.positions().put(key, page.next());
        more |= page.more();
        if (!page.lines().isEmpty()) {
            after.finished().remove(key);
        }
        if (!page.more() && page.continuous()) {
            endedAs.ifPresent(id -> after.finished().put(key, id));
        }
        // The node drops a crashed container's log early, which is no loss if that was read to its end.
        if (!page.continuous() && !page.lines().isEmpty() && finished == null) {
            lines.add(
                    new Workloads.Line(
                            page.lines().getFirst().time(),
                            LogLine.Level.WARN,
                            prefix
                                    + "The node has rotated or dropped this log since it was last read, so lines may be missing here."));
        }
        page.lines().stream()
                .filter(line -> !line.text().isBlank() && !line.text().startsWith(WorkerReport.PROGRESS))
                .forEach(line -> lines.add(
                        new Workloads.Line(line.time(), LogLine.Level.of(line.text()), prefix + line.text())));
    }

    /** Names the pod only among several, and the container unless it is the main one. */
    private static String prefix(Snapshot snapshot, Pod pod, ContainerStatus container) {
        var parts = new ArrayList<String>();
        if (snapshot.pods().size() > 1) {
            parts.add(pod.getMetadata().getName().replaceFirst(".*-", ""));
        }
        if (!container.getName().equals(pod.getSpec().getContainers().getFirst().getName())) {
            parts.add(container.getName());
        }
        return parts.isEmpty() ? "" : "[" + String.join("/", parts) + "] ";
    }
}
