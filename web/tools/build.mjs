// Makes dist/ from src/ and the WebAssembly modules that cargo built. Run it through `cargo xtask package`.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";

const web = join(import.meta.dirname, "..");
const dist = join(web, "dist");
const [modules] = process.argv.slice(2);

const SHRINK = join(import.meta.dirname, "shrink.mjs");

/** @param {string[]} args */
const node = (...args) => execFileSync(process.execPath, args, { cwd: web, stdio: "inherit" });

/** Shrinking is slow, so it is done only when the module or the method has changed. @param {string} crate */
function optimised(crate) {
  const [input, output, stamp] = [".wasm", ".opt.wasm", ".opt.sha256"].map((end) => join(modules, crate + end));
  const hash = createHash("sha256").update(fs.readFileSync(input)).update(fs.readFileSync(SHRINK)).digest("hex");
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, "utf8") !== hash) {
    node(SHRINK, input, output);
    fs.writeFileSync(stamp, hash);
  }
  return fs.readFileSync(output);
}

/**
 * A byte to a character, which gzip packs far better than base64.
 * @type {esbuild.Plugin}
 */
const inline = {
  name: "inline",
  setup(build) {
    build.onResolve({ filter: /^inline:/ }, ({ path }) => ({
      path: path.slice("inline:".length),
      namespace: "inline",
    }));
    build.onLoad({ filter: /./, namespace: "inline" }, ({ path }) => ({
      contents: `export default ${JSON.stringify(optimised(path).toString("latin1"))}`,
    }));
  },
};

/** Entries of one call share their code, and so their worlds. @param {string[]} entries */
const bundle = (...entries) =>
  esbuild.build({
    absWorkingDir: web,
    entryPoints: entries.map((entry) => `src/${entry}.ts`),
    outdir: dist,
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    // Names stay, for stack traces and the console. A game's bundler shortens them.
    minifySyntax: true,
    minifyWhitespace: true,
    plugins: [inline],
  });

fs.rmSync(dist, { recursive: true, force: true });
await bundle("index", "async", "classic", "levels");
await bundle("save");
fs.writeFileSync(join(dist, "snug2d.wasm"), optimised("snug2d_wasm"));
node("node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) fs.copyFileSync(join(web, "..", licence), join(dist, licence));
