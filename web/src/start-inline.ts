import module from "packed:main";
import { compile } from "./compile.js";
import { imports, start, started } from "./wasm.js";

if (!started) start(new WebAssembly.Instance(compile(module), imports));
