import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @param {string[]} args */
const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked"], { cwd: import.meta.dirname, encoding: "utf8", maxBuffer: 1 << 26 });

/**
 * The licences of the crates of others that are compiled into these ones, which must go wherever their code does.
 * @param {string[]} crates
 */
export function notices(crates) {
  const roots = crates.map((crate) => `--package=${crate}`);
  const tree = cargo(
    "tree",
    ...roots,
    "--all-features",
    `--target=${TARGET}`,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  );
  /** @type {{ packages: { name: string, version: string, license: string, source: unknown, manifest_path: string }[] }} */
  const { packages } = JSON.parse(
    cargo("metadata", "--format-version=1", "--all-features", `--filter-platform=${TARGET}`),
  );
  const used = packages.filter(({ name, version, source }) => source && `\n${tree}`.includes(`\n${name} v${version}`));
  /** @type {Map<string, string[]>} Who has each text. Most share theirs. */
  const texts = new Map();
  for (const { name, version, license, manifest_path } of used) {
    const folder = dirname(manifest_path);
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file));
    const found = files.map((file) => join(folder, file)).filter((path) => statSync(path).isFile());
    for (const text of found.length > 0 ? found.map((path) => readFileSync(path, "utf8").trim()) : [license])
      texts.set(text, [...(texts.get(text) ?? []), `${name} ${version}`]);
  }
  return [...texts].map(([text, owners]) => `==== ${owners.join(", ")} ====\n\n${text}\n`).join("\n");
}
