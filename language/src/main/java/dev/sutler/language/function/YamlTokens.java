package dev.sutler.language.function;

import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.ScannerException;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.tokens.Token;

/**
 * The engine's scanner, helped over tabs. YAML allows them between tokens, and forbids them only as
 * a block's indentation, but the engine stops at every one.
 */
final class YamlTokens implements Scanner {
  private final StreamReader reader;
  private final Scanner scanner;
  private int openBrackets;
  private int lastLine;

  YamlTokens(LoadSettings settings, String text) {
    reader = new StreamReader(settings, text);
    scanner = new ScannerImpl(settings, reader);
  }

  @Override
  public boolean checkToken(Token.ID... choices) {
    return ready().checkToken(choices);
  }

  @Override
  public Token peekToken() {
    return ready().peekToken();
  }

  @Override
  public boolean hasNext() {
    return ready().hasNext();
  }

  @Override
  public Token next() {
    Token token = ready().next();
    openBrackets +=
        switch (token.getTokenId()) {
          case FlowMappingStart, FlowSequenceStart -> 1;
          case FlowMappingEnd, FlowSequenceEnd -> -1;
          default -> 0;
        };
    if (token.getTokenId() != Token.ID.BlockEnd) {
      lastLine = token.getEndMark().map(Mark::getLine).orElse(lastLine);
    }
    return token;
  }

  @Override
  public void resetDocumentIndex() {
    scanner.resetDocumentIndex();
  }

  private boolean atBlank() {
    return reader.peek() == '\t' || reader.peek() == ' ';
  }

  /** A tab is judged at the second stop, when the tokens before it have been handed out. */
  private Scanner ready() {
    for (boolean again = false; ; again = true) {
      try {
        scanner.hasNext();
        return scanner;
      } catch (ScannerException stop) {
        boolean indentation = again && openBrackets == 0 && lastLine < reader.getLine();
        if (!atBlank() || indentation || !stop.getProblem().contains("cannot start any token")) {
          throw stop;
        }
        while (again && atBlank()) {
          reader.forward();
        }
      }
    }
  }
}
