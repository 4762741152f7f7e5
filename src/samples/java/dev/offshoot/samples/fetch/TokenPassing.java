package dev.offshoot.samples.fetch;

import dev.offshoot.Channel;
import dev.offshoot.Child;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;

/** A parent runs a child, and leaves the fetching to a program that it links to. */
public final class TokenPassing {
  private TokenPassing() {}

  /** Replies with {@code ANSWER}: one more than {@code NUMBER}. */
  @Transid("TOKN")
  static class Runner implements Program {
    @Override
    public void run(Task task) {
      Child child = task.run("ADD1", task.input());
      task.link("TOKF", task.input().put("TOKEN", child.token()));
      task.output().delete("TOKEN");
    }
  }

  /** The fetched channel ends when this program returns, so it copies out what it needs. */
  @Transid("TOKF")
  static class Fetcher implements Program {
    @Override
    public void run(Task task) {
      Channel reply = task.child(task.input().text("TOKEN")).fetch().channel();
      reply.move("NUMBER", task.output(), "ANSWER");
    }
  }

  @Transid("ADD1")
  static class AddOne implements Program {
    @Override
    public void run(Task task) {
      task.output().put("NUMBER", Math.incrementExact(task.input().get("NUMBER", Long.class)));
    }
  }
}
