package dev.sutler.provisioner;

import dev.sutler.terraform.sandbox.Sandbox;
import dev.sutler.terraform.sandbox.Sandboxes;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One sandbox for a test class, with an empty home for each test. */
final class SandboxHost implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
  Sandbox sandbox;
  private Path folder;

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    folder = Files.createTempDirectory("sandboxes");
    sandbox = new Sandboxes(folder).start("host");
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    Files.move(sandbox.home(), sandbox.home().resolveSibling("home-" + System.nanoTime()));
    Files.createDirectory(sandbox.home());
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    new Sandboxes(folder).stop("host");
    Files.delete(folder);
  }
}
