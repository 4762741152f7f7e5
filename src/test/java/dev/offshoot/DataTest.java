package dev.offshoot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.annotation.JsonbProperty;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  /** Generic. */
  public static class Box<T> {
    public T content;
  }

  /** Has its flags in every kind of place. */
  public static class Options {
    public List<Payment> payments;
    public Map<String, Boolean> switches;
    public boolean[] bits;
    public Box<Optional<Boolean>> box;

    @JsonbProperty("dry-run")
    public boolean dryRun;

    private boolean paid;

    public void setPaid(String letter) {
      paid = letter.equals("Y");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"payments":[{},{"urgent":"yes"}]} | /payments/1/urgent
          {"payments":[{"urgent":1}]}        | /payments/0/urgent
          {"switches":{"a":"on"}}            | /switches/a
          {"bits":[true,""]}                 | /bits/1
          {"box":{"content":"Y"}}            | /box/content
          {"dry-run":"yes"}                  | /dry-run
          """)
  void flagThatIsNeitherTrueNorFalseIsRefusedByName(String json, String member) {
    assertThatThrownBy(() -> Data.ofJson(json).as(Options.class))
        .hasMessageEndingWith("its member " + member + " is neither true nor false");
  }

  @Test
  void flagsAreReadFromTrueAndFalseOrByTheirOwnSetter() {
    Options read =
        Data.ofJson("{\"paid\":\"Y\",\"bits\":[\"TRUE\",false],\"other\":\"yes\"}")
            .as(Options.class);
    assertThat(read.paid).isTrue();
    assertThat(read.bits).containsExactly(true, false);
    assertThatThrownBy(() -> Data.of("yes").as(Boolean.class)).hasMessageContaining("neither");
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
