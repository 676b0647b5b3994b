package dev.paddock.app.cli.submission;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.paddock.app.cli.Cli;
import dev.paddock.app.cli.ExitCode;
import dev.paddock.model.fields.Documents;
import dev.paddock.model.problem.BadInputException;
import dev.paddock.model.sizing.CacheEstimate;
import dev.paddock.model.sizing.SizeReport;
import dev.paddock.model.sizing.Sizing;
import dev.paddock.model.submission.spec.GenerationParams;
import dev.paddock.model.submission.spec.Spec;
import dev.paddock.model.submission.spec.SpecReader;
import dev.paddock.model.text.Units;
import dev.paddock.services.io.Json;
import dev.paddock.services.sizing.Sizes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "size",
        description = "Say how many GPUs a model needs, and how many replies they hold at once. Reads no weights.")
final class SizeCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "REPO|FOLDER", description = "The model; overrides the spec's model_repo.")
    private @Nullable String source;

    @Option(
            names = "--gpu-memory-gb",
            paramLabel = "N",
            description = "Of one GPU. By default the target's, or else 80.")
    private @Nullable Integer gpuMemoryGb;

    @Option(names = "--gpus", paramLabel = "N", description = "Of one replica. By default the fewest that will do.")
    private @Nullable Integer gpus;

    @Mixin
    private SpecOptions options;

    private final Cli cli;

    SizeCommand(Cli cli) {
        this.cli = cli;
    }

    @Override
    public Integer call() {
        if (gpuMemoryGb != null && (gpuMemoryGb < 1 || gpuMemoryGb > 1000)) {
            throw new BadInputException("--gpu-memory-gb must be from 1 to 1000.");
        }
        Map<String, Object> document = options.of(source, cli.directory);
        Spec spec = SpecReader.read(
                gpus == null ? document : Documents.overlay(document, Documents.at("serving.gpus", gpus)),
                (read, fields) -> {
                    if (!read.onMkml() && !Spec.GPU_QUANTIZATIONS.contains(read.quantization())) {
                        fields.reject("quantization", "must be " + String.join(" or ", Spec.GPU_QUANTIZATIONS));
                    }
                });
        Sizes sizes = cli.services().sizes();
        SizeReport report = sizes.report(sizes.describe(spec, options.target), spec, options.target, gpuMemoryGb);
        if (cli.json) {
            ObjectNode json = json(report.sizing())
                    .put("architecture", report.architecture())
                    .put("gpu_memory_gb", report.sizing().gpuMemoryGb());
            ObjectNode others = json.putObject("quantizations");
            report.others().forEach((quantization, other) -> others.set(quantization, json(other)));
            cli.terminal.json(json);
        } else {
            print(report, spec);
        }
        return ExitCode.DONE;
    }

    private void print(SizeReport report, Spec spec) {
        Sizing sizing = report.sizing();
        GenerationParams params = spec.generationParams();
        cli.terminal.result(report.architecture() + " on GPUs of " + sizing.gpuMemoryGb() + " GB. A reply is "
                + Units.count(params.maxInputTokens(), "token") + " in, and " + params.bestOf() + " × "
                + params.maxOutputTokens() + " out.");
        cli.terminal.table(
                List.of("QUANTIZATION", "WEIGHTS", "GPUS", "CACHE PER TOKEN", "CACHE IN TOKENS", "REPLIES AT ONCE"),
                Stream.concat(
                        Stream.of(row(spec.quantization(), sizing)),
                        report.others().entrySet().stream().map(other -> row(other.getKey(), other.getValue()))));
        Stream.of(sizing.objection(), sizing.warning())
                .filter(Objects::nonNull)
                .forEach(remark -> cli.terminal.result(remark.toString()));
        if (sizing.fits() && sizing.cache() == null) {
            cli.terminal.result(
                    "The cache of this architecture is unknown, so the GPUs allow a fifth more than the weights, and 2 GB.");
        }
        if (report.assumed()) {
            cli.terminal.note("The target names no GPUs. Give --gpu-memory-gb for yours.");
        }
    }

    private static List<String> row(String quantization, Sizing sizing) {
        Optional<CacheEstimate> cache = Optional.ofNullable(sizing.cache());
        String none = sizing.fits() ? "unknown" : Units.MISSING;
        return List.of(
                quantization,
                Units.bytes(sizing.weightBytes()),
                sizing.fits() ? String.valueOf(sizing.gpus()) : "does not fit",
                cache.map(known -> Units.bytes(known.bytesPerToken())).orElse(none),
                cache.map(CacheEstimate::tokens).orElse(none),
                cache.map(CacheEstimate::replies).orElse(none));
    }

    private static ObjectNode json(Sizing sizing) {
        Optional<CacheEstimate> cache = Optional.ofNullable(sizing.cache());
        return Json.MAPPER
                .createObjectNode()
                .put("weight_bytes", sizing.weightBytes())
                .put(
                        "kv_bytes_per_token",
                        cache.map(CacheEstimate::bytesPerToken).orElse(null))
                .put("gpus", sizing.gpus())
                .put("kv_tokens_low", cache.map(CacheEstimate::tokensLow).orElse(null))
                .put("kv_tokens_high", cache.map(CacheEstimate::tokensHigh).orElse(null))
                .put("replies_low", cache.map(CacheEstimate::repliesLow).orElse(null))
                .put("replies_high", cache.map(CacheEstimate::repliesHigh).orElse(null))
                .put("fits", sizing.fits())
                .put("remark", sizing.objection() != null ? sizing.objection().toString() : sizing.warning());
    }
}
