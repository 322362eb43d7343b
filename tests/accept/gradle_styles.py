"""The libraries and the builds that gradle.py gives to Gradle and to flowlens."""

import json
from random import Random

RANDOM_LIBRARIES, RANDOM_VERSIONS = 20, ["1.0", "1.2", "1.10", "2.0-rc1", "2.0"]
EMPTY_JAR = b"PK\5\6" + bytes(18)
GROOVY = "repositories { maven { url = 'REPOSITORY' } }\n"
KOTLIN = 'repositories { maven { url = uri("REPOSITORY") } }\n'


def xml(**fields):
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in fields.items() if value)


def named(coordinates):
    group, name, version = coordinates.split(":")
    return xml(groupId=group, artifactId=name, version=version)


def on(coordinates, without="", **details):
    exclusions = without and xml(exclusion=named(without + ":"))
    return xml(dependency=named(coordinates) + xml(**details, exclusions=exclusions))


def uses(*dependencies):
    return xml(dependencies="".join(dependencies))


def manages(*dependencies):
    return xml(packaging="pom", dependencyManagement=uses(*dependencies))


def variant(name, usage, file, *dependencies, attributes=None, **rest):
    def entry(coordinates):
        group, module, version = coordinates.split(":")
        return {"group": group, "module": module, "version": {"requires": version}}

    return {
        "name": name,
        "attributes": {"org.gradle.category": "library", "org.gradle.usage": usage, **(attributes or {})},
        "dependencies": [entry(each) if isinstance(each, str) else each for each in dependencies],
        "files": [{"name": file, "url": file}] if file else [],
        **rest,
    }


