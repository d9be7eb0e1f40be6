package io.github.gcphase.internal.tools.cli;

import io.github.gcphase.internal.tools.client.Client;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.client.Target;
import io.github.gcphase.internal.tools.client.TargetReader;
import java.io.IOException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** A mixin: the TARGET of a command, and the options for connecting to it. */
final class ConnectionOptions {
  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      converter = TargetConverter.class,
      description = "A pid, HOST:PORT, [IPV6]:PORT or a JMX URL.")
  private Target target;

  @Mixin private AccessOptions access;

  Target target() {
    return target;
  }

  Connection open() throws IOException {
    return access.open(target);
  }

  Client connect() throws IOException {
    return access.connect(target);
  }

  TargetReader history() {
    return access.history(target);
  }

  static final class TargetConverter implements ITypeConverter<Target> {
    @Override
    public Target convert(String text) {
      try {
        return Target.parse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
