package dev.triglyph.browse;

import java.util.List;

/** Some of the resources that a selection matches. The last one's term is the cursor for more. */
public record Matches(long total, List<Value> resources, boolean more) {}
