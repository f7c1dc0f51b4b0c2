import com.google.googlejavaformat.java.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs google-java-format, which takes no folders, on every source file: "check" or "apply". */
final class Format {
  public static void main(String[] args) throws Exception {
    List<String> arguments = new ArrayList<>();
    if (args[0].equals("apply")) {
      arguments.add("--replace");
    } else {
      System.out.println(
          "To format any file listed below: mvn -N process-sources -Dformat.mode=apply");
      arguments.addAll(List.of("--dry-run", "--set-exit-if-changed"));
    }
    try (Stream<Path> files = Files.walk(Path.of(""))) {
      files
          .map(Path::toString)
          .filter(name -> name.endsWith(".java") && !name.matches(".*[/\\\\]target[/\\\\].*"))
          .forEach(arguments::add);
    }
    Main.main(arguments.toArray(String[]::new));
  }
}
