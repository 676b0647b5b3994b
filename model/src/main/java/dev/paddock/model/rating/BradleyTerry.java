package dev.paddock.model.rating;

import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The maximum-likelihood strengths, in natural logarithms.
 *
 * <p>Within a {@linkplain Components#circles circle} this is the plain fit. Between two circles every battle went one
 * way, and the plain fit is infinite. So the circles are then placed as wholes, as if each had lost half a battle
 * across the divide. An undefeated newcomer thus changes no difference among the others.
 */
public final class BradleyTerry {
    private static final double ASSUMED_UPSETS = 0.5;
    private static final double CONVERGED = 1e-9;
    private static final int MAX_STEPS = 500;

    /** With the assumed upsets. */
    final Edges edges;

    final int[] circle;
    private final double[] strengths;

    public BradleyTerry(Tally tally) {
        edges = Edges.of(tally);
        circle = Components.circles(edges);
        IntPredicate crosses = e -> circle[edges.first[e]] != circle[edges.second[e]];
        int[] across = IntStream.range(0, edges.size()).filter(crosses).toArray();
        int[] inside = IntStream.range(0, edges.size()).filter(crosses.negate()).toArray();
        double[] within = maximise(across.length == 0 ? edges : edges.select(inside, node -> node), _ -> 0);
        assumeUpsets(across);
        double[] between = maximise(
                edges.select(across, node -> circle[node]),
                e -> within[edges.first[across[e]]] - within[edges.second[across[e]]]);
        strengths = IntStream.range(0, edges.nodes)
                .mapToDouble(node -> within[node] + between[circle[node]])
                .toArray();
    }

    /** Only its differences from others of its group have a meaning. */
    public double strength(int model) {
        return strengths[model];
    }

    /** Spread over a circle's crossing battles, so that playing many opponents adds no more doubt than playing one. */
    private void assumeUpsets(int[] across) {
        double[] crossing = new double[edges.nodes];
        for (int e : across) {
            crossing[circle[edges.first[e]]] += edges.battles(e);
            crossing[circle[edges.second[e]]] += edges.battles(e);
        }
        for (int e : across) {
            double share =
                    edges.battles(e) / Math.min(crossing[circle[edges.first[e]]], crossing[circle[edges.second[e]]]);
            double[] losers = edges.firstWins[e] == 0 ? edges.firstWins : edges.secondWins;
            losers[e] = ASSUMED_UPSETS * share;
        }
    }

    /** Newton's method. {@code headStart} is a fixed part of each edge's log-odds. */
    private static double[] maximise(Edges edges, IntToDoubleFunction headStart) {
        double[] strengths = new double[edges.nodes];
        for (int step = 0; step < MAX_STEPS; step++) {
            var information = new Information(
                    edges, e -> strengths[edges.first[e]] - strengths[edges.second[e]] + headStart.applyAsDouble(e));
            double[] move = information.solve(information.gradient);
            double widest = 0;
            for (int e = 0; e < edges.size(); e++) {
                widest = Math.max(widest, Math.abs(move[edges.first[e]] - move[edges.second[e]]));
            }
            if (widest < CONVERGED) {
                break;
            }
            // A logistic curvature changes by at most e^d over a move of d, so a step this long always improves the
            // fit.
            double length = Math.log1p(widest) / widest;
            for (int node = 0; node < strengths.length; node++) {
                strengths[node] += length * move[node];
            }
        }
        return strengths;
    }
}
