package io.github.gcphase.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several JVMs, living and dead, and other users, in one folder. */
class SharedFolderIT {
  @TempDir Path temp;

  @Test
  void theNextStartRemovesWhatAKilledJvmLeft() throws Exception {
    killOneOfTwo(List.of(), "gcphase-");
  }

  @Test
  void twoJvmsWithTheSamePid() throws Exception {
    Trial.assumeRuns("unshare", "-Urpf", "true");
    killOneOfTwo(List.of("unshare", "-Urpf"), "gcphase-1-");
  }

  @Test
  void whatAnotherUserPlantedIsNeitherUsedNorRemoved() throws Exception {
    Path place = Trial.place(temp);
    Path planted = staleFolder(place.resolve("gcphase-1-2-3"));
    Trial.assumeRuns("chown", "-R", "nobody", planted.toString());
    Path victim = staleFolder(temp.resolve("victim"));
    Path link = Files.createSymbolicLink(place.resolve("gcphase-4-5-6"), victim);
    Trial.assumeRuns("chown", "-h", "nobody", link.toString());
    Path ours = staleFolder(place.resolve("gcphase-7-8-9"));
    try (Trial trial = Trial.start(temp)) {
      assertThat(ours).as("a stale folder of our own").doesNotExist();
      List<Path> made = new ArrayList<>(Trial.list(place));
      made.removeAll(List.of(planted, link));
      assertThat(made).hasSize(1);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(made.get(0))))
          .isEqualTo("rwx------");
      trial.assertUntouched();
      trial.assertEndsUnharmed();
    }
    assertThat(Trial.list(place)).containsExactlyInAnyOrder(planted, link);
    assertThat(planted.resolve("gc.log")).hasContent("not ours");
    assertThat(victim.resolve("gc.log")).hasContent("not ours");
  }

  private void killOneOfTwo(List<String> wrapper, String prefix) throws Exception {
    try (Trial living = start(wrapper)) {
      Path kept = living.folder();
      try (Trial killed = start(wrapper)) {
        killed.run("collect 3");
        ProcessHandle process = killed.host.child().process().toHandle();
        ProcessHandle java = process.descendants().findAny().orElse(process);
        java.destroyForcibly();
        killed.host.child().awaitExit();
        Await.until("it is dead", () -> !java.isAlive());
      }
      List<Path> both = Trial.list(living.place);
      assertThat(both)
          .hasSize(2)
          .contains(kept)
          .allMatch(folder -> folder.getFileName().toString().startsWith(prefix));
      try (Trial next = start(wrapper)) {
        assertThat(Trial.list(living.place))
            .hasSize(2)
            .filteredOn(both::contains)
            .containsExactly(kept);
        next.assertUntouched();
        next.assertEndsUnharmed();
      }
      living.assertUntouched();
      living.assertEndsClean();
    }
  }

  private Trial start(List<String> wrapper) throws Exception {
    // JVMs with one pid would warn about each other's counters.
    return Trial.start(temp, Jdk.current(), wrapper, List.of("-XX:-UsePerfData"));
  }

  private static Path staleFolder(Path folder) throws Exception {
    Files.createDirectory(folder);
    Files.createFile(folder.resolve("lock"));
    Files.writeString(folder.resolve("gc.log"), "not ours");
    return folder;
  }
}
