package dev.triglyph.store.files;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What is recorded of a commit besides its changes. On disk it is five big-endian longs, the time
 * in microseconds since 1970.
 *
 * @param nextBlank no blank node has this number or a higher one
 */
public record CommitMark(long epoch, Instant time, long added, long removed, long nextBlank) {
  public CommitMark {
    time = time.truncatedTo(ChronoUnit.MICROS);
  }

  static CommitMark read(DataInput in) throws IOException {
    return new CommitMark(
        in.readLong(),
        Instant.EPOCH.plus(in.readLong(), ChronoUnit.MICROS),
        in.readLong(),
        in.readLong(),
        in.readLong());
  }

  void write(DataOutput out) throws IOException {
    out.writeLong(epoch);
    out.writeLong(ChronoUnit.MICROS.between(Instant.EPOCH, time));
    out.writeLong(added);
    out.writeLong(removed);
    out.writeLong(nextBlank);
  }
}
