package io.github.gcphase.internal.tools.client;

import com.google.common.base.Ascii;
import com.google.common.net.HostAndPort;
import java.net.MalformedURLException;
import javax.management.remote.JMXServiceURL;

/** Where the bean is. {@code toString} names it in a message. */
public sealed interface Target {
  /** A JVM on this machine. */
  record Pid(long pid) implements Target {
    @Override
    public String toString() {
      return "JVM " + pid;
    }
  }

  /** A JMX connector, with the text that the user gave for it. */
  record Remote(JMXServiceURL url, String text) implements Target {
    @Override
    public String toString() {
      return text;
    }
  }

  /** The JVM at the other end of a connection that another program, such as JConsole, has made. */
  record Connected() implements Target {
    @Override
    public String toString() {
      return "the JVM";
    }
  }

  /**
   * Reads a pid, {@code host:port}, {@code [v6]:port} or a JMX URL.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static Target parse(String typed) {
    // Brackets may go around any host, so that one command definition suits every address.
    String text = typed.strip().replaceFirst("^\\[([^:\\]]+)]:", "$1:");
    try {
      if (text.matches("[0-9]{1,18}")) {
        return new Pid(Long.parseLong(text));
      }
      if (Ascii.toLowerCase(text).startsWith("service:jmx:")) {
        return new Remote(new JMXServiceURL(text), text);
      }
      HostAndPort address = HostAndPort.fromString(text).requireBracketsForIPv6();
      if (address.getPortOrDefault(0) > 0 && address.getHost().matches("[\\w.:%-]+")) {
        return new Remote(
            new JMXServiceURL("service:jmx:rmi:///jndi/rmi://" + address + "/jmxrmi"), text);
      }
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException("'" + text + "' is no JMX URL: " + e.getMessage(), e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(expected(text), e);
    }
    throw new IllegalArgumentException(expected(text));
  }

  private static String expected(String text) {
    return "'" + text + "' is not a pid, HOST:PORT, [IPV6]:PORT or service:jmx: URL";
  }
}
