package dev.triglyph.store.engine.flow;

import dev.triglyph.store.engine.Batch;
import dev.triglyph.store.engine.Execution;
import dev.triglyph.store.engine.IdRanges;
import dev.triglyph.store.engine.Operator;
import dev.triglyph.store.engine.PipelineOperator;
import dev.triglyph.store.engine.PipelinePlan;
import dev.triglyph.store.engine.Plan;
import org.jspecify.annotations.Nullable;

/** Hides all but its own columns. Other steps may pass on more columns than they promise. */
public final class Project extends PipelinePlan {
  public Project(Shape shape, Plan input) {
    super(shape, input);
  }

  @Override
  protected Operator start(Execution execution, IdRanges part) {
    return new PipelineOperator(input().open(execution, part)) {
      private final Batch output = new Batch();

      @Override
      public @Nullable Batch next() {
        Batch batch = input.next();
        if (batch == null) {
          return null;
        }
        output.share(batch, columns());
        return output;
      }
    };
  }
}
