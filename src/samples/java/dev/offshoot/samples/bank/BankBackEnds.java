package dev.offshoot.samples.bank;

import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The back ends of the home page. Account 0001 is a good customer, and all others plain. */
public final class BankBackEnds {
  private BankBackEnds() {}

  private static void answer(Task task, long millis, Object forGood, Object forPlain) {
    task.delay(Duration.ofMillis(millis));
    task.output().put("SECTION", task.input().text("ACCOUNT").equals("0001") ? forGood : forPlain);
  }

  @Transid("PTNR")
  static class PartnerAccounts implements Program {
    @Override
    public void run(Task task) {
      answer(task, 400, List.of("Pension", "Shares", "Insurance"), List.of("Pension", "Insurance"));
    }
  }

  @Transid("WNAM")
  static class Name implements Program {
    @Override
    public void run(Task task) {
      answer(task, 300, "Valued customer", "Holder of account " + task.input().text("ACCOUNT"));
    }
  }

  @Transid("ACUR")
  static class CurrentAccounts implements Program {
    @Override
    public void run(Task task) {
      answer(task, 300, List.of("Everyday", "Joint", "Savings"), List.of("Everyday"));
    }
  }

  /** Slow on two calls in five. */
  @Transid("GETL")
  static class LoanQuote implements Program {
    @Override
    public void run(Task task) {
      answer(
          task,
          ThreadLocalRandom.current().nextInt(5) < 2 ? 700 : 400,
          new BigDecimal("1.25"),
          new BigDecimal("7.20"));
    }
  }
}
