package dev.triglyph.browse;

import java.util.List;

/**
 * The shape of the data.
 *
 * @param triples those of all graphs added up
 * @param classes the 200 with the most instances
 * @param properties the 500 with the most triples
 * @param links the 200 most frequent among the 64 largest classes
 */
public record Overview(
    long triples,
    long namedGraphs,
    long classCount,
    long propertyCount,
    List<ValueCount> classes,
    List<ValueCount> properties,
    List<ClassLink> links) {}
