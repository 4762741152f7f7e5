package dev.offshoot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataTest {
  public record Payment(long cents, int count, boolean urgent, Integer boxed, List<Long> parts) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"cents\":1.5}",
        "{\"cents\":9223372036854775808}",
        "{\"count\":3000000000}",
        "{\"boxed\":0.1}",
        "{\"parts\":[1,2.5]}",
        "{\"count\":1e999999999}"
      })
  void memberThatDoesNotFitIsRefusedNotRounded(String json) {
    assertThatThrownBy(() -> Data.ofJson(json).as(Payment.class))
        .isInstanceOf(OffshootException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.5", "3000000000", "null", "true", "[1]", "\"x\"", "{}", "{\"a\":1}"})
  void valueThatIsNoIntegerIsNotReadAsOne(String json) {
    assertThatThrownBy(() -> Data.ofJson(json).as(Integer.class))
        .as(json)
        .isInstanceOf(OffshootException.class);
  }

  @Test
  void numberThatNoReplyCouldCarryIsRefusedWhenItIsPut() {
    assertThatThrownBy(() -> Data.ofJson("[1e99999999999]")).hasMessageContaining("too large");
    assertThatThrownBy(() -> Data.ofJson("9".repeat(2000))).hasMessageContaining("too long");
  }

  @Test
  void looselyTypedMembersAreReadToo() {
    String json = "{\"a\":[1.5,\"x\",true],\"b\":{}}";

    assertThat(Data.ofJson(json).as(JsonObject.class)).hasToString(json);
    assertThat(Data.of(Data.ofJson(json).as(Map.class)).json()).isEqualTo(json);
    assertThat(Data.ofJson("1.5").as(JsonValue.class)).hasToString("1.5");
    assertThat(Data.of("x").as(JsonValue.class)).hasToString("\"x\"");
  }

  @Test
  void membersThatFitAreReadHoweverTheyAreWritten() {
    assertThat(
            Data.ofJson(
                    "{\"cents\":1e2,\"count\":\"7\",\"urgent\":true,\"boxed\":null,\"parts\":[2.0,null]}")
                .as(Payment.class))
        .isEqualTo(new Payment(100, 7, true, null, Arrays.asList(2L, null)));
    assertThat(Data.ofJson("[1,2]").as(int[].class)).containsExactly(1, 2);
    assertThat(Data.of("TRUE").as(Boolean.class)).isTrue();
  }
}
