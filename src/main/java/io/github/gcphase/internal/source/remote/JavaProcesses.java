package io.github.gcphase.internal.source.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds JVMs by what they run, without touching them. */
public final class JavaProcesses {
  /** The launcher's options whose value is the next argument. */
  private static final Pattern TAKES_VALUE =
      Pattern.compile(
          "-cp|-classpath|-p|--(class-path|(upgrade-)?module-path|add-(modules|reads|exports|opens)"
              + "|limit-modules|patch-module|enable-native-access|source)");

  private JavaProcesses() {}

  /**
   * Returns the main class, jar or module of every other JVM that matches, by pid.
   *
   * @param name the same text, or its part after the last slash, or a class's simple name
   */
  public static SortedMap<Long, String> running(String name) {
    SortedMap<Long, String> mains = new TreeMap<>();
    if (ProcFs.EXISTS) {
      ProcessHandle.allProcesses()
          .forEach(process -> mains.put(process.pid(), mainOf(arguments(process.pid()))));
    } else {
      for (VirtualMachineDescriptor vm : VirtualMachine.list()) {
        mains.put(Long.parseLong(vm.id()), vm.displayName().split(" ", 2)[0]);
      }
    }
    mains.remove(ProcessHandle.current().pid());
    mains.values().removeIf(main -> !matches(main, name));
    return mains;
  }

  /**
   * Returns false only if Linux lists the process's threads and none is the agent's. Asking over
   * JMX would start the JVM's management agent, which cannot be stopped again.
   */
  public static boolean mayHaveAgent(long pid) {
    return !ProcFs.EXISTS || ProcFs.hasThread(pid, "gcphase-reader");
  }

  /** Returns what a JVM runs and its arguments, which are the same after a restart. */
  public static String describe(long pid) {
    List<String> arguments = arguments(pid);
    // All instances of Tomcat have one command. Other options change as the JVM is tuned.
    return Stream.concat(
            arguments.stream().filter(argument -> argument.startsWith("-Dcatalina.base=")),
            arguments.stream().skip(Math.max(0, arguments.indexOf(mainOf(arguments)))))
        .collect(joining(" "));
  }

  /** Returns the arguments before the main class or jar, or none if they cannot be read. */
  static List<String> jvmOptions(long pid) {
    List<String> arguments = arguments(pid);
    return arguments.subList(0, Math.max(0, arguments.indexOf(mainOf(arguments))));
  }

  static boolean matches(String main, String name) {
    return !main.isEmpty()
        && (main.equals(name)
            || main.endsWith("/" + name)
            || main.endsWith("\\" + name)
            || (main.endsWith("." + name) && !main.matches(".*\\.([jw]ar|java)")));
  }

  /** Returns what the launcher's arguments run, or empty text if an argument file hides it. */
  static String mainOf(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      if (argument.startsWith("--module=")) {
        return argument.substring("--module=".length());
      } else if (TAKES_VALUE.matcher(argument).matches()) {
        i++;
      } else if (!argument.startsWith("-") && !argument.startsWith("@")) {
        return argument;
      }
    }
    return "";
  }

  /** Returns none for a process that is not the java launcher, or has ended. */
  private static List<String> arguments(long pid) {
    try {
      if (!ProcFs.read(pid, "comm").equals("java\n")) {
        return List.of();
      }
      String command = new String(Files.readAllBytes(ProcFs.path(pid, "cmdline")), UTF_8);
      return Splitter.on('\0').splitToStream(command).skip(1).toList();
    } catch (IOException e) {
      return List.of();
    }
  }
}
