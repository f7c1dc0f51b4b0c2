package dev.triglyph.benchmarks.kernels;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Runs one kernel, or copies as many bytes. Each has a JVM of its own. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Fixture.ROWS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls setUp.
public class KernelBenchmark {
  @Param public Kernel kernel;

  @Param(".")
  public String folder;

  private Fixture fixture;
  private Job job;
  private byte[] source;
  private byte[] target;

  @Setup
  public void setUp() throws IOException {
    fixture = Fixture.open(Path.of(folder));
    job = kernel.prepare(fixture);
    source = new byte[Math.toIntExact(job.bytes())];
    target = new byte[source.length];
  }

  @Benchmark
  public long run() throws IOException {
    return job.work().run();
  }

  @Benchmark
  public byte[] copy() {
    System.arraycopy(source, 0, target, 0, source.length);
    return target;
  }

  @TearDown
  public void tearDown() {
    fixture.base().close();
  }
}
