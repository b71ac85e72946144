package dev.sutler.cli;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.events.SubscribeCommand;
import dev.sutler.subscribers.Subscribers;
import dev.sutler.subscribers.api.Subscriber;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A line of the help: a {@link Verb}, or a subscriber. Its {@code toString} is what is typed. */
interface Subcommand {
  String summary();

  List<String> words();

  CliCommand newAction();

  /** In the order of the help. */
  static List<Subcommand> all() {
    List<Subcommand> all = new ArrayList<>(List.of(Verb.values()));
    all.addAll(all.indexOf(Verb.COMPLETION), Subscribers.ALL.stream().map(Subscribe::new).toList());
    return all;
  }

  /** The one with whose words the arguments begin. A verb loads no subscriber. */
  static Optional<Subcommand> startOf(List<String> arguments) {
    List<String> start = arguments.stream().limit(2).toList();
    return Verb.startOf(arguments)
        .map(Subcommand.class::cast)
        .or(() -> all().stream().filter(it -> it.words().equals(start)).findFirst());
  }

  record Subscribe(Subscriber subscriber) implements Subcommand {
    @Override
    public String summary() {
      return subscriber.summary();
    }

    @Override
    public List<String> words() {
      return List.of("subscribe", subscriber.name());
    }

    @Override
    public CliCommand newAction() {
      return SubscribeCommand.of(subscriber);
    }

    @Override
    public String toString() {
      return String.join(" ", words());
    }
  }
}
