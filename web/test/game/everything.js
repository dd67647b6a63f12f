import * as snug2d from "snug2d";
import { Collision, LineCollider } from "snug2d/classic";
import { drop } from "./drop.js";

export async function everything(levelUrl) {
  const { loadLevel } = await import("snug2d/levels");
  const level = await loadLevel(levelUrl);
  const world = new snug2d.World();
  level.addTo(world);
  const [{ x, y }] = level.find("spawn");
  return {
    landed: drop(snug2d),
    linesMeet: Collision.LineLine(new LineCollider(), new LineCollider()),
    underSpawn: world.ray(x, y - 1, 0, 100).body.data.id,
  };
}
