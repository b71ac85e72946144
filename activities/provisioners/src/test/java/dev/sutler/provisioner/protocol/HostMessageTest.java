package dev.sutler.provisioner.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.provisioner.protocol.HostMessage.State;
import dev.sutler.provisioner.protocol.HostMessage.Status;
import org.junit.jupiter.api.Test;

class HostMessageTest {
  @Test
  void aStatusCarriesItsVerdict() {
    assertThat(HostMessage.parse("running"))
        .isEqualTo(new Status(State.RUNNING, Verdict.Simple.NONE));
    assertThat(HostMessage.parse("gone exit 7"))
        .isEqualTo(new Status(State.GONE, new Verdict.Exited(7)));
    assertThat(HostMessage.parse("restarted failed no such folder"))
        .isEqualTo(new Status(State.RESTARTED, new Verdict.Failed("no such folder")));
  }

  @Test
  void anUnsignedExitCodeOfWindowsIsTheSameAsTheSignedOne() {
    assertThat(Verdict.parse("exit 3221225786")).isEqualTo(new Verdict.Exited(0xC000013A));
    assertThat(Verdict.parse("exit -1073741510")).isEqualTo(new Verdict.Exited(0xC000013A));
  }

  @Test
  void aHostSaysHowItTakesAFolder() {
    assertThat(HostMessage.parse("ready tar 0027 1700000000"))
        .isEqualTo(
            new HostMessage.ReadyForUpload(new HostMessage.FolderFormat(true, 027, 1700000000)));
  }

  @Test
  void whatCannotBeReadIsNeverTakenForSuccess() {
    assertThat(HostMessage.parse("welcome")).isEqualTo(HostMessage.Notice.UNKNOWN);
    assertThat(HostMessage.parse("ready tar u=rwx 0"))
        .isEqualTo(new HostMessage.ReadyForUpload(null));
    assertThat(Verdict.parse("exit")).isEqualTo(Verdict.Simple.UNREADABLE);
    assertThat(Verdict.parse("exit 0x0")).isEqualTo(Verdict.Simple.UNREADABLE);
  }
}
