// Keeps src/ free of import circles, counting those of types alone.

/** A `World` makes bodies and snapshots, which name their world; options and results name bodies. */
const MUTUAL_TYPES = "^src/world/(world|body|snapshot|queries|moves)\\.ts$";

/** @param {string} from @param {string} to */
const typesOnly = (from, to) => ({
  name: "no-circle-at-run-time",
  severity: "error",
  from: { path: `^src/world/(${from})\\.ts$` },
  to: { path: `^src/world/(${to})\\.ts$`, dependencyTypesNot: ["type-only"] },
});

export default {
  forbidden: [
    { name: "no-circle", severity: "error", from: { pathNot: MUTUAL_TYPES }, to: { circular: true } },
    typesOnly("body|snapshot", "world|body|snapshot"),
    typesOnly("queries|moves", "world|body|snapshot|queries|moves"),
    // An import that was not followed could hide a circle.
    { name: "no-unresolved", severity: "error", from: {}, to: { couldNotResolve: true, path: "^\\." } },
  ],
  options: { tsPreCompilationDeps: true },
};
