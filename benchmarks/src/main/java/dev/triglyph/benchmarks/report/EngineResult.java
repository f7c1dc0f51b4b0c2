package dev.triglyph.benchmarks.report;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one engine did in a race.
 *
 * @param queries by name, such as {@code facets/types}
 * @param throughput look-ups per second, by the number of clients
 */
public record EngineResult(
    double loadSeconds,
    long diskBytes,
    Map<String, Timing> queries,
    @Nullable Map<Integer, Double> throughput) {}
