package dev.sutler.terraform.registry;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.file.Utf8;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a CLI configuration file. Those are JSON or the first version of HCL, which the language's
 * parser would reject: it has quoted names, several settings to a line, and no expressions.
 */
final class CliConfigurationFile {
  private static final int DEEPEST = 16;
  private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))");

  private final Path file;
  private final StreamTokenizer tokens;

  private CliConfigurationFile(Path file, String text) {
    this.file = file;
    this.tokens = new StreamTokenizer(new StringReader(text));
    tokens.resetSyntax();
    tokens.whitespaceChars(0, ' ');
    tokens.whitespaceChars(',', ',');
    for (String range : List.of("az", "AZ", "09", "__", "-.")) {
      tokens.wordChars(range.charAt(0), range.charAt(1));
    }
    tokens.quoteChar('"');
    tokens.commentChar('#');
    tokens.slashSlashComments(true);
    tokens.slashStarComments(true);
  }

  /** The files that exist, in rising order of precedence. */
  static List<Path> find(Map<String, String> environment) {
    String named = environment.getOrDefault("TF_CLI_CONFIG_FILE", "");
    String home = environment.get("HOME");
    List<Path> files = new ArrayList<>();
    if (!named.isEmpty()) {
      files.add(Path.of(named));
    } else if (home != null) {
      files.add(Path.of(home, ".terraformrc"));
      Arrays.stream(
              requireNonNullElse(Path.of(home, ".terraform.d").toFile().list(), new String[0]))
          .filter(name -> name.endsWith(".tfrc") || name.endsWith(".tfrc.json"))
          .sorted()
          .forEach(name -> files.add(Path.of(home, ".terraform.d", name)));
    }
    return files.stream().filter(Files::isRegularFile).toList();
  }

  static List<CliSetting> read(Path file, Map<String, String> environment) {
    try {
      String text = Utf8.decode(Files.readAllBytes(file));
      List<CliSetting> settings =
          text.stripLeading().startsWith("{")
              ? fromJson("", Json.newMapper().readTree(text)).children()
              : new CliConfigurationFile(file, text).group(StreamTokenizer.TT_EOF, 0);
      return settings.stream().map(setting -> expanded(setting, environment)).toList();
    } catch (JsonProcessingException e) {
      throw malformed(file, e.getLocation() == null ? 1 : e.getLocation().getLineNr());
    } catch (IOException e) {
      throw new NonRetryableException(
          "The CLI configuration %s cannot be read: %s".formatted(file, e), e);
    }
  }

  /** Only a setting at the top, such as {@code plugin_cache_dir}, may use the environment. */
  private static CliSetting expanded(CliSetting setting, Map<String, String> environment) {
    String text =
        VARIABLE
            .matcher(setting.text())
            .replaceAll(
                use ->
                    Matcher.quoteReplacement(
                        environment.getOrDefault(
                            requireNonNullElse(use.group(1), use.group(2)), "")));
    return new CliSetting(setting.name(), text, setting.children());
  }

  private static CliSetting fromJson(String name, JsonNode node) {
    List<CliSetting> children = new ArrayList<>();
    node.properties().forEach(entry -> children.add(fromJson(entry.getKey(), entry.getValue())));
    if (node.isArray()) {
      for (JsonNode element : node) {
        CliSetting member = fromJson("", element);
        children.addAll(element.isObject() ? member.children() : List.of(member));
      }
    }
    return new CliSetting(name, node.asText(), children);
  }

  private List<CliSetting> group(int end, int depth) throws IOException {
    List<CliSetting> members = new ArrayList<>();
    while (tokens.nextToken() != end) {
      members.add(end == ']' ? value("", depth + 1) : named(depth + 1));
    }
    return members;
  }

  private CliSetting named(int depth) throws IOException {
    String name = word(depth);
    int next = tokens.nextToken();
    if (next == '=') {
      tokens.nextToken();
    } else if (next != '{') {
      return new CliSetting(name, "", List.of(named(depth + 1)));
    }
    return value(name, depth);
  }

  private CliSetting value(String name, int depth) throws IOException {
    if (depth < DEEPEST && (tokens.ttype == '{' || tokens.ttype == '[')) {
      return new CliSetting(name, "", group(tokens.ttype == '{' ? '}' : ']', depth));
    }
    return new CliSetting(name, word(depth), List.of());
  }

  private String word(int depth) {
    if (depth >= DEEPEST || (tokens.ttype != '"' && tokens.ttype != StreamTokenizer.TT_WORD)) {
      throw malformed(file, tokens.lineno());
    }
    return tokens.sval;
  }

  /** Quotes nothing, since the line may hold a token. */
  private static NonRetryableException malformed(Path file, int line) {
    return new NonRetryableException(
        "%s:%d: The CLI configuration is malformed. Check its quotes and braces."
            .formatted(file, line));
  }
}
