package dev.triglyph.store.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.triglyph.tables.term.TermKey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A transaction's changes as the log holds them: terms, never ids. Each is a byte that says what
 * was done, then its fields. A field is a big-endian length in four bytes and a term's key or UTF-8
 * text; the length -1 stands for the default graph, or for no namespace.
 *
 * <pre>
 * 1 add     subject, property, object, graph
 * 2 delete  the same
 * 3 clear   graph
 * 4 prefix  name, namespace
 * </pre>
 */
public final class Journal {
  private static final byte ADD = 1;
  private static final byte DELETE = 2;
  private static final byte CLEAR = 3;
  private static final byte PREFIX = 4;
  private static final int ABSENT = -1;

  private ByteBuffer bytes = ByteBuffer.allocate(256);

  /** Takes changes in their order. The keys are reused afterwards. */
  public interface Target {
    void add(TermKey subject, TermKey property, TermKey object, @Nullable TermKey graph)
        throws IOException;

    void delete(TermKey subject, TermKey property, TermKey object, @Nullable TermKey graph)
        throws IOException;

    void clear(@Nullable TermKey graph) throws IOException;

    void setPrefix(String name, @Nullable String namespace);
  }

  public static void replay(byte[] changes, Target target) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(changes);
    TermKey subject = new TermKey();
    TermKey property = new TermKey();
    TermKey object = new TermKey();
    TermKey graph = new TermKey();
    while (in.hasRemaining()) {
      byte action = in.get();
      switch (action) {
        case ADD ->
            target.add(key(in, subject), key(in, property), key(in, object), graph(in, graph));
        case DELETE ->
            target.delete(key(in, subject), key(in, property), key(in, object), graph(in, graph));
        case CLEAR -> target.clear(graph(in, graph));
        case PREFIX -> target.setPrefix(text(in), isAbsent(in) ? null : text(in));
        default -> throw new IOException("The log holds the unknown action " + action);
      }
    }
  }

  public void change(
      boolean add, TermKey subject, TermKey property, TermKey object, @Nullable TermKey graph) {
    reserve(1).put(add ? ADD : DELETE);
    putKey(subject);
    putKey(property);
    putKey(object);
    putKey(graph);
  }

  public void clear(@Nullable TermKey graph) {
    reserve(1).put(CLEAR);
    putKey(graph);
  }

  public void setPrefix(String name, @Nullable String namespace) {
    reserve(1).put(PREFIX);
    putText(name);
    putText(namespace);
  }

  /** Visits the quads of a journal that holds nothing but additions. */
  public void forEachAdded(QuadVisitor visitor) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(bytes.array(), 0, bytes.position());
    TermKey[] keys = {new TermKey(), new TermKey(), new TermKey(), new TermKey()};
    while (in.hasRemaining() && in.get() == ADD) {
      visitor.visit(key(in, keys[0]), key(in, keys[1]), key(in, keys[2]), graph(in, keys[3]));
    }
  }

  public int length() {
    return bytes.position();
  }

  /** Forgets the changes since the journal had this length. */
  public void truncate(int length) {
    bytes.position(length);
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private void putKey(@Nullable TermKey key) {
    putField(key == null ? null : key.bytes(), key == null ? 0 : key.length());
  }

  private void putText(@Nullable String text) {
    byte[] utf8 = text == null ? null : text.getBytes(UTF_8);
    putField(utf8, utf8 == null ? 0 : utf8.length);
  }

  private void putField(byte @Nullable [] field, int length) {
    reserve(Integer.BYTES + length).putInt(field == null ? ABSENT : length);
    if (field != null) {
      bytes.put(field, 0, length);
    }
  }

  private ByteBuffer reserve(int length) {
    if (bytes.remaining() < length) {
      int capacity = Math.addExact(bytes.capacity() + bytes.capacity() / 2, length);
      bytes = ByteBuffer.allocate(capacity).put(bytes.flip());
    }
    return bytes;
  }

  /** Passes over the next field if it is absent. */
  private static boolean isAbsent(ByteBuffer in) {
    boolean absent = in.getInt(in.position()) == ABSENT;
    in.position(in.position() + (absent ? Integer.BYTES : 0));
    return absent;
  }

  private static @Nullable TermKey graph(ByteBuffer in, TermKey key) {
    return isAbsent(in) ? null : key(in, key);
  }

  private static TermKey key(ByteBuffer in, TermKey key) {
    int length = in.getInt();
    in.get(key.resize(length), 0, length);
    return key;
  }

  private static String text(ByteBuffer in) {
    byte[] utf8 = new byte[in.getInt()];
    in.get(utf8);
    return new String(utf8, UTF_8);
  }
}
