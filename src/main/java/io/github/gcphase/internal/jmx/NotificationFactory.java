package io.github.gcphase.internal.jmx;

import static javax.management.openmbean.SimpleType.BOOLEAN;
import static javax.management.openmbean.SimpleType.DOUBLE;
import static javax.management.openmbean.SimpleType.INTEGER;
import static javax.management.openmbean.SimpleType.LONG;
import static javax.management.openmbean.SimpleType.STRING;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.CompletedPause;
import io.github.gcphase.internal.core.model.CurrentActivity;
import io.github.gcphase.internal.core.model.ModelListener;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.PhaseTree;
import io.github.gcphase.internal.core.text.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.management.MBeanNotificationInfo;
import javax.management.Notification;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;

/** Turns the model's changes into notifications. Their data is flat: a connector buffers 1000. */
final class NotificationFactory implements ModelListener {
  private static final List<SimpleType<?>> ITEM_TYPES =
      List.of(LONG, INTEGER, DOUBLE, BOOLEAN, STRING);

  private final ObjectName source;
  private final long thresholdNanos;
  private final Consumer<Notification> out;
  private final Map<String, CompositeType> dataTypes = new HashMap<>();
  private final Set<String> activeCodes = new HashSet<>();
  private long sequence;

  NotificationFactory(ObjectName source, Duration pauseThreshold, Consumer<Notification> out) {
    this.source = source;
    this.thresholdNanos = pauseThreshold.toNanos();
    this.out = out;
  }

  static MBeanNotificationInfo[] info() {
    return new MBeanNotificationInfo[] {
      info(GcPhaseMXBean.COLLECTION_END, "A collection ended."),
      info(
          GcPhaseMXBean.FINDING,
          "A finding started, changed its severity or suspects, or cleared."),
      info(GcPhaseMXBean.STATE_CHANGE, "State or Paused changed."),
      info(GcPhaseMXBean.LONG_PAUSE, "A pause of at least pauseThreshold ended.")
    };
  }

  private static MBeanNotificationInfo info(String type, String description) {
    return new MBeanNotificationInfo(
        new String[] {type}, Notification.class.getName(), description);
  }

  @Override
  public void collectionEnded(CompletedCollection collection) {
    CollectionSummary summary = collection.summary();
    Map<String, Object> data = new HashMap<>();
    data.put("gcId", summary.gcId());
    data.put("kind", summary.kind());
    data.put("cause", summary.cause());
    data.put("durationMillis", summary.durationMillis());
    data.put("pauseMillis", summary.pauseMillis());
    data.put("longestPauseMillis", summary.longestPauseMillis());
    data.put("heapBeforeBytes", summary.heapBeforeBytes());
    data.put("heapAfterBytes", summary.heapAfterBytes());
    data.put("humongousReclaimed", summary.humongousReclaimed());
    send(GcPhaseMXBean.COLLECTION_END, PhaseTree.headline(summary), data);
  }

  @Override
  public void pauseEnded(CompletedPause pause) {
    if (pause.nanos() >= thresholdNanos) {
      double millis = Units.millis(pause.nanos());
      double threshold = Units.millis(thresholdNanos);
      Map<String, Object> data =
          new HashMap<>(Map.of("gcId", pause.gcId(), "name", pause.name(), "cause", pause.cause()));
      data.put("pauseMillis", millis);
      data.put("thresholdMillis", threshold);
      String paused = withCause(pause.name(), pause.cause()) + " paused for " + Text.millis(millis);
      send(GcPhaseMXBean.LONG_PAUSE, paused + "; the threshold is " + Text.millis(threshold), data);
    }
  }

  @Override
  public void stateChanged(CurrentActivity before, CurrentActivity after) {
    Map<String, Object> data = new HashMap<>();
    data.put("state", after.state().name());
    data.put("stateCode", after.state().code());
    data.put("paused", after.paused());
    data.put("previousState", before.state().name());
    data.put("phase", after.phase());
    data.put("cause", after.cause());
    String what = after.phase().isEmpty() ? "" : ": " + withCause(after.phase(), after.cause());
    send(GcPhaseMXBean.STATE_CHANGE, describe(before) + " -> " + describe(after) + what, data);
  }

  /** Notes a finding that began earlier. Call it before any other method. */
  void findingIsActive(String code) {
    activeCodes.add(code);
  }

  /** Like the methods above, this is called under the model's lock. */
  void findingChanged(Finding finding) {
    boolean cleared = finding.untilMillis() >= 0;
    boolean wasActive =
        cleared ? activeCodes.remove(finding.code()) : !activeCodes.add(finding.code());
    Map<String, Object> data = new HashMap<>();
    data.put("change", cleared ? "CLEARED" : wasActive ? "CHANGED" : "STARTED");
    data.put("code", finding.code());
    data.put("severity", finding.severity());
    data.put("summary", finding.summary());
    data.put("advice", finding.advice());
    data.put("suspects", finding.suspects());
    data.put("sinceMillis", finding.sinceMillis());
    data.put("untilMillis", finding.untilMillis());
    send(
        GcPhaseMXBean.FINDING,
        cleared ? FindingText.cleared(finding) : FindingText.headline(finding),
        data);
  }

  private static String describe(CurrentActivity now) {
    return now.state() + (now.paused() ? " (paused)" : "");
  }

  private static String withCause(String name, String cause) {
    return cause.isEmpty() ? name : name + " (" + cause + ")";
  }

  private static OpenType<?> openType(Object value) {
    return ITEM_TYPES.stream().filter(type -> type.isValue(value)).findFirst().orElseThrow();
  }

  private void send(String type, String message, Map<String, Object> data) {
    Notification notification = new Notification(type, source, ++sequence, Text.printable(message));
    try {
      CompositeType dataType = dataTypes.get(type);
      if (dataType == null) {
        String[] names = data.keySet().toArray(String[]::new);
        OpenType<?>[] items =
            data.values().stream().map(NotificationFactory::openType).toArray(OpenType<?>[]::new);
        dataType = new CompositeType(type, type, names, names, items);
        dataTypes.put(type, dataType);
      }
      notification.setUserData(new CompositeDataSupport(dataType, data));
    } catch (OpenDataException e) {
      throw new IllegalStateException(e);
    }
    out.accept(notification);
  }
}
