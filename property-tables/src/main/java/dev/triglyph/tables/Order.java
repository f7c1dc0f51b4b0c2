package dev.triglyph.tables;

/** Which of a table's two columns is its key. The other column is called its value. */
public enum Order {
  BY_SUBJECT,
  BY_OBJECT;

  public Order opposite() {
    return this == BY_SUBJECT ? BY_OBJECT : BY_SUBJECT;
  }
}
