import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { ENTRIES } from "../tools/entries.mjs";
import { gzippedSize } from "../tools/size.mjs";
import { BYTES } from "../tools/types.mjs";
import { assertCheckedIn, ROOT } from "./support/checked-in.mjs";

const entries = ENTRIES.map(({ specifier, name }) => ({ name: specifier, file: join(ROOT, `web/dist/${name}.d.ts`) }));
const program = ts.createProgram(
  entries.map(({ file }) => file),
  { module: ts.ModuleKind.NodeNext, types: [] },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

function exportsOf(module) {
  const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const named = checker.getExportsOfModule(module).map((symbol) => [symbol.name, target(symbol)]);
  return named.sort(([a], [b]) => (a < b ? -1 : 1));
}

const moduleOf = ({ file }) => checker.getSymbolAtLocation(program.getSourceFile(file));
const indent = (text) => text.replace(/^(?=.)/gm, "    ");

function declare([name, symbol]) {
  if (symbol.flags & ts.SymbolFlags.Module)
    return `namespace ${name} {\n${indent(exportsOf(symbol).map(declare).join("\n"))}\n}`;
  const nodes = symbol.declarations.map((node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node));
  const text = nodes.map((node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())).join("\n");
  return text.replace(/^export (declare )?/gm, "").replace(/^ *(private (?!constructor)|#private).*\n/gm, "");
}

test("the API is as listed", () => {
  const listed = new Set();
  const modules = entries.map((entry) => {
    const all = exportsOf(moduleOf(entry));
    const shared = all.filter(([, symbol]) => listed.has(symbol)).map(([name]) => name);
    const own = all.filter(([, symbol]) => !listed.has(symbol) && listed.add(symbol)).map(declare);
    const again = shared.length > 0 ? [`export { ${shared.join(", ")} } from "snug2d";`] : [];
    return `declare module "${entry.name}" {\n${indent([...again, ...own].join("\n"))}\n}\n`;
  });
  const heading = "// The public API of the npm package. web/test/api.test.mjs holds the package to it.\n";
  assertCheckedIn("api/typescript.d.ts", [heading, ...modules].join("\n").replaceAll(BYTES.portable, BYTES.modern));
});

test("each entry exports at run time just the values that its types declare", async () => {
  for (const entry of entries) {
    const values = exportsOf(moduleOf(entry)).filter(([, symbol]) => symbol.flags & ts.SymbolFlags.Value);
    assert.deepEqual(
      Object.keys(await import(entry.name)),
      values.map(([name]) => name),
    );
  }
});

test("no entry grows unnoticed", () => {
  assert.ok(gzippedSize("snug2d") > gzippedSize("snug2d/snug2d.wasm") / 2, "the count takes in the module");
  const limits = { snug2d: 243_000, "snug2d/lite": 206_000, "snug2d/levels": 223_000, "snug2d/classic": 8_000 };
  for (const [entry, limit] of Object.entries(limits)) {
    assert.ok(gzippedSize(entry) <= limit, `${entry} is ${gzippedSize(entry)} bytes`);
  }
});
