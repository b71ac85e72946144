package dev.sutler.activities.install;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.version.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the build of a provider that the constraints and the lock file allow. */
final class Chooser {
  private static final int VERSIONS_SHOWN = 8;

  private final Project project;
  private final Outlets outlets;
  private final LockFile locks;
  private final InstallOptions.Purpose purpose;

  Chooser(Project project, Outlets outlets, LockFile locks, InstallOptions.Purpose purpose) {
    this.project = project;
    this.outlets = outlets;
    this.locks = locks;
    this.purpose = purpose;
  }

  /** Changes nothing but Sutler's cache. */
  Choice choose(Demand demand) throws IOException {
    List<Lock> recorded = locks.of(demand.source());
    if (recorded.isEmpty() || purpose == InstallOptions.Purpose.UPGRADE) {
      return newest(demand, recorded);
    }
    Version version =
        recorded.stream()
            .map(Lock::version)
            .filter(demand::allows)
            .findFirst()
            .orElseThrow(
                () ->
                    demand.error(
                        "provider-locked",
                        "Locked version not allowed",
                        "%s holds %s at %s, which does not meet %s. Run \"sutler init -upgrade\" to choose again, or change the constraint."
                            .formatted(
                                LockFile.NAME,
                                demand.source().shortName(),
                                recorded.get(0).version(),
                                demand.constraints().isEmpty()
                                    ? "the need for a release"
                                    : demand.explained())));
    return locked(
        demand, recorded.stream().filter(lock -> lock.version().equals(version)).toList());
  }

  private Choice newest(Demand demand, List<Lock> recorded) throws IOException {
    List<Offer> offers = new ArrayList<>();
    for (Outlet outlet : outlets.of(demand.source())) {
      offers.addAll(outlet.offers(demand.source(), hosts(demand, recorded)));
    }
    // Of equals, the first is kept: the earlier outlet's, under the preferred host.
    Optional<Offer> found =
        offers.stream()
            .filter(offer -> demand.allows(offer.version()))
            .reduce((one, other) -> other.version().compareTo(one.version()) > 0 ? other : one);
    if (found.isEmpty()) {
      throw missing(
          demand,
          offers,
          demand.constraints().isEmpty() ? "is a release" : "meets " + demand.explained());
    }
    Offer best = found.get();
    // An upgrade that finds nothing newer is no reason to trust another package.
    List<Lock> same =
        recorded.stream().filter(lock -> lock.version().equals(best.version())).toList();
    if (same.stream().anyMatch(lock -> lock.host().equals(best.host()))) {
      return locked(demand, same);
    }
    Optional<Choice> kept = atHand(demand, same);
    if (kept.isPresent()) {
      return kept.get();
    }
    Build build = best.delivery().fetch();
    return accepted(demand, same, build)
        .orElseGet(
            () ->
                choice(
                    demand,
                    new Lock(
                        best.host(),
                        demand.source(),
                        best.version(),
                        demand.constraints(),
                        List.of()),
                    build,
                    false));
  }

  /** The entries are for one version. */
  private Choice locked(Demand demand, List<Lock> entries) throws IOException {
    Optional<Choice> near = atHand(demand, entries);
    if (near.isPresent()) {
      return near.get();
    }
    Version version = entries.get(0).version();
    List<Offer> seen = new ArrayList<>();
    for (Outlet outlet : outlets.of(demand.source())) {
      List<Offer> offers = outlet.offers(demand.source(), hosts(demand, entries));
      seen.addAll(offers);
      Diagnostics mismatches = new Diagnostics();
      for (Offer offer : offers.stream().filter(each -> each.version().equals(version)).toList()) {
        Build build = offer.delivery().fetch();
        Optional<Choice> choice = accepted(demand, entries, build);
        if (choice.isPresent()) {
          return choice.get();
        }
        if (!mismatches.hasErrors()) {
          mismatches.addAll(
              mismatch(demand, entries.get(0), build, advice(entries, offer, build)).diagnostics());
        }
      }
      mismatches.throwIfErrors();
    }
    throw missing(demand, seen, "is %s, at which %s holds it".formatted(version, LockFile.NAME));
  }

