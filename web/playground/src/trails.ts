import type { Moved, Vec, Walked, World } from "snug2d";
import { along } from "./maths";
import { COLOR, arrow, disc, line } from "./paint";
import type { View } from "./view";

const SECONDS_SHOWN = 1.5;
/** A slide makes a contact in every frame, and that many arrows would be a smear. */
const SECONDS_BETWEEN_ARROWS = 0.08;

/** What the "Paths and normals" switch shows: recent moves, their contacts, and every body's true outline. */
export class Trails {
  private marks: { time: number; path: Vec[]; contacts: { point: Vec; normal: Vec }[] }[] = [];
  private time = 0;
  private readonly lastArrow = new WeakMap<object, number>();

  advance(seconds: number): void {
    this.time += seconds;
    this.marks = this.marks.filter((mark) => mark.time > this.time - SECONDS_SHOWN);
  }

  add(mover: object, { path, contacts }: Moved<unknown> | Walked<unknown>): void {
    const due = contacts.length > 0 && this.time - (this.lastArrow.get(mover) ?? -1) > SECONDS_BETWEEN_ARROWS;
    if (due) this.lastArrow.set(mover, this.time);
    this.marks.push({ time: this.time, path, contacts: due ? contacts : [] });
  }

  draw(view: View, world: World): void {
    const { pen } = view;
    pen.beginPath();
    world.draw((stroke) => {
      if (stroke.kind === "line") {
        pen.moveTo(stroke.from.x, stroke.from.y);
        pen.lineTo(stroke.to.x, stroke.to.y);
      } else if (stroke.kind === "arc") {
        const { center, radius, start, sweep } = stroke;
        pen.moveTo(center.x + radius * Math.cos(start), center.y + radius * Math.sin(start));
        pen.arc(center.x, center.y, radius, start, start + sweep, sweep < 0);
      }
    }, view.bounds);
    pen.strokeStyle = `${COLOR.white}40`;
    pen.lineWidth = 1 / view.scale;
    pen.stroke();

    for (const { time, path, contacts } of this.marks) {
      pen.globalAlpha = 1 - (this.time - time) / SECONDS_SHOWN;
      line(view, path, COLOR.white);
      for (const { point, normal } of contacts) {
        arrow(view, point, along(point, normal, 26 / view.scale), COLOR.rose);
        disc(view, point, 2.5 / view.scale, COLOR.rose);
      }
    }
    pen.globalAlpha = 1;
  }
}
