package dev.offshoot.bench;

import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.json.Json;
import jakarta.json.JsonReader;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Runs the trial whose class the path names, and answers with its figure. */
@WebServlet("/trials/*")
public class TrialServlet extends HttpServlet {
  private static final long serialVersionUID = 1;

  @Inject @Any private transient Instance<Trial> trials;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setContentType("text/plain");
    try (JsonReader body = Json.createReader(request.getInputStream())) {
      Class<?> type = Class.forName(request.getPathInfo().substring(1));
      Trial trial = trials.select(type.asSubclass(Trial.class)).get();
      response.getWriter().print(trial.measure(body.readObject()));
    } catch (Exception e) {
      response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
      e.printStackTrace(response.getWriter());
    }
  }
}
