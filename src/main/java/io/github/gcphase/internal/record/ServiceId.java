package io.github.gcphase.internal.record;

import java.util.regex.Pattern;

/**
 * Tells the records of one service from others in a folder.
 *
 * @param hash of what identifies the service, since a command may hold a secret
 */
public record ServiceId(String hash) {
  /** Versions, dates, ports and ids, which differ between the lives of one service. */
  private static final Pattern NUMBER = Pattern.compile("(?i)v?[a-f]*\\d[\\da-f]*");

  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\d]+");

  /** Identifies a service by the words of its command. */
  public static ServiceId ofCommand(String command) {
    int hash = 0;
    for (String word : SEPARATORS.split(command, -1)) {
      hash = word.isEmpty() || NUMBER.matcher(word).matches() ? hash : 31 * hash + word.hashCode();
    }
    return new ServiceId(Integer.toHexString(hash));
  }

  /** Identifies a service by a name that stays the same, in which numbers tell instances apart. */
  public static ServiceId ofName(String name) {
    return new ServiceId(Integer.toHexString(name.hashCode()));
  }

  static ServiceId ofThisJvm() {
    // All instances of Tomcat have one command.
    return ofCommand(
        String.join(
            " ",
            System.getProperty("sun.java.command", ""),
            System.getProperty("user.dir", ""),
            System.getProperty("catalina.base", "")));
  }
}