def install_libraries(repository, seed):
    def install(coordinates, content="", variants=(), jars=("",)):
        group, name, version = coordinates.split(":")
        folder = repository / group.replace(".", "/") / name / version
        folder.mkdir(parents=True, exist_ok=True)
        marker = "<!-- do_not_remove: published-with-gradle-metadata -->" if variants else ""
        pom = xml(project=marker + xml(modelVersion="4.0.0") + named(coordinates) + content)
        (folder / f"{name}-{version}.pom").write_text(pom)
        for ending in () if "<packaging>pom" in content else jars:
            (folder / f"{name}-{version}{ending}.jar").write_bytes(EMPTY_JAR)
        if variants:
            component = {"group": group, "module": name, "version": version}
            metadata = {"formatVersion": "1.1", "component": component, "variants": variants}
            (folder / f"{name}-{version}.module").write_text(json.dumps(metadata))
        versions = "".join(xml(version=path.name) for path in sorted(folder.parent.iterdir()) if path.is_dir())
        (folder.parent / "maven-metadata.xml").write_text(xml(metadata=xml(versioning=xml(versions=versions))))

    for name in ("a", "b", "c", "d", "e", "log", "junit", "rich-jvm"):
        for version in ("1.0", "1.5", "1.10", "2.0"):
            install(f"t.lib:{name}:{version}", jars=("", "-linux"))
    web = [on("t.lib:a:1.5"), on("t.lib:log:1.0"), on("t.lib:b:1.0", scope="runtime"), on("t.lib:c:1.0", scope="test")]
    install("t.lib:web:1.0", uses(*web, on("t.lib:d:2.0", optional="true"), on("t.lib:e:1.0", scope="provided")))
    install("t.lib:web:2.0", uses(on("t.lib:a:1.10")))
    install("t.lib:stack:1.0", uses(on("t.lib:web:1.0", without="t.lib:log"), on("t.lib:c:1.0", classifier="linux")))
    install("t.lib:parent:1.0", xml(properties=xml(v="1.5")) + manages(on("t.lib:e:${v}"), on("t.lib:log:2.0")))
    install("t.lib:child:1.0", xml(parent=named("t.lib:parent:1.0")) + uses(on("t.lib:e:"), on("t.lib:web:1.0")))
    install("t.lib:moved:1.0", xml(distributionManagement=xml(relocation=named("t.lib:d:1.5"))), jars=())
    inner = on("t.lib:parent:1.0", type="pom", scope="import")
    install("t.lib:bom:1.0", manages(on("t.lib:a:1.0"), on("t.lib:b:1.5"), on("t.lib:web:1.0"), inner))
    platform = {"group": "t.lib", "module": "bom", "version": {"requires": "1.0"}}
    platform["attributes"] = {"org.gradle.category": "platform"}
    constraint = {"group": "t.lib", "module": "c", "version": {"requires": "1.10"}}
    fixtures = [{"group": "t.lib", "name": "meta-test-fixtures", "version": "1.0"}]
    standard, android = ({"org.gradle.jvm.environment": name} for name in ("standard-jvm", "android"))
    meta = [
        variant("android", "java-api", "meta-1.0-android.jar", attributes=android),
        variant("api", "java-api", "meta-1.0.jar", "t.lib:b:1.0", platform, attributes=standard),
        variant("runtime", "java-runtime", "meta-1.0.jar", "t.lib:d:1.0", attributes=standard),
        variant("fixtures", "java-api", "meta-1.0-test-fixtures.jar", "t.lib:junit:1.0", capabilities=fixtures),
    ]
    meta[1]["dependencyConstraints"] = [constraint]
    install("t.lib:meta:1.0", uses(on("t.lib:e:2.0")), meta, jars=("", "-android", "-test-fixtures"))
    elsewhere = variant("jvm", "java-api", "")
    del elsewhere["files"], elsewhere["dependencies"]
    address = "../../rich-jvm/1.0/rich-jvm-1.0.module"
    elsewhere["available-at"] = {"url": address, "group": "t.lib", "module": "rich-jvm", "version": "1.0"}
    install("t.lib:rich:1.0", "", [elsewhere], jars=())
    install("t.lib:rich-jvm:1.0", "", [variant("jvm", "java-api", "rich-jvm-1.0.jar", "t.lib:a:1.0")])

    random = Random(seed)
    for number in range(RANDOM_LIBRARIES):
        for version in RANDOM_VERSIONS:
            later = range(number + 1, RANDOM_LIBRARIES)
            dependencies = [
                on(
                    f"t.random:r{other}:{random.choice(RANDOM_VERSIONS)}",
                    without=random.choice(["", "", f"t.random:r{random.choice(later)}"]),
                    scope=random.choice(["", "", "", "runtime"]),
                )
                for other in random.sample(later, min(len(later), random.randrange(4)))
            ]
            install(f"t.random:r{number}:{version}", uses(*dependencies))


def random_build(seed):
    random = Random(seed)
    script = "subprojects { apply plugin: 'java-library'\n" + GROOVY + "}\n"
    for module in range(12):
        notations = [f"project(':m{other}')" for other in random.sample(range(module), min(module, 2))]
        for number in random.sample(range(RANDOM_LIBRARIES), 3):
            notations.append(f"'t.random:r{number}:{random.choice(RANDOM_VERSIONS)}'")
        kinds = ["api", "api", "implementation", "compileOnly", "testImplementation"]
        lines = "".join(f"{random.choice(kinds)} {notation}\n" for notation in notations)
        script += f"project(':m{module}') {{ dependencies {{\n{lines}}} }}\n"
    files = {f"m{module}/.keep": "" for module in range(12)}
    settings = "".join(f"include 'm{module}'\n" for module in range(12))
    return files | {"settings.gradle": settings, "build.gradle": script}


CATALOG = """
[versions]
alpha = "1.10"
strict = { strictly = "[1.0, 2.0[", prefer = "1.5" }
java = "11"
[libraries]
lib-a = { module = "t.lib:a", version.ref = "alpha" }
lib-a-extra = { group = "t.lib", name = "b", version = { ref = "strict" } }
theWeb = "t.lib:web:1.0"
bom = { module = "t.lib:bom", version = "1.0" }
managed_e = { module = "t.lib:e" }
junit = "t.lib:junit:2.0"
[bundles]
main = ["lib-a", "theWeb"]
"""

