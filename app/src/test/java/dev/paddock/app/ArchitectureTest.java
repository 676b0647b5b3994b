package dev.paddock.app;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameEndingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "dev.paddock", importOptions = ArchitectureTest.ProductOnly.class)
class ArchitectureTest {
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
    static final ArchRule VIEWS_CALL_NO_OPERATION = noClasses()
            .that()
            .resideInAPackage("dev.paddock.views..")
            .and()
            .haveSimpleNameEndingWith("View")
            .should()
            .accessClassesThat()
            .resideInAPackage("dev.paddock.services..");

    @ArchTest
    static final ArchRule BOTH_FACES_GO_THROUGH_THE_OPERATIONS = noClasses()
            .that()
            .resideInAnyPackage("dev.paddock.views..", "dev.paddock.app.cli")
            .should()
            .dependOnClassesThat(resideInAnyPackage("dev.paddock.services.store")
                    .and(simpleNameEndingWith("Store")
                            .or(simpleNameEndingWith("Table"))
                            .or(simpleNameEndingWith("Journal"))));

    @ArchTest
    static final ArchRule STAGES_KNOW_TARGETS_ONLY_BY_THEIR_PORTS = noClasses()
            .that(not(resideInAnyPackage(
                    "dev.paddock.services.local", "dev.paddock.services.cluster", "dev.paddock.app.wiring")))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("dev.paddock.services.local", "dev.paddock.services.cluster");

    @ArchTest
    static final ArchRule CLUSTER_CLIENTS_STAY_BEHIND_THE_TARGET = noClasses()
            .that()
            .resideOutsideOfPackages(
                    "dev.paddock.services.cluster", "dev.paddock.services.kubernetes", "dev.paddock.services.s3")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("io.fabric8..", "software.amazon..");

    @ArchTest
    static final ArchRule SQL_STAYS_IN_THE_STORE = noClasses()
            .that()
            .resideOutsideOfPackage("dev.paddock.services.store")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("java.sql..", "org.jdbi..", "org.sqlite..");

    @ArchTest
    static final ArchRule COLOURS_STAY_IN_STYLES = noClasses()
            .that()
            .resideOutsideOfPackage("dev.paddock.styles..")
            .should()
            .dependOnClassesThat()
            .resideInAPackage("javafx.scene.paint..");
}
