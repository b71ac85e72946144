package dev.sutler.terraform.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceSyntaxTest {
  @ParameterizedTest
  @CsvSource({
    "github.com/o/r,git::https://github.com/o/r.git",
    "github.com/o/r/a/b?ref=v1,git::https://github.com/o/r.git//a/b?ref=v1",
    "bitbucket.org/o/r.git//a,git::https://bitbucket.org/o/r.git//a",
    "git@github.com:o/r.git//a?ref=x/y,git::ssh://git@github.com/o/r.git//a?ref=x/y",
    "git::file:///r//a/./b/,git::file:///r//a/b",
    "https://a.test/m.zip?next=https://b.test,https://a.test/m.zip?next=https://b.test",
    "/srv/r//a,file:///srv/r//a",
    "n/m/aws//a,registry.opentofu.org/n/m/aws//a",
    "A.test:8443/n/m/aws,a.test:8443/n/m/aws"
  })
  void spellsASourceInFull(String written, String canonical) {
    assertThat(SourceSyntax.parse(written).canonical()).isEqualTo(canonical);
  }

  @ParameterizedTest
  @CsvSource({
    "s3::https://a.test/m.zip,s3::",
    "b.s3.amazonaws.com/m.zip,s3::",
    "gcs::https://a.test/m,gcs::",
    "hg::http://a.test/m,hg::",
    "modules/web,starts with",
    "git::--upload-pack=x,not a module",
    "n/m/aws//../a,leads out"
  })
  void refusesByName(String written, String said) {
    assertThatThrownBy(() -> SourceSyntax.parse(written)).hasMessageContaining(said);
  }
}
