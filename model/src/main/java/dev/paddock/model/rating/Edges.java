package dev.paddock.model.rating;

import java.util.function.IntUnaryOperator;

/**
 * The pairs that have met, as a graph: pair {@code e} joins {@code first[e]} and {@code second[e]}. Arrays rather than
 * objects, because the fit walks a million of them a hundred times.
 */
final class Edges {
    final int nodes;
    final int[] first;
    final int[] second;

    /** A tie is half a win in each. */
    final double[] firstWins;

    final double[] secondWins;

    Edges(int nodes, int size) {
        this.nodes = nodes;
        first = new int[size];
        second = new int[size];
        firstWins = new double[size];
        secondWins = new double[size];
    }

    static Edges of(Tally tally) {
        var edges = new Edges(tally.names().size(), tally.pairs());
        for (int e = 0; e < edges.size(); e++) {
            double halfTies = tally.ties(e) / 2.0;
            edges.set(
                    e, tally.first(e), tally.second(e), tally.firstWins(e) + halfTies, tally.secondWins(e) + halfTies);
        }
        return edges;
    }

    int size() {
        return first.length;
    }

    double battles(int e) {
        return firstWins[e] + secondWins[e];
    }

    /** The {@code chosen} edges, between the nodes that {@code node} maps their ends to. */
    Edges select(int[] chosen, IntUnaryOperator node) {
        var edges = new Edges(nodes, chosen.length);
        for (int i = 0; i < chosen.length; i++) {
            int e = chosen[i];
            edges.set(i, node.applyAsInt(first[e]), node.applyAsInt(second[e]), firstWins[e], secondWins[e]);
        }
        return edges;
    }

    private void set(int e, int a, int b, double aWins, double bWins) {
        first[e] = a;
        second[e] = b;
        firstWins[e] = aWins;
        secondWins[e] = bWins;
    }
}
