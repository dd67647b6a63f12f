// A loaded level. It imports only types from the main entry, so it works with `snug2d/async` as well.

import type { Bounds, Cell, Vec } from "./geometry.js";
import type { Placed, Shape, TileRun } from "./shape/types.js";
import type { Body } from "./world/body.js";
import type { World } from "./world/world.js";

/** How something collides. One-way things can be stood on. */
export type Role = "solid" | "one-way" | "sensor";

/** Custom properties or LDtk fields, by name. Classes are objects and lists are arrays. */
export type Properties = Record<string, unknown>;

/** What the file says of a placed tile or an IntGrid value. */
export interface TileInfo {
  /** The name of its tileset, or of its IntGrid layer. */
  tileset: string;
  /** Its id within the tileset, or its IntGrid value. */
  id: number;
  /** Its class or type, its IntGrid identifier, or its first LDtk enum tag. */
  class: string;
  /** Its LDtk enum tags, or its IntGrid group. */
  tags: string[];
  properties: Properties;
  flipX: boolean;
  flipY: boolean;
  /** Whether x and y are swapped, before the other flips. */
  flipDiagonal: boolean;
}

/** Something that loaded, but perhaps not as its author meant. */
export interface Warning {
  kind: "self-crossing" | "other";
  /** The `id` of the item that it is about, or empty. */
  item: string;
  at: Vec | null;
  message: string;
}

/** A tile layer, a Tiled object or an LDtk entity. It can be passed wherever a placed shape can. */
export class Item implements Placed {
  /** Unique in the level: `Ground` for a tile layer, `Things#12` for an object, `Cave/Walls` in an LDtk world. */
  declare readonly id: string;
  /** It may be empty or shared. An entity's is its identifier. */
  declare readonly name: string;
  /** Its class or type, or else its template's or tile's. An entity's is its identifier. */
  declare readonly class: string;
  /** The tags of an LDtk entity. */
  declare readonly tags: string[];
  /** The name of its layer. */
  declare readonly layer: string;
  /** Its own, over those of its template and tile. */
  declare readonly properties: Properties;
  /** Relative to `x` and `y`, already flipped, scaled and turned. */
  declare readonly shape: Shape;
  /** An object's anchor or pivot, or the origin of a tile map. */
  declare readonly x: number;
  declare readonly y: number;
  /** The rotation that the editor shows, in radians. The shape already has it. */
  declare readonly rotation: number;
  /** Null in `Level.objects`. A tile map is solid, and each of its tiles has a role of its own. */
  declare readonly role: Role | null;
  /** The tile that a tile object shows. */
  declare readonly tile: TileInfo | null;
  /** The tiles of a tile map, indexed by the `data` of the tiles in its palette. */
  declare readonly tiles: TileInfo[];
  /** @internal The editor's cells for two steps along each axis. */
  declare readonly _lattice: [Cell, Cell];
  #rows: Map<number, TileRun[]> | undefined;

  private constructor() {}

  /** @internal */
  static _from(this: void, data: object): Item {
    return Object.assign(new Item(), data);
  }

  /** Adds a body with the item's shape, place and role. */
  addTo<T>(world: World<T>, data?: T): Body<T> {
    const { shape, x, y, role } = this;
    return world.add(shape, { x, y, sensor: role === "sensor", oneWay: role === "one-way" && { x: 0, y: -1 }, data });
  }

  /** The tile that the file has in a cell of this tile map, such as a contact's cell. */
  tileAt([column, row]: Readonly<Cell>): TileInfo | null {
    if (this.shape.kind !== "tiles") return null;
    if (this.#rows === undefined) {
      this.#rows = new Map();
      for (const run of this.shape.runs) this.#rows.set(run.row, [...(this.#rows.get(run.row) ?? []), run]);
    }
    const run = this.#rows.get(row)?.find((run) => column >= run.column && column < run.column + run.cells.length);
    const tile = run && this.shape.palette[run.cells[column - run.column]];
    return typeof tile === "object" ? (this.tiles[tile.data ?? 0] ?? null) : null;
  }

  /** The editor's column and row for a cell. They differ only on isometric, staggered and hexagonal maps. */
  editorCell([column, row]: Readonly<Cell>): Cell {
    const [across, down] = this._lattice;
    const along = (axis: number) => Math.floor((across[axis] * column + down[axis] * row) / 2) | 0;
    return [along(0), along(1)];
  }
}

/** What a level file holds for collision, in the editor's pixels with y down. */
export class Level {
  /** What collides, in the file's order: a tile map for each tile layer, and a body for each picked object. */
  declare readonly bodies: Item[];
  /** Every other object, such as spawn points and coins. */
  declare readonly objects: Item[];
  /** The editor's canvas. Tiles and objects may stick out of it. */
  declare readonly bounds: Bounds;
  /** The properties of the map, or the fields of an LDtk level that was loaded alone. */
  declare readonly properties: Properties;
  /** The conventions that were used, as the selectors that would do the same. Empty when `solid` was given. */
  declare readonly conventions: { role: Role; selector: string }[];
  /** The selectors that the level offers: its layers, classes and true properties. */
  declare readonly selectors: string[];
  /** The names of all the levels of an LDtk project. */
  declare readonly levels: string[];
  declare readonly warnings: Warning[];

  private constructor() {}

  /** @internal */
  static _from(data: { bodies: object[]; objects: object[] }): Level {
    const items = { bodies: data.bodies.map(Item._from), objects: data.objects.map(Item._from) };
    return Object.assign(new Level(), data, items);
  }

  /** Adds `bodies` to a world. Each body's data is its item, or what `data` makes of it. */
  addTo<T>(world: Item extends T ? World<T> : never): Body<T>[];
  addTo<T>(world: World<T>, data: (item: Item) => T): Body<T>[];
  addTo<T>(world: World<T>, data = (item: Item): T => item as T): Body<T>[] {
    // All the data comes first, so that a function that throws leaves the world as it was.
    return this.bodies.map((item) => data(item)).map((value, index) => this.bodies[index].addTo(world, value));
  }

  /** The bodies and objects that have this name, class or tag, in any letter case. */
  find(name: string): Item[] {
    const matches = (own: string) => own.toLowerCase() === name.toLowerCase();
    return [...this.bodies, ...this.objects].filter((item) => [item.name, item.class, ...item.tags].some(matches));
  }
}
