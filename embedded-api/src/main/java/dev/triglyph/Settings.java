package dev.triglyph;

import dev.triglyph.jena.StoreNodes;
import dev.triglyph.sparql.QueryOptions;

/** What all requests to one open store start from. */
record Settings(QueryOptions queryOptions, Options options, StoreNodes nodes) {}
