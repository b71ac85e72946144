package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Connection;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Provisioners that need nothing of a host, or of the worker, but a POSIX shell or PowerShell. */
final class ShellProvisioners implements Provisioners {
  private static final Logger LOG = LoggerFactory.getLogger(ShellProvisioners.class);
  private static final Duration STOP_LIMIT = Duration.ofMillis(9_500);
  private static final Duration TIDY_LIMIT = Duration.ofSeconds(5);

  /** Forgetting rides on the visit's next script, unless none comes within this time. */
  private static final Duration FORGET_DELAY = Duration.ofSeconds(1);

  /** A host that was away when its visit ended is tried so often more, and as the run ends. */
  private static final int LEAVE_RETRIES = 12;

  private static final Duration LEAVE_PAUSE = Duration.ofSeconds(3);

  private final Workplace workplace;
  private final Dialect posix;
  private final Dialect windows;
  private final Map<String, Site> sites = new ConcurrentHashMap<>();

  /** The visits that may have forgetting left to do. */
  private final Map<String, Visit> untidy = new ConcurrentHashMap<>();

  /** The visits that have ended and whose folders may still be there. */
  private final Map<Visit, Site> leaving = new ConcurrentHashMap<>();

  ShellProvisioners(Workplace workplace, Dialect posix, Dialect windows) {
    this.workplace = workplace;
    this.posix = posix;
    this.windows = windows;
  }

  private Site site(Visit visit) {
    Connection connection = visit.connection();
    Dialect dialect = connection != null && connection.windows() ? windows : posix;
    return sites.computeIfAbsent(visit.id(), id -> new Site(visit, dialect));
  }

  @Override
  public Reach reach(Visit visit) {
    try {
      return site(visit).reach(visit);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Reach.NotYet("the worker was interrupted", "Run it again.", Duration.ZERO);
    }
  }

  @Override
  public Outcome run(Attempt attempt, OutputSink output) throws InterruptedException {
    Errand errand = new Errand(attempt, site(attempt.visit()));
    if (attempt.step().action() instanceof Action.Upload upload) {
      if (attempt.step().unless() != null) {
        Outcome guard = command(errand, output);
        if (!(guard instanceof Outcome.Succeeded)) {
          return guard;
        }
      }
      Uploader uploader = new Uploader(errand, upload, workplace);
      return errand.persist(output, () -> uploader.upload(output));
    }
    Outcome outcome = command(errand, output);
    if (!Errand.reboots(attempt)) {
      return outcome;
    }
    site(attempt.visit()).reset();
    return Restart.await(errand, outcome, output);
  }

  private Outcome command(Errand errand, OutputSink output) throws InterruptedException {
    Dialect.Command command = errand.dialect().command(errand.attempt(), workplace);
    return errand.persist(output, () -> new Follower(errand, output).follow(command));
  }

  @Override
  public boolean stop(Attempt attempt) {
    Errand errand = new Errand(attempt, site(attempt.visit()));
    return within(STOP_LIMIT, () -> errand.halt("stopped"));
  }

  @Override
  public void forget(Attempt attempt) {
    Visit visit = attempt.visit();
    Site site = site(visit);
    site.forgetLater(attempt.id());
    untidy.put(visit.id(), Errand.reboots(attempt) ? visit.acrossRestart() : visit);
    Background.after(FORGET_DELAY, () -> within(TIDY_LIMIT, () -> tidy(visit.id())));
  }

  private boolean tidy(String visitId) throws IOException, InterruptedException {
    Visit visit = untidy.remove(visitId);
    Site site = sites.get(visitId);
    if (visit != null && site != null && site.hasForgetting()) {
      site.ask(site.pinned(visit), site.dialect().booted());
    }
    return true;
  }

  @Override
  public void leave(Visit visit) {
    Site site = site(visit);
    sites.remove(visit.id());
    untidy.remove(visit.id());
    site.dropForgetting();
    leaving.put(visit, site);
    keepLeaving(visit, LEAVE_RETRIES);
  }

  private void keepLeaving(Visit visit, int retries) {
    if (!within(TIDY_LIMIT, () -> removeFolder(visit)) && retries > 0) {
      Background.after(LEAVE_PAUSE, () -> keepLeaving(visit, retries - 1));
    }
  }

  private boolean removeFolder(Visit visit) throws IOException, InterruptedException {
    Site site = leaving.get(visit);
    if (site != null) {
      site.ask(site.pinned(visit), site.dialect().leaving());
      site.discardSpare();
      leaving.remove(visit);
    }
    return true;
  }

  @Override
  public void close() {
    within(
        TIDY_LIMIT,
        () -> {
          List<Future<Boolean>> lastTries =
              leaving.keySet().stream()
                  .map(
                      visit -> Background.call(() -> within(TIDY_LIMIT, () -> removeFolder(visit))))
                  .toList();
          for (String visitId : List.copyOf(untidy.keySet())) {
            within(TIDY_LIMIT, () -> tidy(visitId));
          }
          for (Future<Boolean> lastTry : lastTries) {
            lastTry.get();
          }
          return true;
        });
    leaving.clear();
    sites.values().forEach(Site::discardSpare);
    windows.close();
    posix.close();
  }

  /**
   * The task's answer, or false if it fails or is late. A caller that was interrupted is served
   * too, since that is just when steps are stopped and cleared up.
   */
  private static boolean within(Duration limit, Callable<Boolean> task) {
    boolean interrupted = Thread.interrupted();
    Future<Boolean> answer = Background.call(task);
    try {
      return answer.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
      return false;
    } catch (ExecutionException | TimeoutException e) {
      LOG.debug("A machine could not be reached to stop or clear up a step", e);
      answer.cancel(true);
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
