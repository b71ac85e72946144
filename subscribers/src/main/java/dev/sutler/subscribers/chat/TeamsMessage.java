package dev.sutler.subscribers.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * A message as an Adaptive Card, for a Teams Workflows webhook. All text is in a {@code TextRun}:
 * unlike a {@code TextBlock} or a {@code FactSet}, it is not read as Markdown.
 */
final class TeamsMessage {
  private TeamsMessage() {}

  static JsonNode of(ChatMessage message) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("type", "message");
    ObjectNode card =
        json.putArray("attachments")
            .addObject()
            .put("contentType", "application/vnd.microsoft.card.adaptive")
            .putNull("contentUrl")
            .putObject("content")
            .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
            .put("type", "AdaptiveCard")
            .put("version", "1.4");
    card.putObject("msteams").put("width", "Full");
    ArrayNode body = card.putArray("body");
    run(paragraph(body, "Default"), message.title())
        .put("size", "Medium")
        .put("weight", "Bolder")
        .put("color", colour(message.tone()));
    for (ChatMessage.Part fact : message.facts()) {
      ArrayNode line = paragraph(body, "Small");
      run(line, fact.label() + ": ").put("weight", "Bolder");
      run(line, fact.text());
    }
    for (ChatMessage.Part codeBlock : message.codeBlocks()) {
      if (!codeBlock.label().isEmpty()) {
        run(paragraph(body, "Default"), codeBlock.label()).put("weight", "Bolder");
      }
      run(paragraph(body, "None"), codeBlock.text()).put("fontType", "Monospace");
    }
    message
        .link()
        .ifPresent(
            url ->
                card.putArray("actions")
                    .addObject()
                    .put("type", "Action.OpenUrl")
                    .put("title", "Open the run's history")
                    .put("url", url));
    return json;
  }

  private static ArrayNode paragraph(ArrayNode body, String spacing) {
    return body.addObject()
        .put("type", "RichTextBlock")
        .put("spacing", spacing)
        .putArray("inlines");
  }

  /** Breaks up tags, of which {@code <at>} is a mention, and the card's own {@code {{DATE()}}}. */
  private static ObjectNode run(ArrayNode inlines, String text) {
    return inlines
        .addObject()
        .put("type", "TextRun")
        .put("text", text.replaceAll("<|\\{(?=\\{)", "$0" + ChatEscaping.INVISIBLE_BREAK));
  }

  private static String colour(ChatMessage.Tone tone) {
    return switch (tone) {
      case QUESTION -> "Warning";
      case BAD -> "Attention";
      case NEUTRAL -> "Default";
      case GOOD -> "Good";
    };
  }
}
