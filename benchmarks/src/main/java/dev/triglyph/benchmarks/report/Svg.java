package dev.triglyph.benchmarks.report;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;

/** A drawing that brings its own background, light or dark as the reader prefers. */
final class Svg {
  static final int WIDTH = 840;
  static final int MARGIN = 20;

  private static final String STYLE =
      """
      <style>
      text { font: 13px system-ui, sans-serif; fill: #1f2328 }
      .page { fill: #fff } .band { fill: #f3f5f7 } .rule { stroke: #d1d9e0 } .faint { fill: #59636e }
      .heading { font-weight: 600 } .middle { text-anchor: middle }
      .engine0 { fill: #0969da } .engine1 { fill: #d97706 } .engine2 { fill: #7d8590 }
      @media (prefers-color-scheme: dark) {
        text { fill: #e6edf3 } .page { fill: #0d1117 } .band { fill: #171d26 } .rule { stroke: #3d444d }
        .faint { fill: #9198a1 } .engine0 { fill: #58a6ff } .engine1 { fill: #f0a030 }
      }
      </style>
      """;
  private static final List<String> MARKERS =
      List.of("m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "m0-6l6 6l-6 6l-6-6z", "m-4-4h8v8h-8z");

  private final StringBuilder body = new StringBuilder();

  /** The style of the engine with this index. */
  static String colour(int engine) {
    return "engine" + engine % MARKERS.size();
  }

  void text(double x, double y, String style, String text) {
    add("<text x='%.1f' y='%.1f' class='%s'>%s</text>", x, y, style, escape(text));
  }

  void box(double x, double y, double width, double height, String style) {
    add(
        "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='2' class='%s'/>",
        x, y, width, height, style);
  }

  void verticalRule(double x, double top, double bottom) {
    add("<path d='M%.1f %.1fV%.1f' class='rule'/>", x, top, bottom);
  }

  /** Each engine has its own shape, so that colour is not needed to tell them apart. */
  void marker(double x, double y, int engine) {
    add(
        "<path d='M%.1f %.1f%s' class='%s'/>",
        x, y, MARKERS.get(engine % MARKERS.size()), colour(engine));
  }

  String finish(String title, int height) {
    return "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='"
        + WIDTH
        + "' viewBox='0 0 "
        + WIDTH
        + " "
        + height
        + "'>\n<title>"
        + escape(title)
        + "</title>\n"
        + STYLE
        + "<rect width='100%' height='100%' rx='6' class='page'/>\n"
        + body
        + "</svg>\n";
  }

  @FormatMethod
  private void add(String element, Object... values) {
    body.append(String.format(Locale.ROOT, element, values)).append('\n');
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
