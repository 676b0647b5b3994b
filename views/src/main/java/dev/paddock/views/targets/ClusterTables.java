package dev.paddock.views.targets;

import static dev.paddock.views.widgets.Widgets.label;
import static dev.paddock.views.widgets.Widgets.menuItem;
import static dev.paddock.views.widgets.Widgets.named;
import static dev.paddock.views.widgets.Widgets.withId;

import dev.paddock.model.subject.SubmissionId;
import dev.paddock.model.submission.Submission;
import dev.paddock.model.targets.Inventory;
import dev.paddock.model.targets.setup.ClusterReport;
import dev.paddock.model.text.Escapes;
import dev.paddock.model.text.Units;
import dev.paddock.views.widgets.Tables;
import dev.paddock.views.widgets.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** The Cluster screen's three tables. */
record ClusterTables(ClusterViewModel model, Consumer<SubmissionId> open) {
    TableView<ClusterReport.Service> services() {
        TableView<ClusterReport.Service> table = table(
                "services",
                ClusterReport::services,
                service -> service.submission().id(),
                "This workspace has deployed nothing here. Others' servers are on the Serving screen.",
                List.of(
                        Tables.badges(
                                "Health", 120, service -> new SimpleObjectProperty<>(ClusterViewModel.health(service))),
                        Tables.fixed(
                                "Submission",
                                240,
                                service -> service.submission().id().toString()),
                        Tables.fixed("The cluster says", 230, ClusterReport.Service::state),
                        Tables.numeric(Tables.column(
                                "Last completion",
                                120,
                                service -> model.now()
                                        .map(now -> Units.ago(
                                                service.submission().health().answeredAt(), now)))),
                        Tables.fixed(
                                "Endpoint",
                                430,
                                service -> Escapes.show(service.submission().endpoint()))));
        Supplier<Optional<Submission>> chosen = () ->
                Optional.ofNullable(table.getSelectionModel().getSelectedItem()).map(ClusterReport.Service::submission);
        Runnable openChosen = () -> chosen.get().map(Submission::id).ifPresent(open);
        table.setContextMenu(new ContextMenu(
                menuItem("Open the submission", openChosen),
                menuItem(
                        "Copy the endpoint",
                        () -> chosen.get().map(Submission::endpoint).ifPresent(Widgets::copy))));
        Tables.onOpen(table, openChosen);
        return table;
    }

    TableView<ClusterReport.Holding> holders() {
        return table(
                "holders",
                ClusterReport::holders,
                holder -> holder.pod().pod(),
                "No pod holds a GPU.",
                List.of(
                        Tables.fixed("Holder", 230, ClusterReport.Holding::name),
                        Tables.fixed("Developer", 85, holder -> Escapes.show(holder.developer())),
                        Tables.fixed(
                                "Type", 150, holder -> Escapes.show(holder.pod().type())),
                        Tables.numeric(Tables.fixed(
                                "GPUs",
                                55,
                                holder -> String.valueOf(holder.pod().gpus()))),
                        Tables.numeric(Tables.column(
                                "GPU-hours",
                                90,
                                holder -> model.now()
                                        .map(now -> Units.hours(holder.pod().gpuHours(now)))))));
    }

    TableView<Inventory.Resource> orphans() {
        TableView<Inventory.Resource> table = table(
                "orphans",
                ClusterReport::orphans,
                Inventory.Resource::location,
                "Nothing has been left behind.",
                List.of(
                        Tables.fixed("No record refers to", 380, Inventory.Resource::location),
                        Tables.fixed("State", 150, Inventory.Resource::state),
                        Tables.numeric(Tables.column(
                                "Age",
                                60,
                                orphan -> model.now()
                                        .map(now -> orphan.since() == null
                                                ? Units.MISSING
                                                : Units.age(orphan.since(), now))))));
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        return table;
    }

    private <R> TableView<R> table(
            String id,
            Function<ClusterReport, List<R>> rows,
            Function<R, Object> identity,
            String ifEmpty,
            List<TableColumn<R, ?>> columns) {
        return withId(
                id,
                named(
                        "The cluster's " + id,
                        Tables.following(
                                model.report().map(rows).orElse(List.of()),
                                identity,
                                label(ifEmpty, "muted"),
                                columns)));
    }
}
