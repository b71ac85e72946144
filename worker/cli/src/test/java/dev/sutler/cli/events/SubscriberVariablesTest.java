package dev.sutler.cli.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.schemas.EventType;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import dev.sutler.subscribers.cmdb.CmdbSubscriber;
import dev.sutler.subscribers.webhook.WebhookSubscriber;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubscriberVariablesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"ftp://a/hunter2", "http://a/hunter2 x", "http://u:hunter2@a/", "no/hunter2"})
  void refusesABadUrlByNameWithoutRepeatingIt(String url) {
    SubscriberVariables variables = with("SUTLER_WEBHOOK_URL", url);
    assertThatThrownBy(() -> new WebhookSubscriber().configure(variables))
        .hasMessageStartingWith("SUTLER_WEBHOOK_URL")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> new CmdbSubscriber().configure(variables))
        .hasMessageStartingWith("SUTLER_WEBHOOK_URL")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void readsTypesWithWildcardsAndRefusesAMisspeltOne() {
    assertThat(
            with("SUTLER_WEBHOOK_TYPES", "sutler.run.*, sutler.step.failed").types().orElseThrow())
        .hasSize(5)
        .contains(EventType.RUN_FAILED, EventType.STEP_FAILED);
    assertThatThrownBy(with("SUTLER_WEBHOOK_TYPES", "sutler.run.faild")::types)
        .hasMessageContainingAll("SUTLER_WEBHOOK_TYPES", "faild");
  }

  private SubscriberVariables with(String name, String value) {
    return new SubscriberVariables(
        new WebhookSubscriber(), Settings.of(new Home(folder), Map.of(name, value)), folder);
  }
}
