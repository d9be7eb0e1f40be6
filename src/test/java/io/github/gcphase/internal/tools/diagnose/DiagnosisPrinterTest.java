package io.github.gcphase.internal.tools.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;

import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.tools.client.Target;
import io.github.gcphase.internal.tools.watch.Story;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DiagnosisPrinterTest {
  @Test
  void aReadOnlyLoginStillGetsTheFindings() {
    GcPhaseMXBean bean = mock(GcPhaseMXBean.class, delegatesTo(new Story().young().bean()));
    doThrow(new SecurityException()).when(bean).diagnose();
    doReturn(
            Map.of(
                "A",
                new Finding(1, "A", "WARNING", "It is so.", "Do this.", 0, -1, 0, 1, -1, -1, "")))
        .when(bean)
        .getFindings();
    assertThat(new DiagnosisPrinter(System.out, Optional.empty()).rows(new Target.Pid(7), bean))
        .map(row -> row.render(100, false))
        .startsWith("WARNING A: It is so.", "  Do this.")
        .anyMatch(line -> line.startsWith("This login is read-only"));
  }
}