STYLES = {
    "plain": {
        "build.gradle": "plugins { id 'java' }\n" + GROOVY + """
            java { sourceCompatibility = JavaVersion.VERSION_1_8 }
            compileJava.options.encoding = 'ISO-8859-1'
            dependencies {
                implementation 't.lib:child:1.0', "t.lib:moved:1.0"
                implementation group: 't.lib', name: 'b', version: '1.0', classifier: 'linux'
                compileOnly 't.lib:c:1.5'
                runtimeOnly 't.lib:d:2.0'
                testImplementation('t.lib:junit:1.+') { because 'it is the /newest/' }
                implementation fileTree(dir: 'libs', include: ['*.jar'], exclude: 'old*')
                testImplementation files('libs/deep/two.jar')
            }
            task hello(type: Copy) { from 'a' into 'b' }""",
        "libs/one.jar": "",
        "libs/old.jar": "",
        "libs/deep/two.jar": "",
    },
    "subprojects": {
        "settings.gradle": """
            include 'core', 'services:web', ':app'
            project(':app').projectDir = new File(settingsDir, 'apps/main')
            project(':core').buildFileName = 'core.gradle'""",
        "build.gradle": "allprojects {\n" + GROOVY + """}
            configure(subprojects.findAll { it.name != 'services' }) {
                apply plugin: 'java-library'
                tasks.withType(JavaCompile).configureEach { options.encoding = 'UTF-8'; options.release = 11 }
                dependencies { testImplementation 't.lib:junit:1.0' }
                if (name == 'app') { dependencies.add('implementation', 't.lib:e:1.0') }
            }""",
        "core/core.gradle": """dependencies {
            api 't.lib:a:1.0'; implementation 't.lib:b:1.0'
            compileOnlyApi 't.lib:c:1.0'; compileOnly 't.lib:d:1.0' }""",
        "services/web/build.gradle": "dependencies { api project(':core'); api 't.lib:web:1.0' }",
        "apps/main/build.gradle": """
            dependencies { implementation(project(path: ':services:web')) { exclude module: 'log' } }
            compileTestJava { options.release = 17 }""",
    },
    "properties": {
        "gradle.properties": "# versions\nwebVersion = 2.0\nlog.version:1.5\n",
        "gradle/versions.gradle": """
            ext { versions = [b: '1.5', 'c': "1.${10}"] }
            ext.libraries = [b: "t.lib:b:${versions.b}", test: ["t.lib:junit:$versions.c", 't.lib:e:1.0']]""",
        "more.properties": "d=1.10",
        "build.gradle": "apply plugin: 'java'\napply from: \"$rootDir/gradle/versions.gradle\"\n" + GROOVY + """
            def more = new Properties()
            file('more.properties').withInputStream { more.load(it) }
            def lib(name, version) { return "t.lib:" + name + ':' + version }
            [compileJava, compileTestJava]*.options*.encoding = 'UTF-8'
            dependencies {
                implementation "t.lib:web:$webVersion"
                implementation lib('log', property('log.version'))
                implementation libraries.b
                testImplementation libraries['test']
                ['c', 'd'].each { name -> implementation "t.lib:$name:${more[name] ?: '1.0'}" }
                if (project.hasProperty('extra')) implementation 't.lib:stack:1.0'
            }""",
    },
    "catalog": {
        "gradle/libs.versions.toml": CATALOG,
        "settings.gradle": """dependencyResolutionManagement {\n""" + GROOVY + """
            versionCatalogs { tools { version('sea', '1.5'); library('the-c', 't.lib', 'c').versionRef('sea') } } }""",
        "build.gradle": """plugins { id 'java-library' }
            java.sourceCompatibility = libs.versions.java.get()
            dependencies {
                api libs.bundles.main
                implementation libs.lib.a.extra
                implementation tools.the.c
                testImplementation platform(libs.bom)
                testImplementation libs.managed.e
                testImplementation "t.lib:d:${libs.versions.alpha.get()}"
            }""",
    },
    "platforms": {
        "settings.gradle": "include 'platform', 'soft', 'enforced'",
        "build.gradle": "subprojects {\n" + GROOVY + "}",
        "platform/build.gradle": """plugins { id 'java-platform' }
            javaPlatform { allowDependencies() }
            dependencies { api platform('t.lib:bom:1.0'); constraints { api 't.lib:c:1.10'; api 't.lib:d:1.0' } }""",
        "soft/build.gradle": """plugins { id 'java' }
            dependencies { implementation platform(project(':platform'))
                implementation 't.lib:web'; implementation 't.lib:c'; testImplementation 't.lib:b:1.0' }""",
        "enforced/build.gradle": """plugins { id 'java' }
            dependencies { implementation enforcedPlatform('t.lib:bom:1.0'); implementation 't.lib:web:2.0' }""",
    },
    "conflicts": {
        "settings.gradle": "include 'highest', 'forced', 'strict', 'rules', 'excluded'",
        "build.gradle": "subprojects { apply plugin: 'java'\n" + GROOVY + """}
            project(':highest') { dependencies {
                implementation 't.lib:stack:1.0'; testImplementation 't.lib:web:2.0'; implementation 't.lib:a:[1.0,2.0]'
                implementation 't.lib:b:[1.0,2.0)'; implementation 't.lib:d:latest.release' } }
            project(':forced') {
                configurations.all { resolutionStrategy { force 't.lib:a:1.0' } }
                dependencies { implementation 't.lib:web:2.0'
                    implementation('t.lib:child:1.0') { transitive = false } }
            }
            project(':strict') { dependencies {
                implementation 't.lib:web:1.0'; implementation('t.lib:a') { version { strictly '1.0' } }
                implementation 't.lib:b:1.5!!'; constraints { implementation 't.lib:log:2.0' } } }
            project(':rules') {
                configurations.configureEach {
                    resolutionStrategy.eachDependency { details ->
                        if (details.requested.name == 'log') details.useVersion '1.10'
                    }
                    resolutionStrategy.dependencySubstitution { substitute module('t.lib:a') using project(':strict') }
                }
                dependencies { implementation 't.lib:web:1.0' }
            }
            project(':excluded') {
                configurations { testImplementation.exclude group: 't.lib', module: 'a' }
                dependencies { implementation 't.lib:stack:1.0'; testImplementation 't.lib:child:1.0' }
            }""",
        **{f"{name}/.keep": "" for name in ("highest", "forced", "strict", "rules", "excluded")},
    },
    "locked": {
        "build.gradle": "plugins { id 'java' }\n" + GROOVY + """
            dependencyLocking { lockAllConfigurations() }
            dependencies { implementation 't.lib:web:1.+'; testImplementation 't.lib:junit:+' }""",
        "gradle.lockfile": "# locks\n"
        + "".join(f"t.lib:{each}=compileClasspath,testCompileClasspath\n" for each in ("a:1.10", "log:1.0", "web:1.0"))
        + "t.lib:junit:1.5=testCompileClasspath\nempty=annotationProcessor\n",
    },
    "metadata": {
        "build.gradle": "plugins { id 'java' }\n" + GROOVY + """
            dependencies { implementation 't.lib:meta:1.0'; implementation 't.lib:c:1.0'
                implementation 't.lib:rich:1.0'
                testImplementation testFixtures('t.lib:meta:1.0') }""",
    },
    "sets": {
        "build.gradle": "plugins { id 'war' }\n" + GROOVY + """
            configurations { provided }
            sourceSets {
                main { java { srcDirs = ['src'] }; resources.srcDir 'conf'
                    compileClasspath += configurations.provided }
                test.java.srcDirs += 'more-tests'
                integration {
                    java.srcDir file('it')
                    compileClasspath += main.output + test.output
                }
            }
            configurations { integrationImplementation.extendsFrom testImplementation }
            dependencies { provided 't.lib:web:1.0'; providedCompile 't.lib:e:1.0'; testImplementation 't.lib:junit:1.0'
                integrationImplementation 't.lib:c:1.0' }""",
    },
    "conventions": {
        "settings.gradle": "include 'library', 'app'",
        "buildSrc/build.gradle": "plugins { id 'groovy-gradle-plugin' }",
        "buildSrc/src/main/groovy/my.common.gradle": "plugins { id 'java' }\n" + GROOVY + """
            tasks.named('compileJava') { options.release = 11 }
            plugins.withId('java-library') { dependencies { api 't.lib:log:1.0' } }
            dependencies { testImplementation 't.lib:junit:1.0' }""",
        "library/build.gradle": "plugins { id 'my.common'; id 'java-library' }",
        "app/build.gradle": "plugins { id 'my.common' }\ndependencies { implementation project(':library') }",
    },
    "composite": {
        "settings.gradle": "includeBuild 'included'",
        "build.gradle": "plugins { id 'java' }\n" + GROOVY + "dependencies { implementation 't.own:tool:9' }",
        "included/settings.gradle": "rootProject.name = 'tool'",
        "included/build.gradle": "plugins { id 'java-library' }\ngroup = 't.own'\ndependencies { api 't.lib:web:2.0' }",
    },
    "kotlin": {
        "gradle.properties": "webVersion=1.0",
        "build.gradle.kts": "plugins { `java-library` }\n" + KOTLIN + """
            val webVersion: String by project
            val logVersion by extra("1.5")
            extra["b"] = "2.0"
            java { toolchain { languageVersion.set(JavaLanguageVersion.of(JavaVersion.current().majorVersion)) } }
            tasks.withType<JavaCompile>().configureEach { options.encoding = "UTF-8" }
            tasks.compileJava { options.release.set(11) }
            val integration by sourceSets.creating {
                java.setSrcDirs(listOf("it/java"))
                compileClasspath += sourceSets["main"].output
            }
            val integrationImplementation: Configuration by configurations.getting {
                extendsFrom(configurations.implementation.get())
            }
            fun DependencyHandler.tested(name: String) = add("testImplementation", "t.lib:$name:1.0")
            dependencies {
                api("t.lib:web:$webVersion") { exclude(group = "t.lib", module = "a") }
                implementation("t.lib:log:$logVersion")
                "compileOnly"("t.lib:b:${property("b")}")
                integrationImplementation("t.lib:c:1.0")
                for (name in listOf("junit", "d")) tested(name)
            }""",
    },
    "accessors": {
        "gradle/libs.versions.toml": CATALOG,
        "settings.gradle.kts": 'enableFeaturePreview("TYPESAFE_PROJECT_ACCESSORS")\ninclude("core-lib", "app")\n'
        + "dependencyResolutionManagement {\n" + KOTLIN + "}",
        "core-lib/build.gradle.kts": """plugins { `java-library`; id("java-test-fixtures") }
            dependencies { api(libs.lib.a); testFixturesApi(libs.junit); testFixturesImplementation(libs.theWeb) }""",
        "app/build.gradle.kts": """plugins { application }
            dependencies { implementation(projects.coreLib); testImplementation(testFixtures(projects.coreLib)) }""",
    },
}


def styles(seed):
    """The files of each build, by its name."""
    builds = STYLES | {"random": random_build(seed)}
    for files in builds.values():
        if "settings.gradle.kts" not in files:
            files.setdefault("settings.gradle", "")
    return builds
