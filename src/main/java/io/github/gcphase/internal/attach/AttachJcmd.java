package io.github.gcphase.internal.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.attach.VirtualMachine;
import io.github.gcphase.internal.vmlog.Jcmd;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;

/** Runs diagnostic commands in another JVM. Each waits while that JVM is in a pause. */
public final class AttachJcmd implements Jcmd {
  private static final int MAX_ANSWER_BYTES = 1 << 20;

  private final TargetProcess target;

  public AttachJcmd(TargetProcess target) {
    this.target = target;
  }

  @Override
  public String run(String command, String... arguments) throws IOException {
    if (target.life() == TargetProcess.Life.ENDED) {
      throw new IOException("JVM " + target.pid() + " has ended");
    }
    // Anew each time, which also brings back a socket that a cleaner of /tmp has removed.
    VirtualMachine vm = Attacher.attach(target.pid());
    String line = (command + " " + String.join(" ", arguments)).strip();
    // The jar's manifest exports this class, which --release hides from the compiler.
    try (InputStream answer =
        (InputStream) vm.getClass().getMethod("executeJCmd", String.class).invoke(vm, line)) {
      return new String(answer.readNBytes(MAX_ANSWER_BYTES), UTF_8);
    } catch (InvocationTargetException e) {
      throw new IOException(command + " failed: " + e.getTargetException().getMessage(), e);
    } catch (ReflectiveOperationException e) {
      throw new IOException("diagnostic commands need java -jar gcphase.jar", e);
    } finally {
      vm.detach();
    }
  }
}
