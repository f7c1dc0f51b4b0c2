package dev.triglyph.sparql.expr.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Rewrites an XPath regular expression in the syntax of java.util.regex, and notes the plain text
 * that every match must hold. Java's word boundaries, look-arounds and inline flags pass through.
 */
final class RegexTranslator {
  /**
   * Matches everywhere. It follows what can match nothing in more than one way, so that a search
   * which reads no characters still consults its {@link WatchedText}.
   */
  private static final String CHECKPOINT = "(?=)";

  private static final String NAME_START =
      ":A-Z_a-z\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u02FF\\u0370-\\u037D\\u037F-\\u1FFF"
          + "\\u200C\\u200D\\u2070-\\u218F\\u2C00-\\u2FEF\\u3001-\\uD7FF\\uF900-\\uFDCF"
          + "\\uFDF0-\\uFFFD\\x{10000}-\\x{EFFFF}";
  private static final String NAME_PART =
      NAME_START + "\\-.0-9\\u00B7\\u0300-\\u036F\\u203F\\u2040";
  private static final Pattern QUANTIFIER =
      Pattern.compile("(?:[?*+]|\\{[0-9]++(?:,[0-9]*+)?\\})[?+]?");
  private static final Pattern GROUP_START =
      Pattern.compile(
          "\\((?:\\?(?:[:=!>]|<[=!]|<[a-zA-Z][a-zA-Z0-9]*+>|([ism-]++)(?::|(?=\\)))))?");
  private static final Pattern PROPERTY = Pattern.compile("\\{([a-zA-Z0-9-]++)\\}");
  private static final int NOT_LITERAL = -1;
  private static final int MAX_NESTING = 200;

  private final String source;
  private final boolean literal;
  private final boolean multiline;
  private final boolean dotAll;
  private final StringBuilder java = new StringBuilder();
  private final RequiredText required = new RequiredText();
  private int at;
  private int depth;

  /** From an inline flag on, ".", "^" and "$" mean what they do in Java. */
  private boolean hasInlineFlags;

  /**
   * @throws PatternSyntaxException if the expression is malformed
   */
  RegexTranslator(String regex, String flags) {
    literal = flags.contains("q");
    multiline = flags.contains("m");
    dotAll = flags.contains("s");
    source = flags.contains("x") && !literal ? withoutSpaces(regex) : regex;
    while (at < source.length()) {
      piece();
    }
    required.endRun(false);
  }

  String javaSyntax() {
    // Java studies plain text at the very start of a pattern in quadratic time.
    return (source.length() > Utf8.SHORT_PART ? CHECKPOINT : "") + java;
  }

  RequiredText requiredText() {
    return required;
  }

  private void piece() {
    if (literal) {
      required.append(emitLiteral(next()));
      return;
    }
    int start = at;
    char first = source.charAt(at);
    int character = atom();
    boolean mayBeEmpty =
        "^$)".indexOf(first) >= 0
            || first == '\\' && "bB123456789".indexOf(source.charAt(start + 1)) >= 0;
    String quantifier = first == '(' || first == '|' ? "" : quantifier();
    java.append(quantifier);
    if (mayBeEmpty && (first == ')' || !quantifier.isEmpty())) {
      java.append(CHECKPOINT);
    }
    boolean occurs = quantifier.isEmpty() || quantifier.startsWith("+");
    if (character != NOT_LITERAL && depth == 0 && occurs) {
      required.append(character);
    }
    if (character == NOT_LITERAL || !quantifier.isEmpty()) {
      required.endRun(start == 0 && first == '^' && quantifier.isEmpty() && !multiline);
    }
  }

  /** Translates one atom, and returns its character if it stands for just that. */
  private int atom() {
    int character = next();
    switch (character) {
      case '\\' -> {
        return escape(false);
      }
      case '[' -> characterClass();
      case '(' -> groupStart();
      case ')' -> {
        depth--;
        java.append(')');
      }
      case '|' -> {
        if (depth == 0) {
          required.abandon();
        }
        java.append('|');
      }
      case '.' -> java.append(dotAll || hasInlineFlags ? "." : "[^\\n\\r]");
      case '^' -> java.append(multiline && !hasInlineFlags ? "(?:\\A|(?<=\\n)(?!\\z))" : "^");
      case '$' -> java.append(hasInlineFlags ? "$" : multiline ? "(?=\\n|(?<!\\n)\\z)" : "\\z");
      case '?', '*', '+', '{' -> throw malformed("Nothing to repeat");
      default -> {
        return emitLiteral(character);
      }
    }
    return NOT_LITERAL;
  }

