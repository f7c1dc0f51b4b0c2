package dev.triglyph.sparql.syntax;

import java.util.Arrays;
import org.apache.jena.query.QueryParseException;
import org.apache.jena.sparql.lang.arq.javacc.ARQParserTokenManager;
import org.apache.jena.sparql.lang.arq.javacc.Token;

/** Stops the parser at the first token that passes a limit or belongs to an extension of ARQ. */
final class GuardedLexer extends ARQParserTokenManager {
  private static final int OUTSIDE_DATA = -1;

  /** For each open bracket, how many operators in it are chained, each on the one before. */
  private int[] chained = new int[16];

  private int depth;
  private int dataDepth = OUTSIDE_DATA;
  private int countedTokens;
  private int previous = EOF;
  private int beforePrevious = EOF;

  GuardedLexer(TextStream text) {
    super(text);
  }

  @Override
  public Token getNextToken() {
    Token token = super.getNextToken();
    if (isExtension(token.kind)) {
      throw new QueryParseException(
          "\"" + token.image + "\" here is an extension of Jena, not SPARQL", 1, token.beginColumn);
    }
    if (dataDepth == OUTSIDE_DATA) {
      Limit.TOKENS.check(++countedTokens);
    }
    switch (token.kind) {
      case LBRACE, LPAREN, LBRACKET, L_TRIPLE, LT2, L_ANN -> open();
      case RBRACE, RPAREN, RBRACKET, R_TRIPLE, GT2, R_ANN -> close(token.kind);
      case OPTIONAL, MINUS_P, LATERAL, BIND, SERVICE -> Limit.NESTING.check(++chained[depth]);
      case VALUES, INSERT_DATA, DELETE_DATA -> dataDepth = depth;
      default -> {}
    }
    beforePrevious = previous;
    previous = token.kind;
    return token;
  }

  private void open() {
    Limit.NESTING.check(++depth);
    if (depth == chained.length) {
      chained = Arrays.copyOf(chained, depth * 2);
    }
    chained[depth] = 0;
  }

  private void close(int kind) {
    depth = Math.max(0, depth - 1);
    if (kind == RBRACE && depth <= dataDepth) {
      dataDepth = OUTSIDE_DATA;
    }
  }

  private boolean isExtension(int kind) {
    return switch (kind) {
      case ADJUST, AGG, ANTIJOIN, ASSIGN, CALL, CAST, EBV, FOLD, IDIV, JSON, LET, MEDIAN, MOD ->
          true;
      case MODE, MULTI, SAME_VALUE, SEMIJOIN, SHORTEST, STDEV, STDEV_POP, STDEV_SAMP -> true;
      case UNFOLD, VARIANCE, VAR_POP, VAR_SAMP -> true;
      case BLANK_NODE_LABEL, ANON -> previous == GRAPH;
      case ORDER -> previous == SEMICOLON;
      case CARAT -> followsPathStep();
      default -> false;
    };
  }

  /** Whether a "^" stands between two steps, where SPARQL needs "/^". */
  private boolean followsPathStep() {
    return switch (previous) {
      case KW_A, STAR, PLUS, QMARK -> true;
      case IRIref, PNAME_LN, PNAME_NS ->
          switch (beforePrevious) {
            case VAR1, VAR2, IRIref, PNAME_LN, PNAME_NS, SEMICOLON, SLASH, VBAR, CARAT -> true;
            default -> false;
          };
      default -> false;
    };
  }
}
