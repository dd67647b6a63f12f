import { type Body, type Bounds, type Shape, type Vec, bounds, rect } from "snug2d";
import { filledCells } from "./cells";
import { along } from "./maths";
import { COLOR, trace } from "./paint";
import type { View } from "./view";

type Look = "solid" | "wire" | "oneWay" | "sensor";

interface Piece {
  shape: Shape;
  place: DOMMatrix;
  bounds: Bounds;
  look: Look;
}

/** Draws bodies that never move as one landscape, with light on its upper edges. */
export class Terrain {
  private readonly pieces: Piece[];
  /** A level may be huge, so only the pieces in and around the view are traced. */
  private traced: { area: Bounds; paths: Record<Look, Path2D> } | null = null;

  private readonly edge: number;
  private readonly fromAbove: boolean;

  constructor(bodies: readonly Body[], { edge = 2.5, fromAbove = false } = {}) {
    this.edge = edge;
    this.fromAbove = fromAbove;
    this.pieces = bodies.flatMap(piecesOf);
  }

  draw(view: View): void {
    const { pen } = view;
    const { solid, wire, oneWay, sensor } = this.pathsAround(view.bounds);
    pen.fillStyle = `${COLOR.sky}44`;
    pen.fill(sensor);
    this.fillLit(pen, oneWay, COLOR.gold, `${COLOR.gold}30`);
    this.fillLit(pen, solid, COLOR.mint, this.fromAbove ? `${COLOR.mint}30` : COLOR.rock);
    pen.strokeStyle = COLOR.mint;
    pen.lineWidth = this.edge / 2;
    pen.stroke(wire);
  }

  /** The lit edge is what the same outline, lowered a little, leaves uncovered. */
  private fillLit(pen: CanvasRenderingContext2D, path: Path2D, light: string, body: string): void {
    const uncovered = new Path2D();
    uncovered.addPath(path, new DOMMatrix().translate(0, this.edge));
    pen.save();
    pen.clip(path);
    pen.fillStyle = light;
    pen.fill(path);
    for (const color of [COLOR.rock, body]) {
      pen.fillStyle = color;
      pen.fill(uncovered);
    }
    pen.restore();
  }

  private pathsAround({ min, max }: Bounds): Record<Look, Path2D> {
    if (this.traced && holds(this.traced.area, min) && holds(this.traced.area, max)) return this.traced.paths;
    const size = along(max, min, -1);
    const area = { min: along(min, size, -0.25), max: along(max, size, 0.25) };
    const paths = { solid: new Path2D(), wire: new Path2D(), oneWay: new Path2D(), sensor: new Path2D() };
    for (const piece of this.pieces.filter((piece) => meet(piece.bounds, area))) {
      const outline = new Path2D();
      trace(outline, piece.shape);
      paths[piece.look].addPath(outline, piece.place);
    }
    this.traced = { area, paths };
    return paths;
  }
}

function piecesOf(body: Body): Piece[] {
  const place = new DOMMatrix().translate(body.x, body.y).rotate((body.angle * 180) / Math.PI);
  const { shape } = body;
  if (shape.kind !== "tiles") return split(shape, place, body);
  return [...filledCells(shape)].flatMap((cell) => {
    // A whole cell that can be jumped through looks better as a plank.
    const drawn = cell.tile === "one-way" ? rect(0, 0, shape.size.x, shape.size.y / 2.5) : cell.shape;
    return split(drawn, place.translate(cell.column * shape.size.x, cell.row * shape.size.y), cell);
  });
}

function split(shape: Shape, place: DOMMatrix, role: { sensor: boolean; oneWay: Vec | null }): Piece[] {
  if (shape.kind === "compound") return shape.shapes.flatMap((part) => split(part, place, role));
  const thin = shape.kind === "segment" || shape.kind === "polyline";
  const look = thin ? "wire" : role.sensor ? "sensor" : role.oneWay ? "oneWay" : "solid";
  return [
    { shape, place, look, bounds: bounds({ shape, x: place.e, y: place.f, angle: Math.atan2(place.b, place.a) }) },
  ];
}

function meet(a: Bounds, b: Bounds): boolean {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

function holds(area: Bounds, point: Vec): boolean {
  return meet(area, { min: point, max: point });
}
