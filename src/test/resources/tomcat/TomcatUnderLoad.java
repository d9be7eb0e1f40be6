import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/**
 * Tomcat with a servlet that caches its pages, and a client on loopback. It takes the arguments of
 * {@code Programs}, and the parameter is the cache's size in MiB. The program "tomcat-sessions"
 * also keeps a tree of small objects for each request, until that many MiB of newer ones have
 * replaced it.
 */
public final class TomcatUnderLoad extends HttpServlet {
  private static final int PAGE_BYTES = 16 * 1024;
  private static final int SESSION_BYTES = 128 * 1024;
  private static int capacity;
  private static Object[] sessions = {};

  private int requests;

  private final Map<String, String> cache =
      Collections.synchronizedMap(
          new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
              return size() > capacity;
            }
          });

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String id = request.getParameter("id");
    if (sessions.length > 0) {
      // Each entry takes about 64 bytes.
      Map<Integer, Integer> session = new TreeMap<>();
      for (int i = 0; i < SESSION_BYTES / 64; i++) {
        session.put(i + 1000, i);
      }
      sessions[requests++ % sessions.length] = session;
    }
    response.getWriter().write(cache.computeIfAbsent(id, key -> key + "x".repeat(PAGE_BYTES)));
  }

  public static void main(String[] args) throws Exception {
    long end = System.nanoTime() + Long.parseLong(args[1]) * 1_000_000_000L;
    capacity = (Integer.parseInt(args[2]) << 20) / PAGE_BYTES;
    if (args[0].equals("tomcat-sessions")) {
      sessions = new Object[(Integer.parseInt(args[2]) << 20) / SESSION_BYTES];
      capacity = 10;
    }
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(
        Files.createTempDirectory(Path.of(System.getProperty("base")), "t").toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "page", new TomcatUnderLoad());
    context.addServletMappingDecoded("/", "page");
    tomcat.start();
    String url = "http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/?id=";
    Random random = new Random(1);
    for (int i = 0; System.nanoTime() - end < 0; i++) {
      try (InputStream in = URI.create(url + random.nextInt(2 * capacity)).toURL().openStream()) {
        in.readAllBytes();
      }
      Thread.sleep(i % 4 == 0 ? 1 : 0);
    }
    System.out.println("stopped");
    while (System.in.read() >= 0) {}
    System.exit(0);
  }
}
