package dev.sutler.runtime.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.base.step.SshConnection;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.transport.PinnedKeys;
import dev.sutler.terraform.state.Provisioning;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostPinsTest {
  private static final SshConnection DIRECT = way(null, null);
  private static final SshConnection EAST = way("east", null);

  private static SshConnection way(String bastion, String proxy) {
    return new SshConnection(
        hop("10.0.0.5"),
        bastion == null ? null : hop(bastion),
        proxy == null
            ? null
            : new SshConnection.Proxy(SshConnection.Proxy.Scheme.HTTP, proxy, 3128, null, null),
        null,
        false,
        Duration.ofMinutes(1),
        null);
  }

  private static SshConnection.Hop hop(String host) {
    return new SshConnection.Hop(host, 22, "u", null, null, null, null);
  }

  private static Provisioning shown(Provisioning before, SshConnection way, String key) {
    return HostPins.remember(
        before, new ExecutionTarget("v", way, new PinnedKeys(key, "bastion", true)));
  }

  private static String pin(Provisioning provisioning, SshConnection way) {
    return HostPins.recall(provisioning, way, false).host();
  }

  @Test
  void keepsOneAddressApartOnEachWay() {
    List<SshConnection> ways =
        List.of(DIRECT, EAST, way("west", null), way(null, "east"), way("east", "north"));
    Provisioning pinned = Provisioning.NONE;

    for (SshConnection way : ways) {
      assertThat(pin(pinned, way)).isNull();
      pinned = shown(pinned, way, "key " + ways.indexOf(way));
    }

    for (SshConnection way : ways) {
      assertThat(pin(pinned, way)).isEqualTo("key " + ways.indexOf(way));
    }
  }

  @Test
  void enforcesPinsThatWereStoredByAddressAlone() {
    Provisioning old =
        Provisioning.NONE.withHostKey("10.0.0.5:22", "a").withHostKey("east:22", "b");
    PinnedKeys pins = HostPins.recall(old, EAST, false);

    Provisioning renamed = HostPins.remember(old, new ExecutionTarget("v", EAST, pins));

    assertThat(pins).isEqualTo(new PinnedKeys("a", "b"));
    assertThat(HostPins.recall(renamed, EAST, false)).isEqualTo(pins);
  }

  @Test
  void replacesAHostsFormerKeyAndLeavesItToAClone() {
    SshConnection west = way("west", null);
    Provisioning pinned =
        shown(shown(shown(Provisioning.NONE, DIRECT, "image"), EAST, "image"), west, "own");

    Provisioning followed =
        HostPins.follow(pinned, HostPins.Place.ofHost(DIRECT), List.of("image"), List.of("new"));

    assertThat(pin(followed, DIRECT)).isEqualTo("new");
    assertThat(pin(followed, EAST)).isEqualTo("image\nnew");
    assertThat(pin(followed, west)).isEqualTo("own");
  }
}
