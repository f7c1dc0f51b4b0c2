package dev.triglyph.browse;

/**
 * The size of a navigation layout.
 *
 * @param resources its IRIs and blank nodes
 */
public record ClusterSummary(long resources, long pages, long diskBytes) {}