  /** A build that is on this machine, and that a recorded hash vouches for. */
  private Optional<Choice> atHand(Demand demand, List<Lock> entries) throws IOException {
    for (Lock lock : entries) {
      if (Files.isDirectory(project.place(lock))) {
        Build build = Build.at(project.place(lock), outlets.checksums());
        if (lock.accepts(build) || isFromLockedArchive(lock, build)) {
          return Optional.of(choice(demand, lock, build, true));
        }
        if (lock.knowsFiles() && !purpose.isInit()) {
          throw mismatch(demand, lock, build, "Run \"sutler init\" to install it again.");
        }
      }
    }
    for (Lock lock : entries) {
      Optional<Build> build = outlets.cache().find(lock.source(), lock.version(), lock.hashes());
      if (build.isEmpty()) {
        build = shared(lock);
      }
      if (build.isPresent()) {
        return Optional.of(choice(demand, lock, build.get(), false));
      }
    }
    return Optional.empty();
  }

  /** A lock file from another platform knows this one's build only by its archive. */
  private boolean isFromLockedArchive(Lock lock, Build build) throws IOException {
    return outlets
        .cache()
        .find(lock.source(), lock.version(), lock.hashes())
        .filter(cached -> cached.checksum().equals(build.checksum()))
        .isPresent();
  }

  private Optional<Build> shared(Lock lock) throws IOException {
    Optional<PluginCache> cache = outlets.pluginCache();
    if (cache.isPresent() && lock.knowsFiles()) {
      for (String host : lock.source().hosts()) {
        Path files =
            cache.get().root().resolve(Layout.unpacked(host, lock.source(), lock.version()));
        if (Files.isDirectory(files)) {
          Build build = Build.at(files, outlets.checksums());
          if (lock.accepts(build)) {
            return Optional.of(build);
          }
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Choice> accepted(Demand demand, List<Lock> entries, Build build) {
    return entries.stream()
        .filter(lock -> lock.accepts(build))
        .findFirst()
        .map(lock -> choice(demand, lock, build, false));
  }

  /** An entry gains the hash of the files, without which Terraform would not run them. */
  private Choice choice(Demand demand, Lock lock, Build build, boolean inPlace) {
    List<String> hashes =
        new ArrayList<>(lock.hashes().isEmpty() ? build.release() : lock.hashes());
    hashes.add(build.checksum());
    String constraints = purpose.isInit() ? demand.constraints() : lock.constraints();
    return new Choice(
        new Lock(lock.host(), lock.source(), lock.version(), constraints, hashes), build, inPlace);
  }

  private static List<String> hosts(Demand demand, List<Lock> entries) {
    return Stream.concat(entries.stream().map(Lock::host), demand.source().hosts().stream())
        .distinct()
        .toList();
  }

  private DiagnosticsException missing(Demand demand, List<Offer> offers, String wanted)
      throws IOException {
    String name = demand.source().shortName();
    if (offers.isEmpty()) {
      return demand.error(
          "provider-not-found",
          "Provider not found",
          "There is no provider %s for %s %s. Check its source in required_providers, which every module needs for a provider outside hashicorp/."
              .formatted(name, Layout.PLATFORM, outlets.describe(demand.source())));
    }
    String versions =
        offers.stream()
            .map(Offer::version)
            .distinct()
            .sorted(Comparator.reverseOrder())
            .limit(VERSIONS_SHOWN)
            .map(Version::toString)
            .collect(Collectors.joining(", "));
    return demand.error(
        "provider-version",
        "No suitable version of a provider",
        "No version of %s %s. The newest %s: %s. Change the constraint, or choose again with \"sutler init -upgrade\"."
            .formatted(name, wanted, outlets.describe(demand.source()), versions));
  }

  private static String advice(List<Lock> entries, Offer offer, Build build) {
    Lock lock = entries.get(0);
    if (entries.stream().noneMatch(entry -> entry.host().equals(offer.host()))) {
      return "The lock file is for the build of %s, and this is the build of %s: the two can differ. To keep the recorded build, put it in .terraform/providers or in a mirror. To take this one, run \"sutler init -upgrade\"."
          .formatted(lock.host(), offer.host());
    }
    return build.archive().isEmpty() && !lock.knowsFiles()
        ? "The lock file has only checksums of archives, and this package is unpacked. Put its archive in the mirror."
        : "The package has changed, or the lock file was written for another platform. If you trust the package, add that checksum to the entry.";
  }

  private static DiagnosticsException mismatch(
      Demand demand, Lock lock, Build build, String advice) {
    return demand.error(
        "provider-checksum",
        "Wrong checksum of a provider",
        "%s %s from %s has the checksum %s, which %s does not list. %s"
            .formatted(
                lock.source().shortName(),
                lock.version(),
                build.origin(),
                build.checksum(),
                LockFile.NAME,
                advice));
  }
}
