// Makes dist/ from src/ and the WebAssembly modules that cargo built. Run it through `cargo xtask package`.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as esbuild from "esbuild";

const web = join(import.meta.dirname, "..");
const dist = join(web, "dist");
const [modules] = process.argv.slice(2);

const FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "multivalue", "reference-types"];
const WASM_OPT = ["-O2", "--strip-debug", "--strip-producers", ...FEATURES.map((feature) => `--enable-${feature}`)];

/** @param {string} tool @param {string[]} args */
function run(tool, args) {
  execFileSync(process.execPath, [createRequire(import.meta.url).resolve(tool), ...args], {
    cwd: web,
    stdio: "inherit",
  });
}

/** The module after wasm-opt, which is slow, and so is run only when its input has changed. @param {string} crate */
function optimised(crate) {
  const [input, output, stamp] = [".wasm", ".opt.wasm", ".opt.sha256"].map((end) => join(modules, crate + end));
  const hash = createHash("sha256").update(fs.readFileSync(input)).update(WASM_OPT.join()).digest("hex");
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, "utf8") !== hash) {
    run("binaryen/bin/wasm-opt", [...WASM_OPT, input, "-o", output]);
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

fs.rmSync(dist, { recursive: true, force: true });
await esbuild.build({
  absWorkingDir: web,
  entryPoints: ["index", "async", "classic", "levels"].map((entry) => `src/${entry}.ts`),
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
fs.writeFileSync(join(dist, "snug2d.wasm"), optimised("snug2d_wasm"));
run("typescript/bin/tsc", ["--project", "tsconfig.types.json"]);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) fs.copyFileSync(join(web, "..", licence), join(dist, licence));
