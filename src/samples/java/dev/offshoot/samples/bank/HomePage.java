package dev.offshoot.samples.bank;

import static java.util.Objects.requireNonNull;

import dev.offshoot.Channel;
import dev.offshoot.Child;
import dev.offshoot.Data;
import dev.offshoot.Program;
import dev.offshoot.Reply;
import dev.offshoot.Task;
import dev.offshoot.Transid;
import java.util.Map;

/**
 * Gathers the home page of {@code ACCOUNT}. A loan quote is added only if it comes within the
 * timeout named {@code loan}.
 */
@Transid("WEBH")
public class HomePage implements Program {
  @Override
  public void run(Task task) {
    String account =
        task.input().find("ACCOUNT").map(Data::text).filter(text -> !text.isBlank()).orElse("9999");
    Channel customer = task.channel("CUSTOMER").put("ACCOUNT", account);
    Map<Child, String> sections =
        Map.of(
            task.run("PTNR", customer), "PARTNER",
            task.run("WNAM", customer), "NAME",
            task.run("ACUR", customer), "CURRENT");

    for (int left = sections.size(); left > 0; left--) {
      Reply reply = task.fetchAny();
      if (!reply.isNormal()) {
        task.abend("WEBH", reply.error());
      }
      task.output()
          .put(requireNonNull(sections.get(reply.child())), reply.channel().get("SECTION"));
    }

    task.run("GETL", customer)
        .fetch(task.timeout("loan"))
        .ifNormal(quote -> task.output().put("LOAN", quote.get("SECTION")));
  }
}
