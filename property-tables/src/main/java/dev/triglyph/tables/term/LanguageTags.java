package dev.triglyph.tables.term;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The one spelling of a language tag, which is Jena's: all is lower case but a script (Latn) and a
 * region (GB). A tag that is not well-formed has those told by length, as in RFC 5646, 2.1.1.
 */
public final class LanguageTags {
  /** A well-formed tag up to its first singleton. Like Jena, it allows a variant of 4 letters. */
  private static final Pattern BEFORE_SINGLETON =
      Pattern.compile(
          "(?:[a-z]{2,3}\\b(?:-[a-z]{3}\\b){0,3}+|[a-z]{4,8}\\b)"
              + "(?:(-[a-z]{4}\\b)|(?!-[a-z]\\w{3}\\b))"
              + "(?:-[a-z]{2}\\b|-[0-9]{3}\\b)?(?:-[a-z0-9]{4,8}\\b)*+");

  private static final Pattern FROM_SINGLETON =
      Pattern.compile("(?:-[a-wyz0-9](?:-[a-z0-9]{2,8}\\b)++)*+(?:-x(?:-[a-z0-9]{1,8}\\b)++)?");

  private static final int REGION_LENGTH = 2;
  private static final int SCRIPT_LENGTH = 4;

  private LanguageTags() {}

  public static String normalise(String tag) {
    byte[] bytes = tag.getBytes(UTF_8);
    normalise(bytes, 0, bytes.length);
    return new String(bytes, UTF_8);
  }

  /** Changes the case of a tag, without its direction, in place. */
  public static void normalise(byte[] tag, int from, int to) {
    for (int at = from; at < to; at++) {
      if (tag[at] >= 'A' && tag[at] <= 'Z') {
        tag[at] = (byte) Character.toLowerCase(tag[at]);
      }
    }
    int languageEnd = subtagEnd(tag, from, to);
    // Nearly all tags are a language and at most a script and a region, and need no grammar.
    int scriptEnd = skip(tag, languageEnd, to, SCRIPT_LENGTH);
    if (languageEnd - from > 1 && skip(tag, scriptEnd, to, REGION_LENGTH) == to) {
      capitalise(tag, languageEnd, to, to);
      return;
    }
    String text = new String(tag, from, to - from, US_ASCII);
    if (text.startsWith("x-") && FROM_SINGLETON.matcher("-" + text).matches()) {
      return;
    }
    Matcher start = BEFORE_SINGLETON.matcher(text);
    boolean wellFormed =
        start.lookingAt() && FROM_SINGLETON.matcher(text.substring(start.end())).matches();
    capitalise(tag, languageEnd, to, wellFormed ? from + start.end(1) : to);
  }

  /** Works on the subtags after the dash at {@code from}; no script ends past the given place. */
  private static void capitalise(byte[] tag, int from, int to, int lastScriptEnd) {
    for (int start = from + 1, end; start < to; start = end + 1) {
      end = subtagEnd(tag, start, to);
      if (end - start == 1) {
        return;
      }
      boolean script = end - start == SCRIPT_LENGTH && end <= lastScriptEnd;
      int capitals = end - start == REGION_LENGTH ? REGION_LENGTH : script ? 1 : 0;
      for (int at = start; at < start + capitals; at++) {
        if (isLetter(tag[at])) {
          tag[at] = (byte) Character.toUpperCase(tag[at]);
        }
      }
    }
  }

  /** Passes the subtag after the dash at {@code from} if it is that many letters. */
  private static int skip(byte[] tag, int from, int to, int letters) {
    int end = from + 1;
    while (end < to && isLetter(tag[end])) {
      end++;
    }
    return end - from - 1 == letters && (end == to || tag[end] == '-') ? end : from;
  }

  private static int subtagEnd(byte[] tag, int from, int to) {
    int end = from;
    while (end < to && tag[end] != '-') {
      end++;
    }
    return end;
  }

  private static boolean isLetter(byte value) {
    return value >= 'a' && value <= 'z';
  }
}
