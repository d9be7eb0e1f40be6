import io.github.gcphase.faults.Mishaps;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/** A Tomcat without a connector, which deploys and undeploys one application on command. */
public final class TomcatHost {
  private static final String BASE = System.getProperty("base");
  private static final Tomcat TOMCAT = new Tomcat();
  private static final List<WeakReference<ClassLoader>> LOADERS = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    Logger.getLogger("").setLevel(Level.WARNING);
    TOMCAT.setBaseDir(BASE);
    TOMCAT.setAddDefaultWebXmlToWebapp(false);
    TOMCAT.getHost();
    TOMCAT.start();
    Mishaps.serve(
        Map.of(
            "deploy", n -> deploy(),
            "undeploy", n -> TOMCAT.getHost().removeChild(TOMCAT.getHost().findChild("/app")),
            "await-unloaded", n -> Mishaps.await(TomcatHost::isUnloaded)));
  }

  private static void deploy() {
    Context context = TOMCAT.addWebapp("/app", BASE + "/app");
    LOADERS.add(new WeakReference<>(context.getLoader().getClassLoader()));
  }

  private static boolean isUnloaded() {
    System.gc();
    return LOADERS.stream().allMatch(loader -> loader.refersTo(null));
  }
}
