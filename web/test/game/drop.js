/** Drops a box on a floor, with either entry. It lands at 76. */
export function drop({ World, rect }) {
  const world = new World();
  world.add(rect(0, 100, 400, 16));
  return world.add(rect(0, 0, 12, 24), { x: 32, actor: true }).moveBy(3, 500).at.y;
}
