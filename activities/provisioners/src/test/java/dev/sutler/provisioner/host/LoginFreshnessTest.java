package dev.sutler.provisioner.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.provisioner.protocol.LoginSources;
import dev.sutler.provisioner.transport.HostLogin;
import dev.sutler.provisioner.transport.PinnedKeys;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginFreshnessTest {
  private static final String NOW = "9000.500000 1 0 /proc/self\n";
  private static final String OLD_GROUPS = "1000.250000 7 512 /etc/group\n";

  private final LoginFreshness freshness = new LoginFreshness();
  private final HostLogin login =
      new HostLogin() {
        @Override
        public PinnedKeys pins() {
          return PinnedKeys.NONE;
        }

        @Override
        public void retire() {
          throw new UnsupportedOperationException();
        }
      };

  private void logIn(String listing) {
    long began = System.nanoTime();
    freshness.saw(login, began);
    assertThat(freshness.isFresh(login, began, LoginSources.parse(listing)))
        .as("for the step that made it")
        .isTrue();
  }

  private boolean isFreshLater(String listing) {
    return freshness.isFresh(login, System.nanoTime() + 1, LoginSources.parse(listing));
  }

  @Test
  void aLoginIsFreshUntilAFileOrTheDirectoryChanges() {
    logIn(NOW + OLD_GROUPS + "1000 27\n");

    assertThat(isFreshLater("9100.100000 2 0 /proc/self\n" + OLD_GROUPS + "1000 27\n")).isTrue();
    assertThat(isFreshLater(NOW + "9000.400000 7 512 /etc/group\n1000 27\n")).isFalse();
    assertThat(isFreshLater(NOW + OLD_GROUPS + "1000 27 999\n")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        OLD_GROUPS,
        NOW + "9000.500000 7 512 /etc/group\n",
        "9000 1 0 /proc/self\n8999 7 512 /etc/group\n"
      })
  void aLoginIsUsedOnceIfTheHostCannotTellOrAChangeMayHaveCrossedIt(String listing) {
    logIn(listing);

    assertThat(isFreshLater(listing)).isFalse();
  }
}
