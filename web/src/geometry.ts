/** A point or a vector. Any object with `x` and `y` will do as an argument. */
export interface Vec {
  x: number;
  y: number;
}

/** A box along the axes, from its least corner to its greatest. */
export interface Bounds {
  min: Vec;
  max: Vec;
}

/** A cell of a tile map. Cell `[0, 0]` starts at the map's position, and both numbers may be negative. */
export type Cell = [column: number, row: number];

/** The greatest size of a coordinate. Anything beyond it is refused. */
export const MAX_COORDINATE: number = 1e9;
