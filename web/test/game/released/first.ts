// Written against the first release. It leans on the types that have been widened since, as a listing cannot show.

import { type MoveOptions, type Points, type Pushed, type WalkOptions, World, polygon, polyline, rect } from "snug2d";
import * as lazy from "snug2d/async";
import { type Rectangle, factories, gma } from "snug2d/classic";
import { readLevel } from "snug2d/levels";

interface Dash extends MoveOptions {
  distance: number;
}

interface Gait extends WalkOptions {
  pace: number;
}

const corners: Points = [{ x: 0, y: 0 }, { x: 9, y: 0 }, [9, 9]];
const makers: ((points: Points) => { kind: string })[] = [polygon, polyline];
const read: (path: string, read: (path: string) => Uint8Array | ArrayBuffer | string | undefined) => unknown =
  readLevel;

const world = new World();
const [wall, hero] = [world.add(rect(5, -5, 1, 10)), world.add(rect(0, 0, 2, 2), { actor: true })];
const turn: { turn?: number } = { turn: 0 };
const pushed: Pushed<unknown>[] = [wall.push(1, 0, turn), wall.push({ x: -1, y: 0 }, { turn: 0 })];
const dash: Dash = { response: "slide", distance: 9 };
const gait: Gait = { step: 1, snap: 1, pace: -1 };

const crate: Rectangle = { left: 0, right: 1, bottom: 1, top: 2 };
const floor: Rectangle = { left: 0, right: 1, bottom: 0, top: 1 };

console.log(
  JSON.stringify({
    shapes: makers.map((make) => make(corners).kind),
    pushed: pushed.map(({ at }) => at.x),
    moved: hero.moveBy(dash.distance, 0, dash).at.x,
    walked: hero.walk(gait.pace, 0, gait).at.x,
    classic: [factories, gma.collisions.factories].map(({ findBlockers, findGround, findCollisions }) => [
      findBlockers(crate, [0, -1])(floor),
      findGround(crate)(floor),
      findCollisions(crate, [0, -1])(floor),
    ]),
    loaders: [typeof read, typeof lazy.init],
  }),
);
