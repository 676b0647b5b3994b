package dev.paddock.app;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import dev.paddock.services.Services;
import java.util.stream.Stream;

@AnalyzeClasses(packages = "dev.paddock", importOptions = ArchitectureTest.ProductOnly.class)
class ArchitectureTest {

    private static final DescribedPredicate<JavaClass> FOUNDATIONS = resideInAnyPackage(Stream.of(
                    "db",
                    "io..",
                    "engine",
                    "logs",
                    "history",
                    "runtime..",
                    "inference",
                    "source",
                    "targets",
                    "targets.kubernetes..",
                    "targets.local..")
            .map("dev.paddock.services."::concat)
            .toArray(String[]::new));

    public static final class ProductOnly implements ImportOption {
        @Override
        public boolean includes(Location location) {
            return !location.contains("/test-classes/") && !location.contains("-tests.jar");
        }
    }

    @ArchTest
    static final ArchRule MODULES_POINT_ONE_WAY = layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .layer("app")
            .definedBy("dev.paddock.app..")
            .layer("views")
            .definedBy("dev.paddock.views..")
            .layer("styles")
            .definedBy("dev.paddock.styles..")
            .layer("services")
            .definedBy("dev.paddock.services..")
            .layer("model")
            .definedBy("dev.paddock.model..")
            .whereLayer("views")
            .mayOnlyAccessLayers("services", "model", "styles")
            .whereLayer("services")
            .mayOnlyAccessLayers("model")
            .whereLayer("styles")
            .mayNotAccessAnyLayer()
            .whereLayer("model")
            .mayNotAccessAnyLayer();

    @ArchTest
    static final ArchRule NO_CYCLE_BETWEEN_PACKAGES =
            slices().matching("dev.paddock.(**)").should().beFreeOfCycles();

    @ArchTest
    static final ArchRule NO_JAVAFX_BELOW_THE_VIEWS = noClasses()
            .that()
            .resideInAnyPackage("dev.paddock.model..", "dev.paddock.services..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("javafx..");

    @ArchTest
    static final ArchRule NO_IO_IN_THE_MODEL = noClasses()
            .that()
            .resideInAPackage("dev.paddock.model..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("java.io..", "java.nio.file..", "java.net..", "java.sql..");

    @ArchTest
    static final ArchRule VIEW_MODELS_NEED_NO_WINDOW = noClasses()
            .that()
            .haveNameMatching(".*ViewModel(\\$.*)?")
            .or()
            .resideInAPackage("dev.paddock.views.context")
            .should()
            .dependOnClassesThat(resideInAnyPackage(
                    "javafx.scene..",
                    "javafx.stage..",
                    "javafx.application..",
                    "org.controlsfx..",
                    "atlantafx..",
                    "dev.paddock.views.widgets"));

    @ArchTest
    static final ArchRule VIEWS_CALL_NO_SERVICE = noClasses()
            .that()
            .resideInAPackage("dev.paddock.views..")
            .and()
            .haveSimpleNameEndingWith("View")
            .should()
            .accessClassesThat()
            .resideInAPackage("dev.paddock.services..");

    @ArchTest
    static final ArchRule THE_FACES_NEVER_TOUCH_THE_STORE = noClasses()
            .that()
            .resideInAnyPackage("dev.paddock.views..", "dev.paddock.app.cli..", "dev.paddock.app.api")
            .should()
            .dependOnClassesThat(resideInAPackage("dev.paddock.services..")
                    .and(nameMatching(".*(Table|Search|\\.Store|\\.Transaction|\\.Journal)")));

    @ArchTest
    static final ArchRule ONLY_THE_WIRING_SEES_EVERY_SERVICE = noClasses()
            .that()
            .resideOutsideOfPackages("dev.paddock.services", "dev.paddock.views.shell", "dev.paddock.app..")
            .and()
            .haveSimpleNameNotEndingWith("Views")
            .should()
            .dependOnClassesThat()
            .belongToAnyOf(Services.class);

    @ArchTest
    static final ArchRule THE_FOUNDATIONS_KNOW_NO_FEATURE = noClasses()
            .that(FOUNDATIONS)
            .should()
            .dependOnClassesThat(resideInAPackage("dev.paddock.services..").and(not(FOUNDATIONS)));

    @ArchTest
    static final ArchRule STAGES_KNOW_TARGETS_ONLY_BY_THEIR_PORTS = noClasses()
            .that()
            .resideOutsideOfPackages("dev.paddock.services.targets.*..", "dev.paddock.app.wiring")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("dev.paddock.services.targets.local..", "dev.paddock.services.targets.kubernetes");

    @ArchTest
    static final ArchRule CLUSTER_CLIENTS_STAY_BEHIND_THE_TARGET = noClasses()
            .that()
            .resideOutsideOfPackage("dev.paddock.services.targets.kubernetes..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("io.fabric8..", "software.amazon..");

    @ArchTest
    static final ArchRule SQL_STAYS_IN_TABLES = noClasses()
            .that()
            .resideOutsideOfPackage("dev.paddock.services.db")
            .and()
            .haveNameNotMatching(
                    ".*\\.(\\w+(Table|Search|Queries)|StoredSubmission|LogRetention|LocalTargetAdoption)(\\$.*)?")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("java.sql..", "org.jdbi..");

    @ArchTest
    static final ArchRule DRIVERS_STAY_IN_DB = noClasses()
            .that()
            .resideOutsideOfPackage("dev.paddock.services.db")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.sqlite..", "org.postgresql..");

    @ArchTest
    static final ArchRule COLOURS_STAY_IN_STYLES = noClasses()
            .that()
            .resideOutsideOfPackage("dev.paddock.styles..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("javafx.scene.paint..");
}
