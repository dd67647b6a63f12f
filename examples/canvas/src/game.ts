import { type Body, type Vec, World, capsule, circle, polyline, rect } from "snug2d";

export type Kind = "wall" | "brick" | "paddle" | "ball" | "drain";

const BALL_SPEED = 420;
const BALL_RADIUS = 7;

/** Bricks under a dome, a paddle and a ball. Each body's data says which it is. */
export class Game {
  readonly world = new World<Kind>();
  bricks = 0;
  balls = 3;
  /** Null while the ball waits to be served. */
  velocity: Vec | null = null;
  private readonly paddle = this.world.add(capsule(-36, 0, 36, 0, 8), { x: 240, y: 560, data: "paddle" });
  private readonly ball = this.world.add(circle(0, 0, BALL_RADIUS), { actor: true, data: "ball" });

  constructor() {
    const dome = Array.from({ length: 25 }, (_, index) => onArc((Math.PI * index) / 24, 236));
    this.world.add(polyline([{ x: 4, y: 700 }, ...dome, { x: 476, y: 700 }]), { data: "wall" });
    this.world.add(rect(0, 620, 480, 80), { sensor: true, data: "drain" });
    for (const [radius, count] of [
      [90, 6],
      [120, 8],
      [150, 10],
      [180, 12],
    ]) {
      for (let index = 0; index < count; index++) {
        const angle = (Math.PI * (index + 0.5)) / count;
        this.world.add(rect(-8, -19, 16, 38), { ...onArc(angle, radius), angle, data: "brick" });
        this.bricks++;
      }
    }
  }

  get over(): boolean {
    return this.bricks === 0 || this.balls === 0;
  }

  serve(): void {
    this.velocity ??= { x: 0.28 * BALL_SPEED, y: -0.96 * BALL_SPEED };
  }

  update(seconds: number, paddleX: number): void {
    // A push shoves the ball aside, however fast the paddle comes. The margin leaves the ball room by the wall.
    this.paddle.push(Math.min(Math.max(paddleX, 64), 416) - this.paddle.x, 0);
    if (!this.velocity || this.over) return this.ball.place(this.paddle.x, this.paddle.y - 16 - BALL_RADIUS);

    const moved = this.ball.moveBy(this.velocity.x * seconds, this.velocity.y * seconds, { response: "bounce" });
    this.velocity = { x: moved.velocity.x / seconds, y: moved.velocity.y / seconds };
    for (const { body } of moved.contacts) this.hit(body);
    if (moved.crossed.some(({ body }) => body.data === "drain")) {
      this.velocity = null;
      this.balls--;
    }
  }

  private hit(body: Body<Kind>): void {
    // One move can meet two faces of the same brick.
    if (body.exists && body.data === "brick") {
      this.world.remove(body);
      this.bricks--;
    } else if (body === this.paddle && this.ball.y < body.y) {
      const aim = (this.ball.x - body.x) / 48;
      this.velocity = { x: Math.sin(aim) * BALL_SPEED, y: -Math.cos(aim) * BALL_SPEED };
    }
  }
}

function onArc(angle: number, radius: number): Vec {
  return { x: 240 - Math.cos(angle) * radius, y: 240 - Math.sin(angle) * radius };
}
