package dev.paddock.views.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.paddock.model.fields.FormField;
import dev.paddock.model.fields.FormValues;
import dev.paddock.model.fields.InvalidFieldsException;
import dev.paddock.model.fields.Rule;
import dev.paddock.model.submission.RankingRule;
import dev.paddock.services.rating.Leaderboards;
import dev.paddock.services.workspace.Settings;
import dev.paddock.services.workspace.SettingsFile;
import dev.paddock.services.workspace.Storage;
import dev.paddock.styles.Tone;
import dev.paddock.views.context.ViewContext;
import dev.paddock.views.form.FormViewModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every setting of {@code settings.yaml}, and those that are kept in the store. */
final class WorkspaceViewModel {
    static final FormField RETENTION = FormField.of(
            "log_retention_days",
            "Keep logs, days",
            Rule.integer(1, Storage.MAX_DAYS),
            "For the whole team, and at once. Empty for ever.");

    static final FormField RANKING = FormField.of(
                    "ranked_output_tokens",
                    "Ranked output tokens",
                    Rule.text(text -> RankingRule.parse(text).isPresent(), "a number of tokens, or any"),
                    "The max_output_tokens needed for a rank, or any. For the whole team.")
            .byDefault(RankingRule.DEFAULT);

    private static final List<FormField> STORED = List.of(RETENTION, RANKING);

    private record Choices(
            Map<String, String> file, @Nullable Integer retentionDays, RankingRule ranking) {}

    private final ViewContext context;
    private final SettingsFile settings;
    private final Storage storage;
    private final Leaderboards leaderboards;
    private final FormViewModel<Choices> form;

    WorkspaceViewModel(ViewContext context, SettingsFile settings, Storage storage, Leaderboards leaderboards) {
        this.settings = settings;
        this.storage = storage;
        this.leaderboards = leaderboards;
        this.context = context;
        form = new FormViewModel<>(
                context,
                Stream.concat(STORED.stream(), Settings.FIELDS.stream()).toList(),
                this::read);
        context.drafts().track("the workspace's settings", form.changed());
        load();
    }

    FormViewModel<?> form() {
        return form;
    }

    void save() {

        form.ifValid(choices -> context.perform(
                () -> {
                    settings.save(choices.file());
                    if (!Objects.equals(choices.retentionDays(), storage.facts().retentionDays())) {
                        storage.keepLogs(choices.retentionDays());
                    }
                    if (!choices.ranking().equals(leaderboards.rankingRule())) {
                        leaderboards.setRankingRule(choices.ranking());
                    }
                },
                () -> {
                    context.messages().tell(Tone.SUCCESS, "Saved. The settings take effect when Paddock next starts.");
                    load();
                }));
    }

    private void load() {
        context.attempt(
                () -> {
                    var values = new HashMap<>(settings.values());
                    Optional.ofNullable(storage.facts().retentionDays())
                            .ifPresent(days -> values.put(RETENTION.key(), days.toString()));
                    values.put(RANKING.key(), leaderboards.rankingRule().toString());
                    return values;
                },
                form::load);
    }

    private Choices read(Map<String, String> values) {
        var file = new HashMap<>(values);
        var stored = new HashMap<String, String>();
        STORED.forEach(field -> stored.put(field.key(), requireNonNullElse(file.remove(field.key()), "")));
        var fields = new FormValues(STORED, stored);
        try {
            SettingsFile.check(file);
        } catch (InvalidFieldsException e) {
            e.errors().forEach(error -> fields.reject(error.path(), error.message()));
        }
        String kubeconfig = file.getOrDefault("kubeconfig", "").strip();
        if (!kubeconfig.isEmpty() && !settings.hasKubeconfig(kubeconfig)) {
            fields.reject("kubeconfig", "names no file on this computer");
        }
        fields.finish("The settings");
        return new Choices(
                file,
                fields.given(RETENTION.key(), Integer.class),
                RankingRule.parse(fields.get(RANKING.key(), String.class)).orElseThrow());
    }
}
