import { type Shape, type Vec, capsule, circle, compound, pair, point, polygon, polyline, rect, segment } from "snug2d";
import type { Demo, Start } from "../demo";
import { offer, setting } from "../dom";
import type { Input } from "../input";
import { TURN, along, clamp, distance, polar, times } from "../maths";
import { COLOR, arrow, disc, graphPaper, label, line, paint } from "../paint";
import { type Scene, entriesOf } from "../scene";
import type { View } from "../view";

const SHAPES: Record<string, Shape> = {
  capsule: capsule(-42, 0, 42, 0, 28),
  circle: circle(0, 0, 52),
  rectangle: rect(-60, -38, 120, 76),
  pentagon: polygon(times(5, (index) => polar((index * TURN) / 5, 62))),
  star: polygon(times(10, (index) => polar((index * TURN) / 10, index % 2 ? 42 : 88))),
  line: segment(-90, 0, 90, 0),
  polyline: polyline([
    [-84, 30],
    [-42, -34],
    [0, 30],
    [42, -34],
    [84, 30],
  ]),
  compound: compound([circle(-52, 0, 28), rect(-52, -9, 104, 18), circle(52, 0, 28)]),
  point: point(0, 0),
};
const AREA = { min: { x: -190, y: -175 }, max: { x: 190, y: 155 } };
const HANDLE_DISTANCE = 108;
const GRAB_PIXELS = 22;

export const start: Start = (form) => {
  const choose = (name: string, fallback: string) =>
    SHAPES[offer(form, name, Object.keys(SHAPES), setting(form, name) || fallback)];
  return new Bench(
    { name: "A", color: COLOR.coral, shape: choose("a", "capsule"), x: -52, y: -36, angle: -2.2 },
    { name: "B", color: COLOR.mint, shape: choose("b", "star"), x: 36, y: 14, angle: 0.05 },
  );
};

interface Piece extends Vec {
  shape: Shape;
  angle: number;
  name: string;
  color: string;
}

interface Handle {
  at: Vec;
  drag: (to: Vec) => void;
}

class Bench implements Demo {
  private dragging: Handle["drag"] | null = null;

  constructor(
    private readonly a: Piece,
    private readonly b: Piece,
  ) {}

  update(seconds: number, input: Input, view: View): void {
    const { min, max } = view.bounds;
    const inView = ({ x, y }: Vec) => ({ x: clamp(x, min.x, max.x), y: clamp(y, min.y, max.y) });
    const pointer = input.pointer && view.toWorld(input.pointer);
    const grabbable = pointer && this.grab(pointer, GRAB_PIXELS / view.scale);
    if (input.pressed("pointer")) this.dragging = grabbable;
    if (!input.held("pointer")) this.dragging = null;
    if (pointer) this.dragging?.(inView(pointer));

    const { direction } = input;
    if (direction.x || direction.y) Object.assign(this.a, inView(along(this.a, direction, 90 * seconds)));
    if (input.held("action")) this.a.angle += 1.5 * seconds;
  }

  draw(view: View, showPaths: boolean): void {
    const { a, b } = this;
    view.look(AREA, view.fit(AREA));
    graphPaper(view, 20);
    for (const piece of [b, a]) {
      paint(view, piece, `${piece.color}2e`, piece.color, piece.shape.kind === "point" ? 9 : 2.5);
      label(view, piece.name, along(piece, { x: 10, y: 10 }), piece.color, 16);
      for (const { at } of handlesOf(piece)) {
        line(view, [piece, at], `${piece.color}40`, 1);
        disc(view, at, 8 / view.scale, piece.color);
        disc(view, at, 5 / view.scale, COLOR.night);
      }
    }

    const mark = (at: Vec) => disc(view, at, 5 / view.scale, COLOR.gold);
    const contact = pair.contact(a, b);
    const gap = pair.distance(a, b);
    view.pen.setLineDash([5 / view.scale, 6 / view.scale]);
    if (contact) paint(view, { ...a, ...along(a, contact.normal, contact.depth) }, null, `${COLOR.white}aa`, 1.5);
    else if (gap) line(view, [gap.onA, gap.onB], COLOR.white);
    view.pen.setLineDash([]);

    if (contact) {
      const wayOut = along(a, contact.normal, contact.depth);
      arrow(view, a, wayOut, COLOR.white, 2);
      for (const at of contact.points) arrow(view, at, along(at, contact.normal, 28), COLOR.gold, 2.5);
      contact.points.forEach(mark);
    } else if (gap) {
      arrow(view, gap.onB, along(gap.onB, gap.normal, 28), COLOR.gold, 2.5);
      [gap.onA, gap.onB].forEach(mark);
    }
    const crossing = this.crossing();
    if (crossing) disc(view, crossing, 5 / view.scale, COLOR.rose);
    if (showPaths) this.drawCast(view);
  }

