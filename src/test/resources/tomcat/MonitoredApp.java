import io.github.gcphase.GcPhaseMonitor;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.nio.file.Path;

/** A web application with gcphase in its own WEB-INF/lib. */
public final class MonitoredApp implements ServletContextListener {
  private GcPhaseMonitor monitor;

  @Override
  public void contextInitialized(ServletContextEvent event) {
    monitor = GcPhaseMonitor.builder().dir(Path.of(System.getProperty("place"))).start();
    monitor.begin("warm up").close();
  }

  @Override
  public void contextDestroyed(ServletContextEvent event) {
    monitor.close();
  }
}
