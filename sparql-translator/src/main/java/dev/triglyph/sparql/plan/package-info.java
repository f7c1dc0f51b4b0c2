/**
 * The cost-based planner. It turns each pattern into a relation, which holds an estimate and the
 * cheapest way to get its rows in each useful order. Filters, and the keys of small inputs, are
 * handed down to the scans.
 */
@NullMarked
package dev.triglyph.sparql.plan;

import org.jspecify.annotations.NullMarked;
