package dev.triglyph.store.files;

import dev.triglyph.tables.io.CheckedFile;
import dev.triglyph.tables.io.CheckedFileWriter;
import dev.triglyph.tables.io.CorruptFileException;
import dev.triglyph.tables.io.FileFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads and replaces the manifest. It is a checked file, whose version is that of the whole store.
 * Numbers are big-endian, and a list starts with its length in four bytes.
 *
 * <pre>
 * manifest    8 + 4 bytes: how long history is kept, in seconds and nanoseconds; 8: the first kept
 *             epoch; 1: whether bases get a projection; a list of checkpoints
 * checkpoint  the commit's mark; the names of the base and of its projection, or empty strings;
 *             the log's name; a list of the containers' names; a list of prefixes, each a name and
 *             a namespace
 * </pre>
 */
public final class ManifestFile {
  private static final FileFormat FORMAT = new FileFormat("TGSTORE ", 1);

  private ManifestFile() {}

  /** Work on the files that a manifest names. */
  public interface Task<T> {
    T run(Manifest manifest) throws IOException;
  }

  /** Runs the task, and again with the newer manifest if a writer removes a file meanwhile. */
  public static <T> T withLatest(StoreFolder folder, Task<T> task) throws IOException {
    Manifest manifest = read(folder);
    while (true) {
      try {
        return task.run(manifest);
      } catch (NoSuchFileException gone) {
        Manifest newer = read(folder);
        if (newer.equals(manifest)) {
          throw new CorruptFileException(
              Path.of(gone.getFile()), "the file that the manifest names", "that it is missing");
        }
        manifest = newer;
      }
    }
  }

  public static Manifest read(StoreFolder folder) throws IOException {
    byte[] bytes;
    try (CheckedFile file = CheckedFile.open(folder.disk(), folder.manifest(), FORMAT)) {
      bytes = new byte[Math.toIntExact(file.content().length())];
      file.content().copy(0, bytes, 0, bytes.length);
    }
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    Duration keep = Duration.ofSeconds(in.readLong(), in.readInt());
    long firstKeptEpoch = in.readLong();
    boolean projected = in.readBoolean();
    List<Checkpoint> checkpoints = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      checkpoints.add(readCheckpoint(in, folder));
    }
    return new Manifest(keep, firstKeptEpoch, projected, checkpoints);
  }

  /** Makes the next manifest durable beside the present one, with the names of all its files. */
  public static void prepare(StoreFolder folder, Manifest manifest) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(manifest.keep().toSeconds());
    out.writeInt(manifest.keep().toNanosPart());
    out.writeLong(manifest.firstKeptEpoch());
    out.writeBoolean(manifest.projected());
    out.writeInt(manifest.checkpoints().size());
    for (Checkpoint checkpoint : manifest.checkpoints()) {
      writeCheckpoint(out, checkpoint);
    }
    try (var file = new CheckedFileWriter(folder.disk(), folder.nextManifest(), FORMAT)) {
      file.write(bytes.toByteArray(), 0, bytes.size());
      file.finish();
    }
    folder.sync();
  }

  /** Puts the prepared manifest in force. If this fails, either one may be. */
  public static void switchToPrepared(StoreFolder folder) throws IOException {
    folder.disk().rename(folder.nextManifest(), folder.manifest());
    folder.sync();
  }

  public static void write(StoreFolder folder, Manifest manifest) throws IOException {
    prepare(folder, manifest);
    switchToPrepared(folder);
  }

  private static void writeCheckpoint(DataOutputStream out, Checkpoint checkpoint)
      throws IOException {
    checkpoint.mark().write(out);
    Strings.write(out, checkpoint.base() == null ? "" : checkpoint.base());
    Strings.write(out, checkpoint.projection() == null ? "" : checkpoint.projection());
    Strings.write(out, checkpoint.log());
    out.writeInt(checkpoint.containers().size());
    for (String container : checkpoint.containers()) {
      Strings.write(out, container);
    }
    out.writeInt(checkpoint.prefixes().size());
    for (Map.Entry<String, String> prefix : checkpoint.prefixes().entrySet()) {
      Strings.write(out, prefix.getKey());
      Strings.write(out, prefix.getValue());
    }
  }

  private static Checkpoint readCheckpoint(DataInputStream in, StoreFolder folder)
      throws IOException {
    CommitMark mark = CommitMark.read(in);
    String base = Strings.read(in);
    String projection = Strings.read(in);
    String log = Strings.read(in);
    List<String> containers = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      containers.add(Strings.read(in));
    }
    Map<String, String> prefixes = new TreeMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      prefixes.put(Strings.read(in), Strings.read(in));
    }
    Checkpoint checkpoint =
        new Checkpoint(
            mark,
            Collections.unmodifiableMap(prefixes),
            base.isEmpty() ? null : base,
            projection.isEmpty() ? null : projection,
            containers,
            log);
    for (String name : checkpoint.fileNames()) {
      if (DataFile.of(name) == null) {
        throw new CorruptFileException(folder.manifest(), "the name of a store's file", name);
      }
    }
    return checkpoint;
  }
}
