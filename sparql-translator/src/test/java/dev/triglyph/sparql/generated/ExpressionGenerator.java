package dev.triglyph.sparql.generated;

import java.util.Collection;
import java.util.List;

/** Writes expressions over some variables, most of a form that the planner treats specially. */
final class ExpressionGenerator {
  private final Dice dice;
  private final Vocabulary vocabulary;
  private final List<String> variables;

  ExpressionGenerator(Dice dice, Vocabulary vocabulary, Collection<String> inScope) {
    this.dice = dice;
    this.vocabulary = vocabulary;
    variables = List.copyOf(inScope);
  }

  String condition(int depth) {
    return switch (dice.below(depth > 0 ? 17 : 12)) {
      case 0, 1 -> literalVariable() + relation() + vocabulary.literal();
      case 2 -> vocabulary.literal() + relation() + literalVariable();
      case 3 -> variable() + relation() + variable();
      case 4 ->
          variable() + dice.pick(" = ", " != ") + (dice.oneIn(2) ? variable() : vocabulary.term());
      case 5 ->
          "sameTerm(" + variable() + ", " + (dice.oneIn(2) ? variable() : vocabulary.term()) + ")";
      case 6 -> dice.pick("", "!") + "BOUND(" + variable() + ")";
      case 7 ->
          dice.pick("", "!")
              + dice.pick("isIRI", "isBlank", "isLiteral", "isNumeric", "isTriple")
              + "("
              + variable()
              + ")";
      case 8 ->
          variable()
              + dice.pick(" IN (", " NOT IN (")
              + dice.repeat(0, 4, ", ", vocabulary::term)
              + ")";
      case 9, 10 -> textTest();
      case 11 -> {
        String variable = literalVariable();
        yield variable
            + dice.pick(" > ", " >= ")
            + vocabulary.literal()
            + " && "
            + variable
            + dice.pick(" < ", " <= ")
            + vocabulary.literal();
      }
      case 12, 13 ->
          dice.repeat(
              2, 3, dice.pick(" || ", " || ", " && "), () -> "(" + condition(depth - 1) + ")");
      case 14 -> "!(" + condition(depth - 1) + ")";
      case 15 -> value(depth - 1) + relation() + value(depth - 1);
      default -> value(depth - 1);
    };
  }

  String value(int depth) {
    return switch (dice.below(depth > 0 ? 12 : 4)) {
      case 0, 1 -> variable();
      case 2 -> literalVariable();
      case 3 -> vocabulary.term();
      case 4, 5 ->
          "("
              + literalVariable()
              + dice.pick(" + ", " - ", " * ", " / ")
              + (dice.oneIn(2) ? dice.pick("1", "2", "0.5") : value(depth - 1))
              + ")";
      case 6, 7 ->
          " "
              + dice.pick(
                  "STR",
                  "LANG",
                  "DATATYPE",
                  "STRLEN",
                  "UCASE",
                  "LCASE",
                  "ABS",
                  "-",
                  "CEIL",
                  "ROUND",
                  "YEAR",
                  "MONTH",
                  "HOURS",
                  "OBJECT",
                  "xsd:integer")
              + "("
              + value(depth - 1)
              + ")";
      case 8 -> "COALESCE(" + dice.repeat(1, 3, ", ", () -> value(depth - 1)) + ")";
      case 9 ->
          "IF(" + condition(depth - 1) + ", " + value(depth - 1) + ", " + value(depth - 1) + ")";
      case 10 ->
          dice.oneIn(2)
              ? "CONCAT(" + literalVariable() + ", 'b')"
              : "<<( " + variable() + " :p " + variable() + " )>>";
      default -> "(" + condition(depth - 1) + ")";
    };
  }

  String aggregate() {
    String distinct = dice.oneIn(4) ? "DISTINCT " : "";
    String argument = dice.oneIn(4) ? value(1) : dice.oneIn(2) ? variable() : literalVariable();
    return switch (dice.below(10)) {
      case 0, 1, 2 -> "COUNT(" + distinct + "*)";
      case 3, 4 -> "COUNT(" + distinct + argument + ")";
      case 5 ->
          "STRLEN(GROUP_CONCAT(" + distinct + argument + dice.pick("", "; SEPARATOR=', '") + "))";
      default ->
          dice.pick("SUM", "SUM", "AVG", "MIN", "MIN", "MAX", "MAX", "SAMPLE")
              + "("
              + distinct
              + argument
              + ")";
    };
  }

  private String textTest() {
    String plain = dice.oneIn(3) ? "STR(" + variable() + ")" : literalVariable();
    String text = dice.oneIn(4) ? dice.pick("LCASE(", "UCASE(") + plain + ")" : plain;
    return switch (dice.below(5)) {
      case 0 ->
          "LANG("
              + literalVariable()
              + ")"
              + dice.pick(" = ", " != ")
              + dice.pick("'en'", "''", "'en-GB'");
      case 1 ->
          "langMatches(LANG(" + literalVariable() + "), " + dice.pick("'en'", "'*'", "'DE'") + ")";
      case 2 -> "REGEX(" + text + ", " + dice.pick("'^a'", "'b$'", "'b', 'i'", "'^http.*a'") + ")";
      case 3 ->
          "DATATYPE("
              + literalVariable()
              + ") = "
              + dice.pick("xsd:integer", "xsd:string", "xsd:dateTime", "rdf:langString");
      default ->
          dice.pick("STRSTARTS", "STRSTARTS", "CONTAINS", "STRENDS")
              + "("
              + text
              + ", "
              + dice.pick("'a'", "'b'", "''", "'a'@en", "'2'", "'http://example.org/a'")
              + ")";
    };
  }

  private String relation() {
    return dice.pick(" = ", " != ", " < ", " <= ", " > ", " >= ");
  }

  private String variable() {
    return variables.isEmpty() || dice.oneIn(8)
        ? dice.pick(QueryGenerator.VARIABLES)
        : dice.pick(variables);
  }

  private String literalVariable() {
    List<String> likely =
        variables.stream().filter(QueryGenerator.LITERAL_VARIABLES::contains).toList();
    return likely.isEmpty() || dice.oneIn(8) ? variable() : dice.pick(likely);
  }
}
