package dev.triglyph.browse;

import java.util.List;

/** Some values of one property. The last one's term is the cursor for more. */
public record ValuePage(long total, List<Value> values, boolean more) {}
