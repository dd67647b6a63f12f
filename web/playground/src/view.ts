import type { Bounds, Vec } from "snug2d";
import { clamp } from "./maths";

/** The canvas, and the camera that maps the world onto it. */
export class View {
  readonly pen: CanvasRenderingContext2D;
  /** In CSS pixels. */
  width = 1;
  height = 1;
  /** CSS pixels to a world unit. */
  scale = 1;
  private corner: Vec = { x: 0, y: 0 };

  constructor(private readonly canvas: HTMLCanvasElement) {
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.pen = pen;
  }

  /** The part of the world that shows. */
  get bounds(): Bounds {
    return { min: this.corner, max: this.toWorld({ x: this.width, y: this.height }) };
  }

  /** Matches the canvas's pixels to its size on the page. */
  resize(): void {
    this.width = Math.max(this.canvas.clientWidth, 1);
    this.height = Math.max(this.canvas.clientHeight, 1);
    // Past two, more pixels cost a phone much and show little.
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(this.width * density), Math.round(this.height * density)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
  }

  /** The scale at which all of `area` just shows. */
  fit({ min, max }: Bounds): number {
    return Math.min(this.width / (max.x - min.x), this.height / (max.y - min.y));
  }

  /** Looks at `focus`, as nearly as staying within `area` allows. An area smaller than the view is centred. */
  look(area: Bounds, scale: number, focus: Vec = area.min): void {
    const edge = (axis: "x" | "y", pixels: number) => {
      const [least, most] = [area.min[axis], area.max[axis] - pixels / scale];
      return most < least ? (least + most) / 2 : clamp(focus[axis] - pixels / scale / 2, least, most);
    };
    this.scale = scale;
    this.corner = { x: edge("x", this.width), y: edge("y", this.height) };
    const zoom = (scale * this.canvas.width) / this.width;
    this.pen.setTransform(zoom, 0, 0, zoom, -this.corner.x * zoom, -this.corner.y * zoom);
    this.pen.lineCap = this.pen.lineJoin = "round";
  }

  toWorld(pixel: Vec): Vec {
    return { x: this.corner.x + pixel.x / this.scale, y: this.corner.y + pixel.y / this.scale };
  }

  clear(fill: string | CanvasGradient): void {
    const { min, max } = this.bounds;
    this.pen.fillStyle = fill;
    this.pen.fillRect(min.x - 1, min.y - 1, max.x - min.x + 2, max.y - min.y + 2);
  }
}
