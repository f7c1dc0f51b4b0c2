package dev.triglyph.tables.term;

/** The IRIs of XML Schema datatypes. */
public final class Xsd {
  public static final String NAMESPACE = "http://www.w3.org/2001/XMLSchema#";
  public static final String STRING = NAMESPACE + "string";
  public static final String BOOLEAN = NAMESPACE + "boolean";
  public static final String INTEGER = NAMESPACE + "integer";
  public static final String INT = NAMESPACE + "int";
  public static final String LONG = NAMESPACE + "long";
  public static final String NON_NEGATIVE_INTEGER = NAMESPACE + "nonNegativeInteger";
  public static final String DECIMAL = NAMESPACE + "decimal";
  public static final String FLOAT = NAMESPACE + "float";
  public static final String DOUBLE = NAMESPACE + "double";
  public static final String DATE = NAMESPACE + "date";
  public static final String TIME = NAMESPACE + "time";
  public static final String DATE_TIME = NAMESPACE + "dateTime";

  private Xsd() {}
}
