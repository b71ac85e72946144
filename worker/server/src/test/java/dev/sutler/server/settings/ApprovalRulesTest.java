package dev.sutler.server.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.schemas.Approval;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApprovalRulesTest {
  private final ApprovalRules rules =
      new ApprovalRules(
          List.of(
              MinimumApproval.parse("*-cache=tainted"),
              MinimumApproval.parse("prod-*-cache=destructive")),
          List.of("prod-*"));

  @Test
  void aSeparateApproverMakesEveryChangeWait() {
    assertThat(rules.minimum("prod-web")).isEqualTo(Approval.ALWAYS);
    assertThat(rules.minimum("test-web")).isEqualTo(Approval.NEVER);
  }

  @Test
  void theStrictestMinimumThatIsSetDecides() {
    assertThat(rules.minimum("prod-eu-cache")).isEqualTo(Approval.DESTRUCTIVE);
    assertThat(rules.minimum("prod-cache")).isEqualTo(Approval.TAINTED);
  }
}
