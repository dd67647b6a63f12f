import { type Level, readLevel } from "snug2d/levels";
import sampleMap from "../../../../examples/levels/meadow.tmx?raw";
import sampleTileset from "../../../../examples/levels/meadow.tsx?raw";
import { find, offer, setting } from "../dom";
import { userFiles } from "../files";

const ROLE_FIELDS = [
  ["solid", "solid"],
  ["one-way", "oneWay"],
  ["sensor", "sensor"],
] as const;

const ALL_LEVELS = "(all)";

let offeredMaps: string[] = [];
let shownMap = "";

/** Reads the map that the form names, from the user's files, or the sample if there are none. */
export async function chosenLevel(form: HTMLFormElement): Promise<Level> {
  const sample = [new File([sampleMap], "meadow.tmx"), new File([sampleTileset], "meadow.tsx")];
  const files = userFiles.size > 0 ? [...userFiles] : sample.map((file) => [file.name, file] as const);
  const contents = new Map(
    await Promise.all(files.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const)),
  );

  const maps = [...contents]
    .filter(([path, bytes]) => isMap(path, bytes))
    .map(([path]) => path)
    .sort();
  if (maps.length === 0)
    throw new Error("There is no map among those files yet. Add its .tmx, .tmj, .json or .ldtk file.");
  const newcomer = maps.find((path) => !offeredMaps.includes(path));
  offeredMaps = maps;
  const path = offer(form, "map", maps, newcomer);
  if (path !== shownMap) {
    // What suited the last map would only make this one fail.
    for (const [, field] of ROLE_FIELDS)
      Object.assign(find(`[name=${field}]`, HTMLInputElement, form), { value: "", placeholder: "selector" });
    offer(form, "level", [ALL_LEVELS]);
  }
  shownMap = path;

  const name = setting(form, "level");
  const selectors = (field: string) =>
    setting(form, field)
      .split(/\s*;\s*/)
      .filter(Boolean);
  const level = readLevel(path, (wanted) => contents.get(wanted) ?? byName(contents, wanted), {
    solid: selectors("solid"),
    oneWay: selectors("oneWay"),
    sensor: selectors("sensor"),
    name: name === ALL_LEVELS ? undefined : name,
  });
  for (const [role, field] of ROLE_FIELDS) {
    const guesses = level.conventions.filter((guess) => guess.role === role).map((guess) => guess.selector);
    find(`[name=${field}]`, HTMLInputElement, form).placeholder = guesses.join("; ") || "none";
  }
  find("datalist", HTMLDataListElement, form).replaceChildren(...level.selectors.map((text) => new Option(text)));
  offer(form, "level", [ALL_LEVELS, ...level.levels]);
  find("#ldtk-level", HTMLElement, form).hidden = level.levels.length < 2;
  return level;
}

/** Tiled saves tilesets and templates as `.json` too, but only a map has layers. */
function isMap(path: string, bytes: Uint8Array): boolean {
  if (/\.(json|xml)$/i.test(path)) return /"(layers|levels)"\s*:|<map\s/.test(new TextDecoder().decode(bytes));
  return /\.(tmx|tmj|ldtk)$/i.test(path);
}

/** Files that are dropped one by one have lost their folders. */
function byName(contents: Map<string, Uint8Array>, wanted: string): Uint8Array | undefined {
  const name = (path: string) => path.split("/").at(-1);
  return [...contents].find(([path]) => name(path) === name(wanted))?.[1];
}
