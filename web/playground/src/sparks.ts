import type { Vec } from "snug2d";
import { TURN, along, polar } from "./maths";
import { disc } from "./paint";
import type { View } from "./view";

const LIFETIME = 0.45;

/** Dust and glitter. It is only for show, and collides with nothing. */
export class Sparks {
  private sparks: { at: Vec; velocity: Vec; life: number; radius: number; color: string }[] = [];

  burst(at: Vec, color: string, count: number, speed: number): void {
    for (let made = 0; made < count; made++) {
      const velocity = polar(Math.random() * TURN, speed * (0.3 + Math.random()));
      this.sparks.push({ at, velocity, life: LIFETIME * (0.5 + Math.random() / 2), radius: 1 + speed / 50, color });
    }
  }

  advance(seconds: number): void {
    for (const spark of this.sparks) {
      spark.at = along(spark.at, spark.velocity, (seconds * spark.life) / LIFETIME);
      spark.life -= seconds;
    }
    this.sparks = this.sparks.filter((spark) => spark.life > 0);
  }

  draw(view: View): void {
    for (const { at, radius, life, color } of this.sparks) disc(view, at, (radius * life) / LIFETIME, color);
  }
}
