package dev.triglyph.sparql.syntax;

import java.io.IOException;
import java.io.Reader;
import org.apache.jena.sparql.lang.arq.javacc.SimpleCharStream;

/**
 * Feeds Jena's lexer from a string. Jena's own stream takes quadratic time over a long literal.
 * Every place is given as line 1, with the offset into the text as its column.
 */
final class TextStream extends SimpleCharStream {
  private final String text;
  private int start;
  private int next;

  TextStream(String text) {
    super(Reader.nullReader(), 1, 1, 0);
    this.text = text;
  }

  int length() {
    return text.length();
  }

  /** The offset of the token being read. */
  int tokenStart() {
    return start;
  }

  @Override
  public char BeginToken() throws IOException {
    start = next;
    return readChar();
  }

  @Override
  public char readChar() throws IOException {
    if (next == text.length()) {
      throw new EndOfText();
    }
    return text.charAt(next++);
  }

  @Override
  public void backup(int amount) {
    next -= amount;
  }

  @Override
  public String GetImage() {
    return text.substring(start, Math.max(start, next));
  }

  @Override
  public int getBeginLine() {
    return 1;
  }

  @Override
  public int getEndLine() {
    return 1;
  }

  @Override
  public int getBeginColumn() {
    return start;
  }

  @Override
  public int getEndColumn() {
    return next;
  }

  /** How the lexer expects to learn of the end. It is no fault, so it needs no stack trace. */
  private static final class EndOfText extends IOException {
    private static final long serialVersionUID = 1;

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }
}
