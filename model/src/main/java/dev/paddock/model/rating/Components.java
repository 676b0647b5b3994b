package dev.paddock.model.rating;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Labels each node with one node of its part of the graph. This is Kosaraju's algorithm with a stack of its own, since
 * a chain of models may be longer than the call stack is deep.
 */
final class Components {
    /** Node {@code n} leads to {@code targets[start[n]]} up to {@code targets[start[n + 1] - 1]}. */
    private final int[] start;

    private final int[] targets;

    private Components(Edges edges, IntPredicate forward, IntPredicate backward) {
        start = new int[edges.nodes + 1];
        for (int e = 0; e < edges.size(); e++) {
            start[edges.first[e]] += forward.test(e) ? 1 : 0;
            start[edges.second[e]] += backward.test(e) ? 1 : 0;
        }
        for (int node = 1; node < start.length; node++) {
            start[node] += start[node - 1];
        }
        targets = new int[start[edges.nodes]];
        for (int e = 0; e < edges.size(); e++) {
            if (forward.test(e)) {
                targets[--start[edges.first[e]]] = edges.second[e];
            }
            if (backward.test(e)) {
                targets[--start[edges.second[e]]] = edges.first[e];
            }
        }
    }

    /** Models that are joined by any chain of battles. */
    static int[] groups(Edges edges) {
        return new Components(edges, _ -> true, _ -> true).search(IntStream.range(0, edges.nodes), _ -> {});
    }

    /** Models of which each has beaten each other through some chain of wins. The plain fit exists only within these. */
    static int[] circles(Edges edges) {
        IntPredicate firstWon = e -> edges.firstWins[e] > 0;
        IntPredicate secondWon = e -> edges.secondWins[e] > 0;
        var lastFinishedFirst = new ArrayDeque<Integer>();
        new Components(edges, firstWon, secondWon).search(IntStream.range(0, edges.nodes), lastFinishedFirst::push);
        return new Components(edges, secondWon, firstWon)
                .search(lastFinishedFirst.stream().mapToInt(Integer::intValue), _ -> {});
    }

    /** @return for each node, the first of {@code roots} that reaches it */
    private int[] search(IntStream roots, IntConsumer onFinished) {
        int[] rootOf = new int[start.length - 1];
        Arrays.fill(rootOf, -1);
        int[] next = start.clone();
        int[] path = new int[rootOf.length];
        for (int root : roots.toArray()) {
            if (rootOf[root] >= 0) {
                continue;
            }
            rootOf[root] = root;
            path[0] = root;
            int depth = 0;
            while (depth >= 0) {
                int node = path[depth];
                if (next[node] == start[node + 1]) {
                    onFinished.accept(path[depth--]);
                    continue;
                }
                int target = targets[next[node]++];
                if (rootOf[target] < 0) {
                    rootOf[target] = root;
                    path[++depth] = target;
                }
            }
        }
        return rootOf;
    }
}
