import { Game, type Kind } from "./game";

const COLORS: Record<Kind, string> = {
  wall: "#5eead4",
  brick: "#ffd166",
  paddle: "#ff8f70",
  ball: "#ffffff",
  drain: "#0000",
};

const canvas = document.querySelector("canvas")!;
const status = document.querySelector("p")!;
const pen = canvas.getContext("2d")!;
let game = new Game();
let paddleX = canvas.width / 2;

addEventListener("pointermove", (event) => {
  const { left, width } = canvas.getBoundingClientRect();
  paddleX = ((event.clientX - left) * canvas.width) / width;
});
addEventListener("pointerdown", () => {
  if (game.over) game = new Game();
  else game.serve();
});

/** The world gives its outlines as lines and arcs, which is all the art that this game has. */
function draw(): void {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.lineWidth = 3;
  pen.lineCap = "round";
  game.world.draw((stroke, { body }) => {
    pen.beginPath();
    if (stroke.kind === "line") {
      pen.moveTo(stroke.from.x, stroke.from.y);
      pen.lineTo(stroke.to.x, stroke.to.y);
    } else if (stroke.kind === "arc") {
      const { center, radius, start, sweep } = stroke;
      pen.arc(center.x, center.y, radius, start, start + sweep, sweep < 0);
    }
    pen.strokeStyle = COLORS[body.data];
    pen.stroke();
  });
  const prompt = game.over ? "Click to play again." : game.velocity ? "" : "Click to serve.";
  const text = `Bricks: ${game.bricks}. Balls: ${game.balls}. ${prompt}`;
  if (status.textContent !== text) status.textContent = text;
}

function frame(now: number, before: number): void {
  if (now > before) game.update(Math.min((now - before) / 1000, 0.05), paddleX);
  draw();
  requestAnimationFrame((next) => frame(next, now));
}
requestAnimationFrame((now) => frame(now, now));
