// Everything that `snug2d` and `snug2d/async` export.

export { Body, type MoveOptions, type Question, type Response, type WalkOptions } from "./body.js";
export { drawShape, type Stroke, type Style } from "./draw.js";
export { Snug2dError } from "./error.js";
export type { Filter } from "./filter.js";
export { type Bounds, type Cell, MAX_COORDINATE, type Vec } from "./geometry.js";
export * as pair from "./pair.js";
export type { Crossing, Distance, Impact } from "./pair.js";
export { Hit, Motion, Moved, Walked } from "./results.js";
export type { Contact, Crossed, Nearby, Overlap, Pushed, WorldEvent } from "./results.js";
export type * from "./shape.js";
export * from "./shapes.js";
export { Snapshot } from "./snapshot.js";
export * from "./tiles.js";
export * from "./world.js";
