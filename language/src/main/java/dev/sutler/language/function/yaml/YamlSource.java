package dev.sutler.language.function.yaml;

import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.value.ValueException;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/**
 * The text that SnakeYAML scans. Its scanner decides by {@link #peek} and copies by {@link
 * #prefix}, so showing it another character makes it split the text where Terraform does, and
 * changes no value. It also spares the library's buffer, which is quadratic in a long scalar.
 */
final class YamlSource extends StreamReader {
  private static final String BREAKS = "\n\u0085\u2028\u2029";
  private static final String NOT_ENDING_A_WORD = " \t\r\"']}" + BREAKS;
  private static final int[] NO_SNIPPET = {};

  static {
    // Terraform reads two more escapes between double quotes. This table is the only way in.
    ScannerImpl.ESCAPE_REPLACEMENTS.put('\'', "'");
    ScannerImpl.ESCAPE_REPLACEMENTS.put('\t', "\t");
  }

  private final String text;
  private int index;
  private int line;
  private int column;

  YamlSource(String text) {
    super("");
    if (!isPrintable(text)) {
      throw new ValueException("the string holds a character that YAML does not allow");
    }
    this.text = SourceFile.withoutByteOrderMark(text);
  }

  /** Whether there is a tab among the blanks that start the line of this place. */
  boolean isIndentedByTab(Mark place) {
    int at = place.getIndex() - place.getColumn();
    while (charAt(at) == ' ') {
      at++;
    }
    return charAt(at) == '\t';
  }

  @Override
  public int peek() {
    return peek(0);
  }

  /** A tab separates as a space does, and the colon of {@code [a:]} belongs to its word. */
  @Override
  public int peek(int ahead) {
    int at = index + ahead;
    char character = charAt(at);
    if (character == '\t' && charAt(at - 1) != '\\') {
      return ' ';
    }
    boolean inWord =
        character == ':'
            && ",]}".indexOf(charAt(at + 1)) >= 0
            && NOT_ENDING_A_WORD.indexOf(charAt(at - 1)) < 0;
    return inWord ? ';' : character;
  }

  @Override
  public String prefix(int length) {
    return text.substring(index, Math.min(index + length, text.length()));
  }

  @Override
  public String prefixForward(int length) {
    String prefix = prefix(length);
    forward(length);
    return prefix;
  }

  @Override
  public void forward() {
    forward(1);
  }

  @Override
  public void forward(int length) {
    for (int end = Math.min(index + length, text.length()); index < end; index++) {
      char passed = text.charAt(index);
      boolean endsLine =
          BREAKS.indexOf(passed) >= 0 || (passed == '\r' && charAt(index + 1) != '\n');
      line += endsLine ? 1 : 0;
      column = endsLine ? 0 : column + 1;
    }
  }

  @Override
  public Mark getMark() {
    return new Mark("", index, line, column, NO_SNIPPET, 0);
  }

  @Override
  public int getIndex() {
    return index;
  }

  @Override
  public int getLine() {
    return line;
  }

  @Override
  public int getColumn() {
    return column;
  }

  private char charAt(int at) {
    return at >= 0 && at < text.length() ? text.charAt(at) : '\0';
  }
}
