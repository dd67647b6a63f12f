import { type Vec, bounds, rect } from "snug2d";
import type { Level } from "snug2d/levels";
import type { Demo, Start } from "../demo";
import { setting } from "../dom";
import { Hero, wishOf } from "../hero";
import type { Input } from "../input";
import { along, clamp, distance } from "../maths";
import { COLOR, graphPaper, paint } from "../paint";
import { Recorder } from "../recorder";
import type { Scene } from "../scene";
import { Sparks } from "../sparks";
import { Terrain } from "../terrain";
import type { View } from "../view";
import { chosenLevel } from "./level-source";

export const start: Start = async (form) => new Visit(await chosenLevel(form), setting(form, "view") === "top");

const SPAWN_NAMES = ["spawn", "player", "hero", "start", "playerstart", "player_start"];
const SEARCH_TILES = 24;

/** A hero let loose in the user's level. */
class Visit implements Demo {
  private readonly recorder = new Recorder();
  private readonly sparks = new Sparks();
  private readonly terrain: Terrain;
  private readonly hero: Hero;
  private readonly tile: number;
  private spawn: Vec;

  constructor(
    private readonly level: Level,
    private readonly topDown: boolean,
  ) {
    const map = level.bodies.map(({ shape }) => shape).find((shape) => shape.kind === "tiles");
    const marker = SPAWN_NAMES.flatMap((name) => level.find(name)).at(0);
    const figure = marker && bounds(marker);
    // With no tiles to go by, the hero is as tall as the object that marks its start.
    this.tile = map ? Math.min(map.size.x, map.size.y) : Math.max(figure ? figure.max.y - figure.min.y : 0, 32);
    const bodies = level.bodies.map(({ id, shape, x, y, role }) =>
      this.recorder.add(id, shape, { x, y, sensor: role === "sensor", oneWay: role === "one-way" }),
    );
    this.terrain = new Terrain(bodies, { edge: this.tile / 7, fromAbove: topDown });

    const { min, max } = level.bounds;
    const middle = along(min, along(max, min, -1), 0.5);
    const near = marker ?? this.recorder.world.nearest(middle.x, middle.y, { sensors: false }).at(0)?.point ?? middle;
    this.spawn = this.roomNear(near, !topDown) ?? this.roomNear(near) ?? near;
    this.hero = new Hero(this.recorder, this.sparks, this.spawn, { size: this.tile / 16, height: topDown ? 12 : 15 });
  }

  update(seconds: number, input: Input, view: View): void {
    const { hero } = this;
    this.recorder.advance(seconds);
    this.sparks.advance(seconds);
    if (input.pointer && input.pressed("pointer")) {
      this.spawn = this.roomNear(view.toWorld(input.pointer)) ?? this.spawn;
      hero.teleport(this.spawn);
    }
    if (this.topDown) hero.roam(seconds, input.direction);
    else hero.run(seconds, wishOf(input));
    if (hero.body.y > this.level.bounds.max.y + 8 * this.tile) hero.teleport(this.spawn);
  }

  draw(view: View, showPaths: boolean): void {
    const { min, max } = this.level.bounds;
    const margin = { x: this.tile, y: 2 * this.tile };
    const area = { min: along(min, margin, -1), max: along(max, margin) };
    view.look(area, clamp(view.fit(area), 20 / this.tile, 48 / this.tile), this.hero.focus);
    graphPaper(view, this.tile);
    this.terrain.draw(view);
    for (const object of this.level.objects) {
      if (distance(object, this.hero.focus) < (view.width + view.height) / view.scale)
        paint(view, object, null, `${COLOR.violet}77`, 1.5);
    }
    this.hero.draw(view);
    this.sparks.draw(view);
    if (showPaths) this.recorder.trails.draw(view, this.recorder.world);
  }

  readout(): Record<string, string> {
    const { bodies, objects, warnings } = this.level;
    return {
      Bodies: String(bodies.length),
      "Other objects": String(objects.length),
      Hero: `${this.hero.body.x.toFixed(1)}, ${this.hero.body.y.toFixed(1)}`,
      ...(warnings.length > 0 && {
        [`Warning 1 of ${warnings.length}`]: `${warnings[0].item} ${warnings[0].message}`,
      }),
    };
  }

  report(): Scene {
    return this.recorder.scene();
  }

  /** The nearest place with room for the hero, a whole number of half tiles away. */
  private roomNear({ x, y }: Vec, needsFloor = false): Vec | null {
    const {
      tile,
      recorder: { world },
    } = this;
    const room = rect(-0.38 * tile, -0.95 * tile, 0.76 * tile, 0.94 * tile);
    const suits = (at: Vec) =>
      world.query({ shape: room, ...at }, { sensors: false }).every((body) => body.actor) &&
      (!needsFloor || world.rayAny(at.x, at.y - tile / 2, 0, 4 * tile));
    for (let ring = 0; ring <= 2 * SEARCH_TILES; ring++) {
      for (let down = -ring; down <= ring; down++) {
        for (const side of [-1, 1]) {
          const at = { x: x + (side * (ring - Math.abs(down)) * tile) / 2, y: y + (down * tile) / 2 };
          if (suits(at)) return at;
        }
      }
    }
    return null;
  }
}
