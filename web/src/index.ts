// The entry `snug2d`: the module is inlined, and running by the time that the import is done.

import "./boundary/start-inline.js";

export * from "./api.js";
