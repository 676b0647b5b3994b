package dev.paddock.services.load;

import dev.paddock.model.load.Conditions;
import dev.paddock.model.load.LoadPlan;
import dev.paddock.model.load.ServerReading;
import dev.paddock.services.db.JsonColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON in which the store keeps a {@link Conditions}. Its keys are released, and never change. */
record StoredConditions(
        StoredLoadPlan plan,
        List<StoredServerReading> server,
        double clientCpu,
        double clientDelayS,
        @Nullable String stopped) {
    static final JsonColumn<Conditions> COLUMN =
            new JsonColumn<>("conditions", StoredConditions.class, StoredConditions::of, StoredConditions::value);

    static StoredConditions of(Conditions value) {
        return new StoredConditions(
                StoredLoadPlan.of(value.plan()),
                value.server().stream().map(StoredServerReading::of).toList(),
                value.clientCpu(),
                value.clientDelayS(),
                value.stopped());
    }

    Conditions value() {
        return new Conditions(
                plan.value(),
                server.stream().map(StoredServerReading::value).toList(),
                clientCpu,
                clientDelayS,
                stopped);
    }

    record StoredLoadPlan(
            LoadPlan.Arrivals arrivals,
            int concurrency,
            @Nullable Double rate,
            @Nullable Integer requests,
            @Nullable Double durationS,
            int warmUp,
            double timeoutS,
            boolean stream,
            @Nullable String prompts,
            boolean verbatim,
            @Nullable Integer promptTokens,
            @Nullable Integer outputTokens,
            boolean ignoreEos,
            boolean chat,
            double budgetS,
            @Nullable Double firstTokenBudgetS) {
        static StoredLoadPlan of(LoadPlan value) {
            return new StoredLoadPlan(
                    value.arrivals(),
                    value.concurrency(),
                    value.rate(),
                    value.requests(),
                    value.durationS(),
                    value.warmUp(),
                    value.timeoutS(),
                    value.stream(),
                    value.prompts(),
                    value.verbatim(),
                    value.promptTokens(),
                    value.outputTokens(),
                    value.ignoreEos(),
                    value.chat(),
                    value.budgetS(),
                    value.firstTokenBudgetS());
        }

        LoadPlan value() {
            return new LoadPlan(
                    arrivals,
                    concurrency,
                    rate,
                    requests,
                    durationS,
                    warmUp,
                    timeoutS,
                    stream,
                    prompts,
                    verbatim,
                    promptTokens,
                    outputTokens,
                    ignoreEos,
                    chat,
                    budgetS,
                    firstTokenBudgetS);
        }
    }

    record StoredServerReading(
            double second,
            @Nullable Double running,
            @Nullable Double waiting,
            @Nullable Double cacheUsed,
            @Nullable Double prefixQueries,
            @Nullable Double prefixHits,
            @Nullable Double preemptions,
            @Nullable Double finished) {
        static StoredServerReading of(ServerReading value) {
            return new StoredServerReading(
                    value.second(),
                    value.running(),
                    value.waiting(),
                    value.cacheUsed(),
                    value.prefixQueries(),
                    value.prefixHits(),
                    value.preemptions(),
                    value.finished());
        }

        ServerReading value() {
            return new ServerReading(
                    second, running, waiting, cacheUsed, prefixQueries, prefixHits, preemptions, finished);
        }
    }
}
