package dev.triglyph.sparql.expr;

import dev.triglyph.sparql.algebra.Expr;
import dev.triglyph.tables.term.Term;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** What can be said about an expression without evaluating it. */
public final class Exprs {
  /** The functions that look only at a literal's language tag or datatype. */
  private static final Set<String> ON_TAGS =
      Set.of("LANG", "LANGDIR", "HASLANG", "HASLANGDIR", "DATATYPE");

  /** The functions that work on ids, for the terms that they are meant for. */
  private static final Set<String> ON_IDS =
      Set.of(
          ("&& || ! = != < <= > >= + - * / IF COALESCE IN SAMETERM ABS CEIL FLOOR ROUND "
                  + "YEAR MONTH DAY HOURS MINUTES SECONDS")
              .split(" ", -1));

  private static final Set<String> RANDOM = Set.of("RAND", "UUID", "STRUUID", "BNODE");

  private Exprs() {}

  /** The variables, in the order of their first use, without those inside EXISTS. */
  public static Set<Expr.Variable> variables(Expr expr) {
    Set<Expr.Variable> variables = new LinkedHashSet<>();
    collectVariables(expr, variables);
    return variables;
  }

  private static void collectVariables(Expr expr, Set<Expr.Variable> variables) {
    if (expr instanceof Expr.Variable variable) {
      variables.add(variable);
    } else if (expr instanceof Expr.Call call) {
      for (Expr argument : call.arguments()) {
        collectVariables(argument, variables);
      }
    }
  }

  /** Whether equal rows give equal results within one query. Does not look inside EXISTS. */
  public static boolean isDeterministic(Expr expr) {
    return !(expr instanceof Expr.Call call)
        || !RANDOM.contains(call.function()) && !anyArgument(call, e -> !isDeterministic(e));
  }

  /** Whether evaluating it decodes dictionary text, so that ascending ids are much cheaper. */
  public static boolean readsText(Expr expr) {
    if (!(expr instanceof Expr.Call call) || !readsMoreThanTags(call)) {
      return false;
    }
    String function = call.function();
    boolean onIds =
        ON_IDS.contains(function) || function.equals("NOT IN") || KindTest.named(function) != null;
    return !onIds || anyArgument(call, Exprs::readsText);
  }

  /** Whether a variable is used for more than its language tag or datatype. */
  static boolean readsMoreThanTags(Expr expr) {
    if (!(expr instanceof Expr.Call call)) {
      return expr instanceof Expr.Variable;
    }
    return !(ON_TAGS.contains(call.function())
            && call.arguments().getFirst() instanceof Expr.Variable)
        && anyArgument(call, Exprs::readsMoreThanTags);
  }

  /** Whether it has one value throughout a query. */
  static boolean isConstant(Expr expr) {
    return expr instanceof Expr.Constant
        || expr instanceof Expr.Call call
            && !RANDOM.contains(call.function())
            && !anyArgument(call, argument -> !isConstant(argument));
  }

  private static boolean anyArgument(Expr.Call call, Predicate<Expr> test) {
    for (Expr argument : call.arguments()) {
      if (test.test(argument)) {
        return true;
      }
    }
    return false;
  }

  /** A rough guess at the fraction of rows that pass the condition. */
  public static double selectivity(Expr expr) {
    if (!(expr instanceof Expr.Call(String function, List<Expr> arguments))) {
      return 0.5;
    }
    return switch (function) {
      case "&&" -> product(arguments, Exprs::selectivity);
      case "||" -> 1 - product(arguments, operand -> 1 - selectivity(operand));
      case "!" -> 1 - selectivity(arguments.getFirst());
      case "=", "SAMETERM" -> readsMoreThanTags(expr) ? 0.05 : 0.3;
      case "IN" -> Math.min(0.5, 0.05 * (arguments.size() - 1));
      case "!=", "NOT IN", "BOUND" -> 0.9;
      case "<", "<=", ">", ">=", "LANGMATCHES" -> 0.3;
      case "CONTAINS", "REGEX", "STRSTARTS", "STRENDS" -> 0.05;
      case "ISBLANK", "ISTRIPLE" -> 0.1;
      default -> 0.5;
    };
  }

  private static double product(List<Expr> operands, Function<Expr, Double> factor) {
    double product = 1;
    for (Expr operand : operands) {
      product *= factor.apply(operand);
    }
    return product;
  }

  /** The expression on one line, much as SPARQL writes it. */
  public static String show(Expr expr) {
    return ExprText.of(expr);
  }

  public static String show(Term term) {
    return ExprText.of(term);
  }
}
