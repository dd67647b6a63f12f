import { type Body, type Bounds, type Vec, World, circle, rect } from "snug2d";
import type { Demo, Start } from "../demo";
import { setting } from "../dom";
import type { Input } from "../input";
import { TURN, along, clamp, distance, times } from "../maths";
import { COLOR, line, paint } from "../paint";
import { type Scene, entriesOf, stateOf } from "../scene";
import type { View } from "../view";

export const start: Start = (form) => new Swarm(Number(setting(form, "count")));

/** The room that each body has to itself, as the side of a square. */
const ELBOW_ROOM = 9;
const SIZE = 4.4;
const FLOW_SPEED = 70;
/** How hard touching bodies speed each other away. */
const REPULSION = 150;
const HUES = 12;
const SECONDS_PER_READING = 0.5;

class Swarm implements Demo {
  /** Each body's data is its index. */
  private readonly world = new World<number>();
  private readonly bodies: Body<number>[];
  private readonly pairs: [Body<number>, Body<number>][] = [];
  /** x and y for each body. */
  private readonly positions: Float64Array;
  private readonly velocities: Float64Array;
  private readonly touching: Uint8Array;
  private area: Bounds | null = null;
  private spoon: Vec | null = null;
  private time = 0;
  private sums = { frames: 0, since: performance.now(), collision: 0, drawing: 0 };
  private timings: Record<string, string> = {};

  constructor(private readonly count: number) {
    const square = rect(-SIZE / 2, -SIZE / 2, SIZE, SIZE);
    this.bodies = times(count, (index) => this.world.add(square, { actor: true, data: index }));
    this.positions = new Float64Array(2 * count);
    this.velocities = new Float64Array(2 * count);
    this.touching = new Uint8Array(count);
  }

  update(seconds: number, input: Input, view: View): void {
    this.area ??= this.scatter(view.width / view.height);
    this.time += seconds;
    this.drift(seconds, this.area.max);

    const began = performance.now();
    this.world.placeMany(this.bodies, this.positions);
    this.world.pairs({ out: this.pairs });
    this.sums.collision += performance.now() - began;

    this.touching.fill(0);
    for (const [a, b] of this.pairs) this.repel(a.data, b.data, REPULSION * seconds);
    this.spoon = input.pointer && input.held("pointer") ? view.toWorld(input.pointer) : null;
    if (this.spoon) this.stir(this.spoon);
  }

  draw(view: View, showPaths: boolean): void {
    if (!this.area) return;
    const began = performance.now();
    const { positions, touching, count } = this;
    view.look(this.area, view.fit(this.area));
    view.clear(COLOR.night);
    for (let hue = 0; hue < HUES; hue++) {
      for (const lit of [0, 1]) {
        view.pen.fillStyle = `hsl(${165 + (hue * 230) / HUES} 90% ${lit ? 78 : 58}%)`;
        for (let index = Math.floor((hue * count) / HUES); index < Math.floor(((hue + 1) * count) / HUES); index++) {
          if (touching[index] === lit)
            view.pen.fillRect(positions[2 * index] - SIZE / 2, positions[2 * index + 1] - SIZE / 2, SIZE, SIZE);
        }
      }
    }
    if (showPaths) {
      for (const {
        overlap: {
          points: [at],
          normal,
        },
      } of this.world.pairContacts())
        line(view, [at, along(at, normal, 2 * SIZE)], COLOR.white, 1);
    }
    if (this.spoon) paint(view, { shape: circle(this.spoon.x, this.spoon.y, this.spoonRadius) }, null, COLOR.white);
    this.takeReading(performance.now() - began);
  }

  readout(): Record<string, string> {
    return { Bodies: this.count.toLocaleString("en"), ...this.timings };
  }

  /** Seconds of this would run to hundreds of megabytes, so the report is of the last frame. */
  report(): Scene {
    return {
      bodies: this.bodies.flatMap((body) => entriesOf(stateOf(String(body.data), body))),
      steps: [{ pairs: true }],
    };
  }

  private get spoonRadius(): number {
    return Math.sqrt(this.count) * ELBOW_ROOM * 0.07;
  }

  /** Spreads the bodies over an area of the screen's shape, in stripes of colour. */
  private scatter(aspect: number): Bounds {
    const height = Math.sqrt(this.count / aspect) * ELBOW_ROOM;
    const width = height * aspect;
    for (let index = 0; index < this.count; index++) {
      this.positions.set([(index / this.count) * width, Math.random() * height], 2 * index);
    }
    return { min: { x: 0, y: 0 }, max: { x: width, y: height } };
  }

  /** Each body is drawn into eddies that never cross the area's edge. */
  private drift(seconds: number, { x: width, y: height }: Vec): void {
    const { positions, velocities } = this;
    const eddy = Math.min(width, height) / (1.5 + Math.sin(this.time / 4) * 0.6);
    const [across, down] = [width, height].map((length) => ((TURN / 2) * Math.round(length / eddy)) / length);
    const pull = 1 - Math.exp(-3 * seconds);
    for (let at = 0; at < positions.length; at += 2) {
      const [u, v] = [positions[at] * across, positions[at + 1] * down];
      velocities[at] += (FLOW_SPEED * Math.sin(u) * Math.cos(v) - velocities[at]) * pull;
      velocities[at + 1] += (-FLOW_SPEED * (across / down) * Math.cos(u) * Math.sin(v) - velocities[at + 1]) * pull;
      positions[at] = clamp(positions[at] + velocities[at] * seconds, SIZE, width - SIZE);
      positions[at + 1] = clamp(positions[at + 1] + velocities[at + 1] * seconds, SIZE, height - SIZE);
    }
  }

  /** Knocks two squares apart, along the axis on which they overlap least. */
  private repel(a: number, b: number, speed: number): void {
    const { positions, velocities } = this;
    const gap = (axis: number) => positions[2 * a + axis] - positions[2 * b + axis];
    const axis = Math.abs(gap(0)) > Math.abs(gap(1)) ? 0 : 1;
    const kick = gap(axis) < 0 ? -speed : speed;
    velocities[2 * a + axis] += kick;
    velocities[2 * b + axis] -= kick;
    this.touching[a] = this.touching[b] = 1;
  }

  private stir(spoon: Vec): void {
    for (const body of this.world.query(circle(spoon.x, spoon.y, this.spoonRadius))) {
      const push = 260 / (distance(body, spoon) + 1);
      this.velocities.set([(body.x - spoon.x) * push, (body.y - spoon.y) * push], 2 * body.data);
    }
  }

  /** Browsers round their clocks, so the figures are means over many frames. */
  private takeReading(drawing: number): void {
    const { sums } = this;
    const now = performance.now();
    sums.frames++;
    sums.drawing += drawing;
    if (now - sums.since < SECONDS_PER_READING * 1000) return;
    const mean = (total: number) => `${(total / sums.frames).toFixed(1)} ms`;
    this.timings = {
      Pairs: this.pairs.length.toLocaleString("en"),
      Collision: mean(sums.collision),
      Drawing: mean(sums.drawing),
      Frame: mean(now - sums.since),
    };
    this.sums = { frames: 0, since: now, collision: 0, drawing: 0 };
  }
}
