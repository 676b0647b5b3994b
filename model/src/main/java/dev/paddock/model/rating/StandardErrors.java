package dev.paddock.model.rating;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Each strength's standard error from the inverse of the Fisher information, as a difference from a reference. */
final class StandardErrors {
    /** Inverting takes time with the cube of a group's size, so larger groups are sampled. */
    static final int LARGEST_EXACT = 1000;

    private static final int DRAWS = 32;

    private final Edges edges;
    private final Information information;
    private final int[] groupOf;
    private final double[] reference;
    private final double[] variances;

    private StandardErrors(BradleyTerry fit, int[] groupOf, double[] reference) {
        this.edges = fit.edges;
        this.information =
                new Information(edges, e -> fit.strength(fit.edges.first[e]) - fit.strength(fit.edges.second[e]));
        this.groupOf = groupOf;
        this.reference = reference;
        this.variances = new double[edges.nodes];
    }

    /**
     * @param groups the members of each group
     * @param reference each model's share in the average that its group is measured from; they sum to 1 in a group
     */
    static double[] of(BradleyTerry fit, List<int[]> groups, double[] reference, int largestExact) {
        int[] groupOf = new int[reference.length];
        int[] position = new int[reference.length];
        for (int group = 0; group < groups.size(); group++) {
            int[] members = groups.get(group);
            for (int i = 0; i < members.length; i++) {
                groupOf[members[i]] = group;
                position[members[i]] = i;
            }
        }
        var errors = new StandardErrors(fit, groupOf, reference);
        Map<Integer, List<Integer>> edgesOf = IntStream.range(0, fit.edges.size())
                .filter(e -> groups.get(groupOf[fit.edges.first[e]]).length <= largestExact)
                .boxed()
                .collect(Collectors.groupingBy(e -> groupOf[fit.edges.first[e]]));
        var left = new ArrayList<int[]>();
        for (int group = 0; group < groups.size(); group++) {
            List<Integer> own = edgesOf.get(group);
            if (own == null || !errors.invert(groups.get(group), position, own)) {
                left.add(groups.get(group));
            }
        }
        if (!left.isEmpty()) {
            errors.sample(left.stream().flatMapToInt(Arrays::stream).toArray(), groups.size());
        }
        return Arrays.stream(errors.variances)
                .map(variance -> Math.sqrt(Math.max(0, variance)))
                .toArray();
    }

    /** @return false if the counts are too uneven for a double to invert them */
    private boolean invert(int[] members, int[] position, List<Integer> own) {
        int size = members.length;
        var matrix = new DMatrixRMaj(size, size);
        for (int e : own) {
            matrix.add(position[edges.first[e]], position[edges.second[e]], -information.weights[e]);
            matrix.add(position[edges.second[e]], position[edges.first[e]], -information.weights[e]);
        }
        for (int i = 0; i < size; i++) {
            matrix.set(i, i, information.diagonal[members[i]]);
        }
        // Tying any one model down makes the matrix invertible, and changes the variance of no difference.
        matrix.add(0, 0, matrix.get(0, 0));
        var covariance = new DMatrixRMaj(size, size);
        if (!CommonOps_DDRM.invertSPD(matrix, covariance)) {
            return false;
        }
        double[] withReference = new double[size];
        double ofReference = 0;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                withReference[i] += covariance.get(i, j) * reference[members[j]];
            }
            ofReference += withReference[i] * reference[members[i]];
        }
        for (int i = 0; i < size; i++) {
            variances[members[i]] = covariance.get(i, i) - 2 * withReference[i] + ofReference;
        }
        return true;
    }

    /**
     * The part of a variance that remains when the opponents are known is exact. Only the opponents' part is taken from
     * random errors with the fit's own covariance, and that part is small wherever models meet many others.
     */
    private void sample(int[] models, int groups) {
        var random = new SplittableRandom(1);
        double[] roots = Arrays.stream(information.weights).map(Math::sqrt).toArray();
        for (int draw = 0; draw < DRAWS; draw++) {
            double[] noise = new double[edges.nodes];
            for (int e = 0; e < roots.length; e++) {
                double push = Math.copySign(roots[e], random.nextInt());
                noise[edges.first[e]] += push;
                noise[edges.second[e]] -= push;
            }
            double[] error = information.solve(noise);
            double[] own = information.times(error);
            double[] ofReference = new double[groups];
            for (int model : models) {
                ofReference[groupOf[model]] += reference[model] * error[model];
            }
            for (int model : models) {
                double free = 1 - reference[model];
                double opponents =
                        error[model] - ofReference[groupOf[model]] - free * own[model] / information.diagonal[model];
                variances[model] += (opponents * opponents + free * free / information.diagonal[model]) / DRAWS;
            }
        }
    }
}
