import type { Vec } from "snug2d";
import { times } from "../maths";
import { disc } from "../paint";
import type { View } from "../view";

const HORIZON = 390;
const STARS: Vec[] = times(90, (index) => ({ x: (index * index * 37.7) % 896, y: 250 - ((index * 173.3) % 480) }));
const RIDGES = [
  { color: "#57407e", height: 112, drift: 0.6, phase: 1 },
  { color: "#403570", height: 74, drift: 0.4, phase: 4 },
];

/** Dusk behind the platformer: stars, a moon and two ridges that drift with the camera. */
export function drawSky(view: View, time: number): void {
  const { pen } = view;
  const { min, max } = view.bounds;
  const dusk = pen.createLinearGradient(0, -40, 0, HORIZON - 60);
  dusk.addColorStop(0, "#121634");
  dusk.addColorStop(0.55, "#2f2a63");
  dusk.addColorStop(1, "#8a4f86");
  view.clear(dusk);

  for (const [index, star] of STARS.entries()) {
    pen.globalAlpha = 0.35 + 0.25 * Math.sin(time * 1.5 + index);
    disc(view, star, 0.5 + (index % 3) * 0.2, "#ffffff");
  }
  pen.globalAlpha = 1;
  const moon = { x: min.x + (max.x - min.x) * 0.8, y: 62 };
  for (const [radius, color] of [
    [44, "#ffe9c406"],
    [32, "#ffe9c40c"],
    [21, "#ffe9c4"],
  ] as const)
    disc(view, moon, radius, color);

  for (const { color, height, drift, phase } of RIDGES) {
    pen.beginPath();
    pen.moveTo(min.x, max.y);
    for (let x = min.x; x < max.x + 8; x += 8) {
      const far = x - min.x * drift;
      pen.lineTo(x, HORIZON - height + 22 * Math.sin(far / 83 + phase) + 9 * Math.sin(far / 31 + phase * 2));
    }
    pen.lineTo(max.x + 8, max.y);
    pen.fillStyle = color;
    pen.fill();
  }
}
