package dev.sutler.server.settings;

import dev.sutler.base.text.Wildcard;
import dev.sutler.schemas.Approval;

/**
 * The least approval that some stacks need.
 *
 * @param pattern a stack's name, in which {@code *} stands for any text
 */
public record MinimumApproval(String pattern, Approval approval) {
  /** Whether the whole of the name fits the pattern. */
  public boolean appliesTo(String stack) {
    return Wildcard.matches(pattern, stack);
  }

  static MinimumApproval parse(String text) {
    String[] sides = text.split("\\s*=\\s*", -1);
    if (sides.length != 2 || !sides[0].matches("[\\w.*-]+")) {
      throw new SettingsException(
          Settings.MINIMUM_APPROVAL
              + " must be a list of PATTERN=APPROVAL, with commas between them and * as the only wildcard.");
    }
    return new MinimumApproval(
        sides[0],
        SettingFormats.choice(
            Settings.MINIMUM_APPROVAL + "'s approvals", sides[1], Approval.class));
  }
}
