package dev.triglyph.store;

import dev.triglyph.tables.build.BuildOptions;
import dev.triglyph.tables.io.Disk;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a store is opened. The sizes need no tuning; tests make them tiny.
 *
 * @param tempFolder null for a folder inside the store
 * @param loadProgress is told each phase of a bulk load by name
 * @param writeStoreBytes the heap that changes may take before their writer must move them to disk
 * @param bulkThreshold a load of more quads than this is sorted on disk
 * @param mover whether the tuple mover runs by itself
 */
public record StoreOptions(
    Disk disk,
    @Nullable Path tempFolder,
    Clock clock,
    Consumer<String> loadProgress,
    long writeStoreBytes,
    int bulkThreshold,
    BuildOptions buildOptions,
    boolean mover) {

  public static StoreOptions defaults() {
    long writeStoreBytes = Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 8);
    return new StoreOptions(
        Disk.local(),
        null,
        Clock.systemUTC(),
        phase -> {},
        writeStoreBytes,
        20_000,
        BuildOptions.DEFAULTS,
        true);
  }

  public StoreOptions withFiles(Disk value) {
    return new StoreOptions(
        value,
        tempFolder,
        clock,
        loadProgress,
        writeStoreBytes,
        bulkThreshold,
        buildOptions,
        mover);
  }

  public StoreOptions withTempFolder(@Nullable Path value) {
    return new StoreOptions(
        disk, value, clock, loadProgress, writeStoreBytes, bulkThreshold, buildOptions, mover);
  }

  public StoreOptions withClock(Clock value) {
    return new StoreOptions(
        disk, tempFolder, value, loadProgress, writeStoreBytes, bulkThreshold, buildOptions, mover);
  }

  public StoreOptions withLoadProgress(Consumer<String> value) {
    return new StoreOptions(
        disk, tempFolder, clock, value, writeStoreBytes, bulkThreshold, buildOptions, mover);
  }

  public StoreOptions withWriteStoreBytes(long value) {
    return new StoreOptions(
        disk, tempFolder, clock, loadProgress, value, bulkThreshold, buildOptions, mover);
  }

  public StoreOptions withBulkThreshold(int value) {
    return new StoreOptions(
        disk, tempFolder, clock, loadProgress, writeStoreBytes, value, buildOptions, mover);
  }

  public StoreOptions withBlockRows(int rows) {
    return new StoreOptions(
        disk,
        tempFolder,
        clock,
        loadProgress,
        writeStoreBytes,
        bulkThreshold,
        buildOptions.withBlockRows(rows),
        mover);
  }

  public StoreOptions withMover(boolean value) {
    return new StoreOptions(
        disk, tempFolder, clock, loadProgress, writeStoreBytes, bulkThreshold, buildOptions, value);
  }
}
