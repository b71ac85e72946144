package dev.sutler.language.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Body;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProviderRequirementsTest {
  private final Diagnostics diagnostics = new Diagnostics();

  @Test
  void readsBothFormsAndImpliesWhatIsNotListed() {
    ProviderRequirements read =
        read(
            "null = \"~> 3\"\ncloud = { source = \"Registry.OpenTofu.org/Acme/Demo\", configuration_aliases = [cloud.west] }");

    assertThat(read.all())
        .map(need -> need.source() + " " + need.versions())
        .containsExactly(
            "registry.terraform.io/hashicorp/null ~> 3", "registry.terraform.io/acme/demo ");
    assertThat(read.entries().values())
        .flatMap(entry -> entry.aliases().keySet())
        .containsExactly("west");
    SourceRange use = new SourceFile("main.tf", "").range(0, 0);
    assertThat(read.sourceOf("cloud", use)).isEqualTo(ProviderSource.parse("acme/demo"));
    assertThat(read.sourceOf("aws", use).shortName()).isEqualTo("hashicorp/aws");
    assertThat(read.sourceOf("terraform", use).isBuiltIn()).isTrue();
    assertThat(diagnostics.toList()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a = { source = \"a/b/c/d\" }",
        "a = { source = \"../b/c\" }",
        "a = { source = \"b/c_d\" }",
        "a = { source = \"b/terraform-provider-c\" }",
        "a = { source = var.source }",
        "a = { verison = \"1\" }",
        "a = { configuration_aliases = [b.west] }",
        "a = { configuration_aliases = [\"a.west\"] }",
        "a = []",
        "A = {}",
        "a_b = {}",
        "a {}"
      })
  void reportsAMistakeAtItsLine(String entry) {
    assertThat(read(entry).entries()).isEmpty();
    assertThat(diagnostics.toList()).singleElement().asString().startsWith("main.tf:2:");
  }

  private ProviderRequirements read(String entries) {
    Body file =
        Parser.parseFile(new SourceFile("main.tf", "required_providers {\n" + entries + "\n}\n"));
    return ProviderRequirements.read(file.blocks().get(0), diagnostics);
  }
}
