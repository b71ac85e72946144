package dev.sutler.terraform.provider;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.AttributeSchema.Usage;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.schema.NestedSchema.Nesting;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Objects are written as JSON with single quotes, in which {@code '?'} is an unknown. */
class ObjectRulesTest {
  private static final BlockSchema DISK =
      BlockSchema.of(
          Map.of(
              "name", AttributeSchema.optional(Type.STRING),
              "id", AttributeSchema.computed(Type.STRING),
              "key",
                  new AttributeSchema(
                      Type.STRING, Usage.OPTIONAL, false, true, false, Optional.empty())));
  private static final ResourceSchema SCHEMA =
      new ResourceSchema(
          0,
          new BlockSchema(
              Map.of(
                  "zone", AttributeSchema.of(Type.STRING, Usage.OPTIONAL_COMPUTED),
                  "note", AttributeSchema.optional(Type.STRING),
                  "boot",
                      AttributeSchema.of(
                          NestedSchema.of(Nesting.SINGLE, DISK), Usage.OPTIONAL_COMPUTED)),
              Map.of(
                  "single", NestedSchema.of(Nesting.SINGLE, DISK),
                  "group", NestedSchema.of(Nesting.GROUP, DISK),
                  "list", NestedSchema.of(Nesting.LIST, DISK),
                  "set", NestedSchema.of(Nesting.SET, DISK),
                  "map", NestedSchema.of(Nesting.MAP, DISK))));

  private static Value raw(String json) throws IOException {
    JsonNode tree = new ObjectMapper().readTree("{" + json.replace('\'', '"') + "}");
    return withUnknowns(ValueJson.read(tree, SCHEMA.block().type()));
  }

  private static Value object(String json) throws IOException {
    return SCHEMA.normalize(raw(json));
  }

  private static Value withUnknowns(Value value) {
    return value.equals(Value.of("?"))
        ? Value.unknown(Type.STRING)
        : value.mapParts((step, part) -> withUnknowns(part));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'zone':'a','note':'n' | "" | 'zone':'a'
      'zone':'a' | 'zone':'?' | 'zone':'?'
      'single':{'id':'1'} | 'single':{'name':'a'} | 'single':{'name':'a','id':'1'}
      'single':{'id':'1'},'group':{'id':'2'} | "" | 'group':{'id':'2'}
      'list':[{'id':'1'}] | 'list':[{},{}] | 'list':[{'id':'1'},{}]
      'map':{'a':{'id':'1'},'b':{'id':'2'}} | 'map':{'b':{},'c':{}} | 'map':{'b':{'id':'2'},'c':{}}
      'set':[{'name':'a','id':'2'},{'name':'b','id':'1'}] | 'set':[{'name':'b'},{'name':'c'}] | 'set':[{'name':'b','id':'1'},{'name':'c'}]
      'set':[{'name':'a','id':'1'}] | 'set':[{'name':'?'}] | 'set':[{'name':'?'}]
      'boot':{'id':'1'} | "" | 'boot':{'id':'1'}
      'boot':{'name':'a','id':'1'} | "" | ""
      """)
  void computedAttributesAreProposedAsTheyWere(String prior, String given, String proposed)
      throws IOException {
    assertThat(SCHEMA.propose(object(prior), object(given))).isEqualTo(object(proposed));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      "" | 'note':'a' | 'note':'a','zone':'?' | []
      'note':'A' | 'note':'a' | 'note':'A' | []
      "" | 'note':'a' | 'note':'b' | [.note]
      'note':'a' | "" | 'note':'a' | [.note]
      "" | 'zone':'a' | 'zone':'?' | [.zone]
      "" | 'list':[{'key':'k'}] | 'list':[{'id':'?'}] | []
      "" | 'list':[{'name':'a'}] | 'list':[{}] | [.list[0].name]
      "" | 'list':[{}] | 'single':{},'set':[{}] | [.list, .set, .single]
      "" | 'map':{'a':{}} | 'map':{'b':{}} | [.map["a"]]
      "" | 'boot':{'name':'a'} | 'boot':{'name':'b','id':'?'} | [.boot.name]
      """)
  void aPlanMustKeepToTheConfiguration(String prior, String given, String planned, String faults)
      throws IOException {
    assertThat(PlanValidity.faults(SCHEMA.block(), object(prior), object(given), object(planned)))
        .hasToString(faults);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'zone':'?','list':[{'id':'?'}] | 'list':[{'id':'1'}] | []
      'zone':'a','list':[{'id':'1'}] | 'zone':'?','list':[{'id':'2'}] | [.list[0].id, .zone]
      "" | 'note':'','map':{'a':{}} | [.map, .note]
      'set':[{'name':'?'},{'name':'a'}] | 'set':[{'name':'a'}] | []
      'set':[{'name':'?'},{'name':'a'}] | 'set':[{'name':'b'}] | [.set]
      """)
  void whatWasKnownInThePlanMustNotChange(String planned, String actual, String departures)
      throws IOException {
    assertThat(ObjectChecks.departures(object(planned), object(actual))).hasToString(departures);
  }

  @Test
  void anUnknownMustKeepToItsRefinements() {
    Value promised = Value.unknown(Type.STRING, Refinements.NOT_NULL.withPrefix("i-"));
    assertThat(ObjectChecks.departures(promised, Value.of("i-1"))).isEmpty();
    assertThat(ObjectChecks.departures(promised, Value.of("x"))).hasSize(1);
    assertThat(ObjectChecks.departures(promised, Value.ofNull())).hasSize(1);
  }

  @Test
  void aReadToComeHasItsComputedAttributesUnknown() throws IOException {
    assertThat(SCHEMA.withUnknownComputed(object("'boot':{},'set':[{'name':'a'}]")))
        .isEqualTo(
            object(
                "'zone':'?','boot':{'id':'?'},'group':{'id':'?'},'set':[{'name':'a','id':'?'}]"));
  }

  @Test
  void writeOnlyAttributesAreDroppedAtAnyDepth() throws IOException {
    assertThat(SCHEMA.withoutWriteOnly(object("'boot':{'key':'k'},'set':[{'name':'a','key':'k'}]")))
        .isEqualTo(object("'boot':{},'set':[{'name':'a'}]"));
  }

  @Test
  void absentBlocksBecomeEmpty() throws IOException {
    assertThat(SCHEMA.normalize(raw(""))).isEqualTo(raw("'group':{},'list':[],'set':[],'map':{}"));
  }
}
