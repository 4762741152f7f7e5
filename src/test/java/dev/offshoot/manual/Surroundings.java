package dev.offshoot.manual;

import dev.offshoot.Offshoot;
import dev.offshoot.Task;
import dev.offshoot.client.Result;
import dev.offshoot.testing.TestRegion;
import jakarta.persistence.EntityManager;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** What the manual's Java blocks take for granted. Each is compiled inside a subclass. */
abstract class Surroundings {
  record Order(long id) {}

  record Mail(long id) {}

  interface Mailbox {
    List<Mail> after(long id);
  }

  Offshoot offshoot;
  Task task;
  EntityManager entities;
  TestRegion.Builder plan;
  Order order;
  Instant cutOff;
  ZoneId zone;
  long number;
  String password;

  abstract void show(Result result);

  abstract void importOrders(String name, Path file);
}
