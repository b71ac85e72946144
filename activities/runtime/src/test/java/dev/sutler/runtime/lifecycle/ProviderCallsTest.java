package dev.sutler.runtime.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.RuntimeFixture;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.run.RunCloser;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.RunStatus;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.workflows.api.RunEnd;
import org.junit.jupiter.api.Test;

class ProviderCallsTest extends RuntimeFixture {
  private static final String SANDBOX = "resource \"sutler_sandbox\" \"a\" {}";

  @Test
  void aCreateThatCannotBeWrittenDownIsNotTried() {
    RunSession session = planned(worker("disk-a"), SANDBOX);
    worker("disk-b").of(RUN);

    assertThatThrownBy(new ProviderCalls(session, 0)::call).isInstanceOf(RetryableException.class);
    assertThat(folder.resolve("sandboxes")).doesNotExist();
    assertThat(statuses()).isEmpty();
  }

  @Test
  void aCreateWhoseAnswerIsLostIsInTheStateAndMakesNoSecondObject() throws Exception {
    RunSession session = planned(worker("disk-a"), SANDBOX);
    String id = session.apply().operation(0).instanceId();
    execute(
        "CREATE TRIGGER crash BEFORE UPDATE ON operations BEGIN SELECT RAISE(ABORT, 'crash'); END");
    try {
      assertThatThrownBy(new ProviderCalls(session, 0)::call).hasMessageContaining("crash");
      assertThat(folder.resolve("sandboxes").toFile().list()).containsExactly(id);
      assertThat(statuses()).containsExactly(InstanceStatus.CREATING);

      execute("DROP TRIGGER crash");
      new ProviderCalls(worker("disk-a").of(RUN), 0).call();

      assertThat(folder.resolve("sandboxes").toFile().list()).containsExactly(id);
      assertThat(statuses()).containsExactly(InstanceStatus.READY);
      assertThat(events()).containsOnlyOnce(EventType.RESOURCE_CREATED);
    } finally {
      sandboxes().stop(id);
    }
  }

  @Test
  void aCallThatHasBeenAnsweredIsNotMadeAgain() throws Exception {
    new ProviderCalls(planned(worker("disk-a"), "resource \"terraform_data\" \"a\" {}"), 0).call();
    long serial = store.read(tables -> tables.states().serial(WEB));

    new ProviderCalls(worker("disk-b").of(RUN), 0).call();

    assertThat(store.<Long>read(tables -> tables.states().serial(WEB))).isEqualTo(serial);
    assertThat(events()).containsOnlyOnce(EventType.RESOURCE_CREATED);
  }

  @Test
  void aCreateThatMayNotBeRepeatedIsUnconfirmedIfItsRunEndsUnanswered() throws Exception {
    RunSession session = planned(worker("disk-a"), SANDBOX);
    Operation create = session.apply().operation(0);
    // What is written before a plugin's create.
    session
        .writer()
        .write(
            transaction -> {
              transaction.save(
                  ProviderCalls.firstRecord(transaction, 0, create)
                      .at(OperationRecord.Progress.CREATING_ONCE));
              transaction.save(session.apply().applier().pending(create));
            });

    RunEnd end = new RunCloser(worker("disk-b").of(RUN)).close(RunStatus.TERMINATED, null);

    assertThat(end.error()).contains("may or may not exist");
    assertThat(statuses()).containsExactly(InstanceStatus.UNCONFIRMED);
    assertThat(events()).endsWith(EventType.RESOURCE_UNCONFIRMED, EventType.RUN_FAILED);
  }

  private void execute(String statement) {
    store.write(tables -> tables.sql().update(statement));
  }
}