  readout(): Record<string, string> {
    const { a, b } = this;
    const vector = ({ x, y }: Vec) => `${x.toFixed(3)}, ${y.toFixed(3)}`.replaceAll("-0.000", "0.000");
    const [contact, gap, crossing] = [pair.contact(a, b), pair.distance(a, b), this.crossing()];
    return {
      State: pair.overlaps(a, b) ? "overlapping" : contact ? "touching" : "apart",
      ...(contact && {
        Depth: contact.depth.toFixed(3),
        Normal: vector(contact.normal),
        Contact: vector(contact.points[0]),
      }),
      ...(!contact && gap && { Distance: gap.distance.toFixed(3), Normal: vector(gap.normal) }),
      ...(crossing && { Crossing: vector(crossing) }),
    };
  }

  report(): Scene {
    const { a, b } = this;
    return {
      bodies: [a, b].flatMap((piece) => entriesOf({ ...piece, id: piece.name })),
      steps: [{ test: ["A", "B"] }, { cast: "A", by: [b.x - a.x, b.y - a.y] }],
    };
  }

  /** Where A would stop on its way to B. */
  private drawCast(view: View): void {
    const { a, b } = this;
    const by = along(b, a, -1);
    const impact = pair.cast(a, by, b);
    if (!impact || impact.inside) return;
    const stop = along(a, by, impact.time);
    paint(view, { ...a, ...stop }, null, COLOR.violet, 1.5);
    arrow(view, a, stop, COLOR.violet);
    arrow(view, impact.point, along(impact.point, impact.normal, 28), COLOR.rose, 2);
  }

  private crossing(): Vec | null {
    const [a, b] = [endsOf(this.a), endsOf(this.b)];
    const crossing = a && b && pair.crossing(a, b);
    return crossing && (crossing.kind === "point" ? crossing.at : crossing.from);
  }

  /** What pressing here would drag: a handle, or else the nearer shape. */
  private grab(at: Vec, reach: number): Handle["drag"] | null {
    const pieces = [this.a, this.b];
    const handle = pieces.flatMap(handlesOf).find((handle) => distance(handle.at, at) < reach);
    if (handle) return handle.drag;
    const gap = (piece: Piece) => pair.distance(piece, point(at.x, at.y))?.distance ?? Infinity;
    const piece = gap(this.a) <= gap(this.b) ? this.a : this.b;
    const offset = along(piece, at, -1);
    return gap(piece) < reach ? (to) => Object.assign(piece, along(to, offset)) : null;
  }
}

function endsOf(piece: Piece): { from: Vec; to: Vec } | null {
  if (piece.shape.kind !== "segment") return null;
  const half = polar(piece.angle, piece.shape.to.x);
  return { from: along(piece, half, -1), to: along(piece, half) };
}

/** A line has a handle at each end. Other shapes have one that turns them, if that shows. */
function handlesOf(piece: Piece): Handle[] {
  const heading = (from: Vec, to: Vec) => Math.atan2(to.y - from.y, to.x - from.x);
  const stretch = (from: Vec, to: Vec) => {
    const half = distance(from, to) / 2;
    Object.assign(piece, along(from, along(to, from, -1), 0.5), {
      shape: segment(-half, 0, half, 0),
      angle: heading(from, to),
    });
  };
  const ends = endsOf(piece);
  if (ends) {
    return [
      { at: ends.from, drag: (to) => stretch(to, ends.to) },
      { at: ends.to, drag: (to) => stretch(ends.from, to) },
    ];
  }
  if (piece.shape.kind === "circle" || piece.shape.kind === "point") return [];
  return [{ at: along(piece, polar(piece.angle, HANDLE_DISTANCE)), drag: (to) => (piece.angle = heading(piece, to)) }];
}
