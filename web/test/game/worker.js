import * as snug2d from "./node_modules/snug2d/dist/index.js";
import { drop } from "./drop.js";

onmessage = ({ data: shape }) => postMessage([drop(snug2d), snug2d.bounds(shape).max.x]);
