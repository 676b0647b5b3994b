package dev.paddock.services.runtime.embedded;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * How the next token is drawn, in vLLM's order: penalties, temperature, min-p, top-k, top-p.
 *
 * @param topK 0 or less for no limit
 */
record Sampling(
        double temperature,
        double topP,
        int topK,
        double minP,
        double presencePenalty,
        double frequencyPenalty,
        double repetitionPenalty) {
    private record Choice(int token, double weight) {}

    /**
     * @param prompt counts for the repetition penalty only
     * @param generated how often each token has been drawn for this candidate
     */
    int draw(float[] logits, int[] prompt, Map<Integer, Integer> generated, RandomGenerator random) {
        double[] scores = new double[logits.length];
        Arrays.setAll(scores, token -> logits[token]);
        if (repetitionPenalty != 1) {
            IntStream.concat(IntStream.of(prompt), generated.keySet().stream().mapToInt(Integer::intValue))
                    .forEach(token -> scores[token] =
                            logits[token] > 0 ? logits[token] / repetitionPenalty : logits[token] * repetitionPenalty);
        }
        generated.forEach((token, count) -> scores[token] -= presencePenalty + frequencyPenalty * count);
        int best = 0;
        for (int token = 1; token < scores.length; token++) {
            best = scores[token] > scores[best] ? token : best;
        }
        if (temperature == 0) {
            return best;
        }
        List<Choice> choices = nucleus(likeliest(scores, scores[best]));
        double point = random.nextDouble() * total(choices);
        for (Choice choice : choices) {
            point -= choice.weight();
            if (point < 0) {
                return choice.token();
            }
        }
        return best;
    }

    /** Under the model's own distribution, before any of these settings. */
    static double logProbability(float[] logits, int token) {
        double max = Double.NEGATIVE_INFINITY;
        for (float logit : logits) {
            max = Math.max(max, logit);
        }
        double sum = 0;
        for (float logit : logits) {
            sum += Math.exp(logit - max);
        }
        return logits[token] - max - Math.log(sum);
    }

    /** Those that pass min-p and top-k, likeliest first, weighted against the best. */
    private List<Choice> likeliest(double[] scores, double bestScore) {
        var kept = new PriorityQueue<>(Comparator.comparingDouble(Choice::weight));
        for (int token = 0; token < scores.length; token++) {
            double weight = Math.exp((scores[token] - bestScore) / temperature);
            boolean full = topK > 0 && kept.size() == topK;
            if (weight >= minP && (!full || weight > kept.element().weight())) {
                if (full) {
                    kept.remove();
                }
                kept.add(new Choice(token, weight));
            }
        }
        return kept.stream()
                .sorted(Comparator.comparingDouble(Choice::weight).reversed())
                .toList();
    }

    private List<Choice> nucleus(List<Choice> choices) {
        double needed = topP * total(choices);
        int count = 0;
        for (double mass = 0; count < choices.size() && mass < needed; count++) {
            mass += choices.get(count).weight();
        }
        return choices.subList(0, count);
    }

    private static double total(List<Choice> choices) {
        return choices.stream().mapToDouble(Choice::weight).sum();
    }
}
