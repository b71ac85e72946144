package dev.sutler.language.syntax;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Strip markers and the indentation of {@code <<-} heredocs. */
final class TemplateWhitespace {
  private TemplateWhitespace() {}

  static String stripLeading(String text) {
    return text.substring(indentOf(text));
  }

  static String stripTrailing(String text) {
    int end = text.length();
    while (end > 0 && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end);
  }

  /** Takes the smallest indentation off every line. Blank lines neither count nor change. */
  static void removeIndentation(List<TemplatePiece> pieces) {
    Map<Integer, TemplatePiece.Text> indented = new LinkedHashMap<>();
    int smallest = Integer.MAX_VALUE;
    boolean startsLine = true;
    for (int i = 0; i < pieces.size(); i++) {
      if (pieces.get(i) instanceof TemplatePiece.Text text) {
        boolean endsLine = text.value().endsWith("\n");
        int indent = indentOf(text.value());
        if (startsLine && !(endsLine && indent == text.value().length())) {
          smallest = Math.min(smallest, indent);
          indented.put(i, text);
        }
        startsLine = endsLine;
      } else if (startsLine) {
        return;
      }
    }
    int width = smallest;
    indented.forEach(
        (index, text) ->
            pieces.set(index, new TemplatePiece.Text(text.value().substring(width), text.range())));
  }

  private static int indentOf(String text) {
    int indent = 0;
    while (indent < text.length() && isSpace(text.charAt(indent))) {
      indent++;
    }
    return indent;
  }

  private static boolean isSpace(char character) {
    return Character.isSpaceChar(character)
        || (character >= '\t' && character <= '\r')
        || character == 0x85;
  }
}
