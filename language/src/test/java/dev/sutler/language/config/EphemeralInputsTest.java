package dev.sutler.language.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EphemeralInputsTest {
  @Test
  void whatIsKeptHasNoEphemeralValueAndAllTheOthers() {
    EphemeralInputs ephemerals =
        new EphemeralInputs(
            Configuration.load(
                new ConfigurationSnapshot(
                    Map.of(
                        "main.tf",
                            "variable \"token\" { ephemeral = true }\nvariable \"note\" {}\nvariable \"size\" {}",
                        "terraform.tfvars", "note = <<E\nhello\nE\ntoken = \"hush\"\n"))));
    List<VariableInput> given =
        List.of(
            new VariableInput.Flag("token", "hush"),
            new VariableInput.File("a.json", "{\"token\": \"hush\", \"size\": 2}"));

    List<VariableInput> kept = ephemerals.removedFrom(given);
    Configuration stored = Configuration.load(ephemerals.snapshot());

    assertThat(VariableValues.unset(stored, kept))
        .map(VariableConfig::name)
        .containsExactly("token");
    assertThat(
            VariableValues.resolve(
                    stored,
                    Stream.concat(kept.stream(), ephemerals.takenFrom(given).stream()).toList())
                .values())
        .containsEntry("note", Value.of("hello\n"))
        .containsEntry("size", Value.of(2))
        .containsEntry("token", Value.of("hush").withMark(Mark.EPHEMERAL));
  }
}
