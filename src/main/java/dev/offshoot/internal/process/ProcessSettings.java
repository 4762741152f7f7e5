package dev.offshoot.internal.process;

import dev.offshoot.internal.setting.Setting;
import dev.offshoot.internal.setting.SettingCatalog;
import dev.offshoot.internal.setting.ValueType;
import jakarta.enterprise.context.Dependent;
import java.util.List;

/** The settings of Processes. */
@Dependent
public class ProcessSettings implements SettingCatalog {
  public static final Setting<String> DIRECTORY =
      Setting.of(
              "offshoot.process.directory",
              ValueType.TEXT,
              "processes",
              "Where Processes are kept as NAME.cdp, absolute or in the data directory.")
          .serverOnly();

  public static final Setting<List<String>> COMMAND =
      Setting.optional(
              "offshoot.command.NAME",
              ValueType.LIST,
              "A command that RUN TASK and RUN JOB may name: its program, then any fixed arguments.")
          .serverOnly();
}
