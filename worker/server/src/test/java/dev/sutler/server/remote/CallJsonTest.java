package dev.sutler.server.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.runtime.service.ServiceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallJsonTest {
  private static final int VARIANTS = 8;

  static List<String> operations() {
    return ServiceOperation.all().stream().map(ServiceOperation::path).sorted().toList();
  }

  @Test
  void whatReturnsAWholeStateOrPlanWaitsItsTurn() {
    Pattern whole = Pattern.compile("\\.(State|StateFile|Plan|SavedPlan|InventoryItem)\\b");

    assertThat(ServiceOperation.all())
        .filteredOn(
            call -> whole.matcher(call.method().getGenericReturnType().getTypeName()).find())
        .isNotEmpty()
        .allMatch(ServiceOperation::loadsStateOrPlan);
  }

  @ParameterizedTest
  @MethodSource("operations")
  void everyArgumentAndResultSurvivesTheTrip(String path) throws IOException {
    Method method = method(path);
    for (int variant = 0; variant < VARIANTS; variant++) {
      SampleValues samples = new SampleValues(variant);
      Object[] arguments =
          Arrays.stream(method.getGenericParameterTypes()).map(samples::of).toArray();
      assertThat(CallJson.readArguments(method, sent(arguments))).isEqualTo(arguments);
      if (method.getReturnType() != void.class) {
        Object result = samples.of(method.getGenericReturnType());
        assertThat(CallJson.readResult(method, sent(result))).isEqualTo(result);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "[\"hunter2\"]",
        "[\"hunter2\", {}, 3]",
        "[\"hunter2\", {}] []",
        "[null, {}]",
        "[\"run\", null]",
        "[\"run\", \"hunter2\"]",
        "[\"run\", {\"@class\": \"hunter2\"}]",
        "[\"run\", hunter2"
      })
  void refusesWhatIsNotTheMethodsArgumentsWithoutQuotingIt(String body) {
    assertThatThrownBy(
            () ->
                CallJson.readArguments(
                    method("runs/approve"), new ByteArrayInputStream(body.getBytes(UTF_8))))
        .isInstanceOfSatisfying(
            ServiceException.class,
            e -> assertThat(e.reason()).isEqualTo(ServiceException.Reason.REFUSED))
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void offersNothingButTheServicesMethods() {
    assertThat(operations())
        .contains("runs/start", "states/push")
        .noneMatch(path -> path.matches("close/.*|.*/(getClass|toString|wait|store|caller)"));
  }

  private static Method method(String path) {
    String[] names = path.split("/", 2);
    return ServiceOperation.find(names[0], names[1]).orElseThrow().method();
  }

  private static ByteArrayInputStream sent(Object value) {
    return new ByteArrayInputStream(CallJson.write(value));
  }
}
