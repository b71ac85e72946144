package dev.sutler.language.parser;

import dev.sutler.language.value.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Strip markers and the indentation of {@code <<-} heredocs. */
final class TemplateWhitespace {
  private TemplateWhitespace() {}

  static String stripLeading(String text) {
    return Text.trimStart(text, Text::isSpace);
  }

  static String stripTrailing(String text) {
    return Text.trimEnd(text, Text::isSpace);
  }

  /** Takes the smallest indentation off every line. Blank lines neither count nor change. */
  static void removeIndentation(List<TemplatePiece> pieces) {
    Map<Integer, TemplatePiece.Text> indented = new LinkedHashMap<>();
    int smallest = Integer.MAX_VALUE;
    boolean startsLine = true;
    for (int i = 0; i < pieces.size(); i++) {
      if (pieces.get(i) instanceof TemplatePiece.Text text) {
        boolean endsLine = text.value().endsWith("\n");
        int indent = text.value().length() - stripLeading(text.value()).length();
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
}
