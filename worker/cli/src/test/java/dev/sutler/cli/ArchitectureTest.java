package dev.sutler.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Which code may know of which. The rules stand in this module because it sees all the others. */
class ArchitectureTest {
  private static final Pattern TEST_CODE =
      Pattern.compile(".*(/test(-classes)?|-tests\\.jar!)/dev/sutler/.*");

  private static JavaClasses product;

  @BeforeAll
  static void importProduct() {
    // The rules need only the names of library classes, and reading them takes most of the time.
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    product =
        new ClassFileImporter()
            .withImportOption((Location location) -> !location.matches(TEST_CODE))
            .importPackages("dev.sutler");
  }

  @AfterAll
  static void freeProduct() {
    product = null;
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.sutler.(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void planningAndProvisioningKnowNothingOfTemporalKafkaOrSql() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.sutler.language..",
            "dev.sutler.base..",
            "dev.sutler.terraform..",
            "dev.sutler.provisioner..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.temporal..",
            "org.apache.kafka..",
            "java.sql..",
            "javax.sql..",
            "org.postgresql..",
            "org.sqlite..",
            "dev.sutler.store..")
        .check(product);
  }

  @Test
  void theStoreKnowsNothingOfTerraform() {
    noClasses()
        .that()
        .resideInAPackage("dev.sutler.store..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.sutler.terraform..", "dev.sutler.language..")
        .check(product);
  }

  @Test
  void workflowsUseOnlySchemasTheirOwnApiAndTemporal() {
    classes()
        .that()
        .resideInAPackage("dev.sutler.workflows..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.sutler.workflows..",
            "dev.sutler.schemas..",
            "io.temporal..",
            "java..",
            "com.fasterxml.jackson..",
            "org.jspecify..")
        .check(product);
  }

  @Test
  void noCommandImportsTheStore() {
    noClasses()
        .that()
        .resideInAPackage("dev.sutler.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.sutler.store..", "dev.sutler.runtime.table..")
        .check(product);
  }

  @Test
  void commandsAndTheIntakeUseTheServicesInterfaces() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.sutler.cli..", "dev.sutler.server.intake..")
        .and()
        .haveNameNotMatching(".*ClassListRecorder.*")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.sutler.runtime.service.direct..",
            "dev.sutler.runtime.access..",
            "dev.sutler.runtime.state..",
            "dev.sutler.runtime.table..",
            "io.temporal..")
        .orShould()
        .dependOnClassesThat()
        .haveSimpleName("SutlerClient")
        .check(product);
  }

  @Test
  void theServicesInterfacesHoldNothingThatCannotLeaveTheProcess() {
    noClasses()
        .that()
        .resideInAPackage("dev.sutler.runtime.service")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.sutler.store..",
            "dev.sutler.runtime.table..",
            "dev.sutler.client..",
            "io.temporal..",
            "java.nio.file..")
        .check(product);
  }

  @Test
  void noTopLevelNameIsUsedTwice() {
    Map<String, List<String>> packagesByName =
        product.stream()
            .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
            .collect(
                groupingBy(JavaClass::getSimpleName, mapping(JavaClass::getPackageName, toList())));

    assertThat(packagesByName.entrySet())
        .isNotEmpty()
        .filteredOn(name -> name.getValue().size() > 1)
        .isEmpty();
  }
}
