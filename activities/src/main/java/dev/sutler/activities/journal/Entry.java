package dev.sutler.activities.journal;

import dev.sutler.activities.output.Masker;
import dev.sutler.activities.output.PlainText;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.store.LogEntry;
import dev.sutler.activities.store.Milestone;
import dev.sutler.activities.store.OperationRecord;
import dev.sutler.activities.store.Tables;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One transaction on one stack. Whatever is saved, announced and logged here commits together. */
public final class Entry {

  private final Tables tables;
  private final Author author;
  private final Masker masker;
  private final List<Instance> saved = new ArrayList<>();
  private final List<Instance> removed = new ArrayList<>();

  /**
   * An entry whose events and log lines hide the masker's secrets, and those of all that it saves.
   */
  public Entry(Tables tables, Author author, Masker masker) {
    this.tables = tables;
    this.author = author;
    this.masker = masker;
  }

  public Tables tables() {
    return tables;
  }

  public Author author() {
    return author;
  }

  public Optional<Instance> instance(String id) {
    return tables.stacks().instance(author.stack(), id);
  }

  public void save(Instance instance) {
    masker.learnFrom(List.of(instance));
    tables.stacks().save(author.stack(), instance);
    saved.add(instance);
  }

  public void remove(Instance instance) {
    tables.stacks().remove(author.stack(), instance.id());
    removed.add(instance);
  }

  public void save(OperationRecord operation) {
    tables.operations().save(author.runId(), operation);
  }

  public void announce(EventType type, @Nullable InstanceAddress subject, Detail detail) {
    if (subject != null && subject.mode() == ResourceMode.DATA) {
      // Events tell of what the stack manages.
      return;
    }
    tables
        .outbox()
        .add(
            author.stack(),
            sequence ->
                new Event(
                    UUID.randomUUID().toString(),
                    type,
                    Instant.now(),
                    subject == null ? null : subject.toString(),
                    new Event.Origin(
                        author.stack(),
                        author.runId(),
                        sequence,
                        author.correlationId(),
                        author.actor(),
                        false),
                    detail));
  }

  /** Announces the instance as it now is. */
  public void announce(EventType type, Instance instance) {
    announce(type, instance.address(), publicView(instance).resource(null, null));
  }

  /** Saves the instance as tainted, and announces why. */
  public void taint(Instance instance, TaintCause cause) {
    save(instance.withStatus(InstanceStatus.TAINTED));
    announce(
        EventType.RESOURCE_TAINTED,
        instance.address(),
        publicView(instance).taint(cause, author.url()));
  }

  public PublicView publicView(Instance instance) {
    return new PublicView(instance, masker);
  }

  public void progress(@Nullable InstanceAddress address, String text) {
    log(LogEntry.Kind.PROGRESS, address, text);
  }

  /**
   * Like {@link #progress(InstanceAddress, String)}. With empty text, plain output shows nothing.
   */
  public void progress(InstanceAddress address, String text, @Nullable Milestone milestone) {
    log(LogEntry.Kind.PROGRESS, address, text, milestone);
  }

  public void log(LogEntry.Kind kind, @Nullable InstanceAddress address, String text) {
    log(kind, address, text, null);
  }

  private void log(
      LogEntry.Kind kind,
      @Nullable InstanceAddress address,
      String text,
      @Nullable Milestone milestone) {
    String subject = address == null ? null : PlainText.of(address.toString());
    tables
        .logs()
        .add(
            author.runId(),
            new LogEntry(Instant.now(), kind, subject, null, masker.safe(text), milestone));
  }

  List<Instance> saved() {
    return saved;
  }

  List<Instance> removed() {
    return removed;
  }
}
