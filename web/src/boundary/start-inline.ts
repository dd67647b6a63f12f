import module from "packed:main";
import { imports } from "./callback.js";
import { compile } from "./compile.js";
import { start, started } from "./instance.js";

if (!started) start(new WebAssembly.Instance(compile(module), imports));
