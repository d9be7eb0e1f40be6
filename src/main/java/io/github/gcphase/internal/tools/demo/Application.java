package io.github.gcphase.internal.tools.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import io.github.gcphase.internal.source.vmlog.LogFolder;
import io.github.gcphase.internal.tools.server.BeanServer;
import io.github.gcphase.internal.tools.server.ServerSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;

/**
 * The child JVM's main class. It runs the step on each line of standard input, and exits when that
 * closes, which it does however the parent ends.
 */
final class Application {
  /** Starts each answer, to distinguish it from what the JVM prints. */
  static final String ANSWER = "demo: ";

  private Application() {}

  public static void main(String[] args) throws IOException {
    BlockingQueue<DemoWorkload.Step> steps = new LinkedBlockingQueue<>();
    Runtime.getRuntime().addShutdownHook(new Thread(Application::removeParentsLogs));
    new Thread(() -> work(steps), "application").start();
    try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      in.lines().map(DemoWorkload.Step::valueOf).forEach(steps::add);
    } finally {
      System.exit(0);
    }
  }

  private static void work(BlockingQueue<DemoWorkload.Step> steps) {
    Thread.currentThread().setUncaughtExceptionHandler(Application::fail);
    MBeanServer platform = ManagementFactory.getPlatformMBeanServer();
    try (BeanServer server = new BeanServer(ServerSettings.loopback(0))) {
      while (!platform.isRegistered(MBeanRegistrations.NAME)) {
        Thread.sleep(10);
      }
      server
          .beans()
          .registerMBean(
              new ReadOnlyMBeanProxy(platform, MBeanRegistrations.NAME), MBeanRegistrations.NAME);
      server.start();
      DemoWorkload workload =
          new DemoWorkload(
              JMX.newMXBeanProxy(platform, MBeanRegistrations.NAME, GcPhaseMXBean.class));
      System.out.println(ANSWER + server.address());
      while (true) {
        // An answer is one line.
        System.out.println(ANSWER + workload.run(steps.take()).replace('\n', '\t'));
      }
    } catch (IOException | JMException | InterruptedException e) {
      fail(Thread.currentThread(), e);
    }
  }

  /** A parent that was killed could not remove the GC log that it added to this JVM. */
  private static void removeParentsLogs() {
    String ofThisJvm = "gcphase-serve-" + ProcessHandle.current().pid() + "-*";
    for (Path place : LogFolder.places(null)) {
      try (DirectoryStream<Path> folders = Files.newDirectoryStream(place, ofThisJvm)) {
        for (Path folder : folders) {
          MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
      } catch (IOException e) {
        // The folder does not exist, or the parent is alive and is removing its own.
      }
    }
  }

  private static void fail(Thread thread, Throwable failure) {
    System.err.println("gcphase: the demo's " + thread.getName() + " failed: " + failure);
    System.exit(1);
  }
}
