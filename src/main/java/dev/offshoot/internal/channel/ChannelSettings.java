package dev.offshoot.internal.channel;

import dev.offshoot.internal.setting.Setting;
import dev.offshoot.internal.setting.SettingCatalog;
import dev.offshoot.internal.setting.ValueType;
import jakarta.enterprise.context.Dependent;

/** The limit on channels. */
@Dependent
public class ChannelSettings implements SettingCatalog {
  public static final Setting<Long> MAX_SIZE =
      Setting.of(
          "offshoot.max-channel-size",
          ValueType.size("1kB", "1GB"),
          "64MB",
          "The most that one channel holds. Each container counts 128 bytes beyond its data.");
}
