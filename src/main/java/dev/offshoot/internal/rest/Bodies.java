package dev.offshoot.internal.rest;

import dev.offshoot.Condition;
import dev.offshoot.Data;
import dev.offshoot.OffshootException;
import dev.offshoot.internal.container.Shared;
import dev.offshoot.internal.setting.Settings;
import jakarta.inject.Inject;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;

/** Reads the bodies of calls, within the size limit, whatever media type they claim. */
@Shared
class Bodies {
  private final Settings settings;

  @Inject
  Bodies(Settings settings) {
    this.settings = settings;
  }

  byte[] bytes(InputStream body) {
    long limit = settings.get(RestSettings.MAX_BODY_SIZE);
    try {
      byte[] bytes = body.readNBytes((int) limit + 1);
      if (bytes.length > limit) {
        throw new OffshootException(
            Condition.LENGERR,
            0,
            "The body is over the limit of "
                + limit
                + " bytes that "
                + RestSettings.MAX_BODY_SIZE
                + " sets.");
      }
      return bytes;
    } catch (IOException e) {
      throw new OffshootException(
          Condition.INVREQ, 0, "The body could not be read: " + e.getMessage(), e);
    }
  }

  /** Reads UTF-8 text, less the byte order mark that Windows editors put first. */
  String text(InputStream body) {
    String text = Data.of(bytes(body)).text();
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Reads one JSON object. An empty body counts as an empty object. */
  Body object(InputStream body) {
    String text = text(body);
    return new Body(
        "The body", text.isBlank() ? JsonValue.EMPTY_JSON_OBJECT : Body.parseSent(text));
  }
}
