package dev.offshoot.samples.card;

import dev.offshoot.Channel;
import dev.offshoot.Child;
import dev.offshoot.Data;
import dev.offshoot.Program;
import dev.offshoot.Task;
import dev.offshoot.Transid;

/** Applies for a card for {@code ACCOUNT}, asking the back ends at the same time: about 0.8 s. */
@Transid("ACCA")
public class CardApplication implements Program {
  @Override
  public void run(Task task) {
    Channel customer = task.channel("CUSTOMER").put("ACCOUNT", task.input().text("ACCOUNT"));
    Child check = task.run("ICCK", customer);
    Child address = task.run("GETA", customer);
    Child status = task.run("STUS", customer);
    Child name = task.run("GETN", customer);

    Data score = check.fetch().channel().get("SCORE");
    Child update = task.run("UPDB", customer.put("SCORE", score));

    task.output()
        .put("SCORE", score)
        .put("NAME", name.fetch().channel().get("NAME"))
        .put("STATUS", status.fetch().channel().get("STATUS"))
        .put("POSTCODE", address.fetch().channel().get("POSTCODE"))
        .put("RESULT", update.fetch().isNormal() ? "SUCCESS" : "NOT RECORDED");
  }
}
