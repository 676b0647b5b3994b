package dev.paddock.model.rating;

import java.util.function.IntToDoubleFunction;

/** The likelihood's curvature, which is the graph's Laplacian with each edge weighted by what its battles tell. */
final class Information {
    /** Makes the matrix definite: moving every strength alike changes nothing, and rounding must not be chased. */
    private static final double RIDGE = 1 + 1e-12;

    /** Keeps a pair whose odds overflow from dropping out of the graph. */
    private static final double LEAST_VARIANCE = 1e-13;

    private static final double TOLERANCE = 1e-3;

    final double[] weights;
    final double[] diagonal;

    /** Of the log-likelihood. */
    final double[] gradient;

    private final Edges edges;

    /** @param logOdds of each edge's first node winning */
    Information(Edges edges, IntToDoubleFunction logOdds) {
        this.edges = edges;
        weights = new double[edges.size()];
        diagonal = new double[edges.nodes];
        gradient = new double[edges.nodes];
        for (int e = 0; e < weights.length; e++) {
            double lead = logOdds.applyAsDouble(e);
            // The underdog's chance is worked out directly, since one minus the favourite's would lose its digits.
            double upset = 1 / (1 + Math.exp(Math.abs(lead)));
            double surprise = lead > 0
                    ? edges.battles(e) * upset - edges.secondWins[e]
                    : edges.firstWins[e] - edges.battles(e) * upset;
            weights[e] = edges.battles(e) * Math.max(upset * (1 - upset), LEAST_VARIANCE);
            diagonal[edges.first[e]] += weights[e];
            diagonal[edges.second[e]] += weights[e];
            gradient[edges.first[e]] += surprise;
            gradient[edges.second[e]] -= surprise;
        }
    }

    /** An {@code x} for which this matrix times {@code x} is close to {@code b}, by preconditioned conjugate gradients. */
    double[] solve(double[] b) {
        int n = b.length;
        double[] x = new double[n];
        double[] residual = b.clone();
        double[] direction = scaled(residual);
        double size = dot(residual, direction);
        double enough = size * TOLERANCE * TOLERANCE;
        for (int iteration = 0; size > enough && iteration < 10 * n; iteration++) {
            double[] image = times(direction);
            double length = size / dot(direction, image);
            if (!(length > 0) || Double.isInfinite(length)) {
                break;
            }
            for (int i = 0; i < n; i++) {
                x[i] += length * direction[i];
                residual[i] -= length * image[i];
            }
            double[] scaled = scaled(residual);
            double next = dot(residual, scaled);
            for (int i = 0; i < n; i++) {
                direction[i] = scaled[i] + next / size * direction[i];
            }
            size = next;
        }
        return x;
    }

    double[] times(double[] x) {
        double[] product = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            product[i] = RIDGE * diagonal[i] * x[i];
        }
        int[] first = edges.first;
        int[] second = edges.second;
        for (int e = 0; e < weights.length; e++) {
            product[first[e]] -= weights[e] * x[second[e]];
            product[second[e]] -= weights[e] * x[first[e]];
        }
        return product;
    }

    private double[] scaled(double[] residual) {
        double[] scaled = new double[residual.length];
        for (int i = 0; i < scaled.length; i++) {
            scaled[i] = diagonal[i] == 0 ? 0 : residual[i] / diagonal[i];
        }
        return scaled;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
