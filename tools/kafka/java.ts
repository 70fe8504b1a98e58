import { join } from "node:path";
import { cacheDir } from "../../src/cache_dir.ts";
import { runIfInstalled } from "../programs.ts";

/** The newest release that ends every transaction: 4.3 and 4.4 can drop markers (KAFKA-20734). */
const DEFAULT_VERSION = "4.2.2";

export const KAFKA_VERSION = Deno.env.get("DOCL_KAFKA_VERSION") || DEFAULT_VERSION;
const MIN_JAVA = 17;
const COPY_DEPENDENCIES =
  "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";

const ARTIFACTS = [
  ["org.apache.kafka", "kafka_2.13", KAFKA_VERSION],
  ["org.apache.kafka", "kafka-tools", KAFKA_VERSION],
  ["org.slf4j", "slf4j-simple", "1.7.36"],
];

/** These programs are small and short-lived, so start-up time matters more than peak speed. */
const JVM_FLAGS = [
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-Xms128m",
  "-Xmx768m",
  "-Dfile.encoding=UTF-8",
];

const LOGGING = { defaultLogLevel: "warn", showDateTime: "true", dateTimeFormat: "HH:mm:ss.SSS" };

const INSTALL_JAVA = `Install Java ${MIN_JAVA} or later (Debian and Ubuntu: apt install ` +
  "default-jre-headless; macOS: brew install openjdk), or point JAVA_HOME at it.";
const INSTALL_MAVEN = "Install Maven (Debian and Ubuntu: apt install maven; macOS: brew install " +
  "maven). It is needed once, to download Kafka.";

let installation: Promise<string> | undefined;

/** Checks for Java, downloads Kafka's jars unless they are cached, and gives their folder. */
export function installKafka(): Promise<string> {
  return installation ??= checkJava().then(downloadJars);
}

/** A command that runs one of Kafka's own programs, such as `kafka.Kafka`. */
export async function kafkaCommand(
  mainClass: string,
  { logging, ...options }: Deno.CommandOptions & { logging?: Record<string, string> },
): Promise<Deno.Command> {
  const classpath = join(await installKafka(), "*");
  const loggingFlags = Object.entries({ ...LOGGING, ...logging })
    .map(([name, value]) => `-Dorg.slf4j.simpleLogger.${name}=${value}`);
  const args = [...JVM_FLAGS, ...loggingFlags, "-cp", classpath, mainClass, ...options.args ?? []];
  return new Deno.Command(javaProgram(), { ...options, args });
}

/** Runs one of Kafka's own programs to its end, and gives what it printed. */
export async function runKafkaTool(
  mainClass: string,
  { args, input = "" }: { args: string[]; input?: string },
): Promise<string> {
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = (await kafkaCommand(mainClass, { args, ...pipes })).spawn();
  const [result] = await Promise.all([
    child.output(),
    new Blob([input]).stream().pipeTo(child.stdin),
  ]);
  if (!result.success) throw new Error(`${mainClass} failed:\n${printedBy(result)}`);
  return new TextDecoder().decode(result.stdout);
}

function javaProgram(): string {
  const home = Deno.env.get("JAVA_HOME");
  return home ? join(home, "bin", "java") : "java";
}

export function hasJava(): Promise<boolean> {
  return checkJava().then(() => true, () => false);
}

async function checkJava(): Promise<void> {
  const result = await runIfInstalled(javaProgram(), ["-version"]);
  if (!result?.success) {
    throw new Error(`Cannot start Kafka: ${javaProgram()} was not found. ${INSTALL_JAVA}`);
  }
  const version = printedBy(result).match(/version "(?:1\.)?(\d+)/)?.[1];
  if (Number(version) < MIN_JAVA) {
    throw new Error(`Cannot start Kafka on Java ${version}. ${INSTALL_JAVA}`);
  }
}

async function downloadJars(): Promise<string> {
  if (!/^\d+\.\d+\.\d+$/.test(KAFKA_VERSION)) {
    throw new Error(
      `DOCL_KAFKA_VERSION is ${JSON.stringify(KAFKA_VERSION)}; give a release, such as 4.4.0.`,
    );
  }
  const jars = cacheDir("kafka", KAFKA_VERSION);
  if (await isFolder(jars)) return jars;

  await Deno.mkdir(cacheDir("kafka"), { recursive: true });
  const staging = await Deno.makeTempDir({ dir: cacheDir("kafka"), prefix: "download-" });
  try {
    const pom = join(staging, "pom.xml");
    await Deno.writeTextFile(pom, projectFile());
    console.error(`Downloading Apache Kafka ${KAFKA_VERSION} with Maven, into ${jars}`);
    const result = await runIfInstalled(Deno.build.os === "windows" ? "mvn.cmd" : "mvn", [
      ...["--batch-mode", "--quiet", "--file", pom, COPY_DEPENDENCIES],
      ...["-DincludeScope=runtime", `-DoutputDirectory=${join(staging, "jars")}`],
    ]);
    if (!result) throw new Error(`Cannot download Kafka: mvn was not found. ${INSTALL_MAVEN}`);
    if (!result.success) throw new Error(`Maven could not download Kafka:\n${printedBy(result)}`);
    // The folder appears whole or not at all. Another process may have finished first.
    await Deno.rename(join(staging, "jars"), jars).catch(async (error) => {
      if (!await isFolder(jars)) throw error;
    });
    return jars;
  } finally {
    await Deno.remove(staging, { recursive: true });
  }
}

function projectFile(): string {
  const coordinates = ([group, name, version]: string[]) =>
    `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
  const dependencies = ARTIFACTS.map((each) => `<dependency>${coordinates(each)}</dependency>`);
  return `<project><modelVersion>4.0.0</modelVersion>${coordinates(["docl", "kafka", "1"])}` +
    `<dependencies>${dependencies.join("")}</dependencies></project>`;
}

function printedBy({ stdout, stderr }: Deno.CommandOutput): string {
  const decoder = new TextDecoder();
  return (decoder.decode(stdout) + decoder.decode(stderr)).trim();
}

function isFolder(path: string): Promise<boolean> {
  return Deno.stat(path).then((info) => info.isDirectory, () => false);
}
