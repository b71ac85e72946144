package dev.sutler.subscribers.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** A message in Block Kit, for a Slack app's incoming webhook. */
final class SlackMessage {
  /** Of one section. */
  private static final int MOST_FIELDS = 10;

  private SlackMessage() {}

  static JsonNode of(ChatMessage message) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("text", escaped(message.title()))
            .put("mrkdwn", false)
            .put("unfurl_links", false)
            .put("unfurl_media", false);
    ArrayNode blocks = json.putArray("blocks");
    section(blocks).set("text", markup(emoji(message.tone()) + " *" + code(message.title()) + "*"));
    for (int shown = 0; shown < message.facts().size(); shown += MOST_FIELDS) {
      ArrayNode fields = section(blocks).putArray("fields");
      message.facts().stream()
          .skip(shown)
          .limit(MOST_FIELDS)
          .forEach(fact -> fields.add(markup(heading(fact) + code(fact.text()))));
    }
    for (ChatMessage.Part codeBlock : message.codeBlocks()) {
      section(blocks)
          .set("text", markup(heading(codeBlock) + "```" + escaped(codeBlock.text()) + "```"));
    }
    message
        .link()
        .ifPresent(
            url ->
                section(blocks)
                    .set("text", markup("<" + escaped(url) + "|Open the run's history>")));
    return json;
  }

  private static ObjectNode section(ArrayNode blocks) {
    return blocks.addObject().put("type", "section");
  }

  /** Without {@code verbatim}, Slack itself makes links and mentions of what looks like one. */
  private static ObjectNode markup(String text) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("type", "mrkdwn")
        .put("text", text)
        .put("verbatim", true);
  }

  private static String heading(ChatMessage.Part part) {
    return part.label().isEmpty() ? "" : "*" + part.label() + "*\n";
  }

  private static String code(String text) {
    return "`" + escaped(text) + "`";
  }

  /** Slack has no escape for a backtick, which would end the code, so a look-alike stands in. */
  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('`', 'ˋ');
  }

  private static String emoji(ChatMessage.Tone tone) {
    return switch (tone) {
      case QUESTION -> ":raised_hand:";
      case BAD -> ":red_circle:";
      case NEUTRAL -> ":white_circle:";
      case GOOD -> ":white_check_mark:";
    };
  }
}
