import module from "packed:snug2d_wasm";
import { compile } from "./compile.js";
import { imports, start, started } from "./wasm.js";

if (!started) start(new WebAssembly.Instance(compile(module), imports));