  private void groupStart() {
    Matcher start = GROUP_START.matcher(source).region(at - 1, source.length());
    if (!start.lookingAt() || ++depth > MAX_NESTING) {
      throw malformed("Groups nest too deeply");
    }
    if (start.group(1) != null) {
      hasInlineFlags = true;
      required.abandon();
    }
    java.append(start.group());
    at = start.end();
  }

  private String quantifier() {
    Matcher quantifier = QUANTIFIER.matcher(source).region(at, source.length());
    if (!quantifier.lookingAt()) {
      return "";
    }
    at = quantifier.end();
    return quantifier.group();
  }

  private void characterClass() {
    if (++depth > MAX_NESTING) {
      throw malformed("Character classes nest too deeply");
    }
    java.append(skip("^") ? "[[^" : "[[");
    do {
      int low = classMember();
      boolean range = source.startsWith("-", at) && !source.startsWith("-]", at);
      if (low != NOT_LITERAL && range && !source.startsWith("-[", at)) {
        java.appendCodePoint(next());
        classMember();
      }
    } while (!source.startsWith("]", at) && !source.startsWith("-[", at));
    java.append(']');
    if (skip("-[")) {
      java.append("&&[^");
      characterClass();
      java.append(']');
    }
    if (!skip("]")) {
      throw malformed("A subtraction must end its character class");
    }
    java.append(']');
    depth--;
  }

  private int classMember() {
    int character = next();
    return character == '\\' ? escape(true) : emitLiteral(character);
  }

  private int escape(boolean inClass) {
    int letter = next();
    int control = "nrt".indexOf(letter);
    if (control >= 0 || !Character.isLetterOrDigit(letter)) {
      return emitLiteral(control >= 0 ? "\n\r\t".charAt(control) : letter);
    }
    if (!inClass && "bB123456789".indexOf(letter) >= 0) {
      java.append('\\').appendCodePoint(letter);
      while (Character.isDigit(letter) && at < source.length() && isDigit(source.charAt(at))) {
        java.appendCodePoint(next());
      }
      return NOT_LITERAL;
    }
    java.append(
        switch (letter) {
          case 'd' -> "\\p{Nd}";
          case 'D' -> "\\P{Nd}";
          case 's' -> "[ \\t\\n\\r]";
          case 'S' -> "[^ \\t\\n\\r]";
          case 'w' -> "[^\\p{P}\\p{Z}\\p{C}]";
          case 'W' -> "[\\p{P}\\p{Z}\\p{C}]";
          case 'i' -> "[" + NAME_START + "]";
          case 'I' -> "[^" + NAME_START + "]";
          case 'c' -> "[" + NAME_PART + "]";
          case 'C' -> "[^" + NAME_PART + "]";
          case 'p', 'P' -> "\\" + (char) letter + "{" + property() + "}";
          default -> throw malformed("Unknown escape");
        });
    return NOT_LITERAL;
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private String property() {
    Matcher property = PROPERTY.matcher(source).region(at, source.length());
    if (!property.lookingAt()) {
      throw malformed("Expected a category or block in braces");
    }
    at = property.end();
    String name = property.group(1);
    // "Is" names a block in XPath, but a script in Java.
    return name.startsWith("Is") && isBlock(name.substring(2)) ? "In" + name.substring(2) : name;
  }

  private static boolean isBlock(String name) {
    try {
      return Character.UnicodeBlock.forName(name) != null;
    } catch (IllegalArgumentException unknown) {
      return false;
    }
  }

  private int emitLiteral(int character) {
    if (character < 0x80 && !Character.isLetterOrDigit(character)) {
      java.append('\\');
    }
    java.appendCodePoint(character);
    return character;
  }

  private int next() {
    if (at == source.length()) {
      throw malformed("Unexpected end");
    }
    int character = source.codePointAt(at);
    at += Character.charCount(character);
    return character;
  }

  private boolean skip(String expected) {
    boolean found = source.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  private PatternSyntaxException malformed(String reason) {
    return new PatternSyntaxException(reason, source, at);
  }

  /** The x flag drops white space, except within character classes. */
  private static String withoutSpaces(String regex) {
    StringBuilder kept = new StringBuilder();
    int classes = 0;
    boolean escaped = false;
    for (int i = 0; i < regex.length(); i++) {
      char character = regex.charAt(i);
      if (classes > 0 || " \t\n\r".indexOf(character) < 0) {
        kept.append(character);
        if (!escaped) {
          classes += character == '[' ? 1 : character == ']' && classes > 0 ? -1 : 0;
        }
        escaped = !escaped && character == '\\';
      }
    }
    return kept.toString();
  }
}
