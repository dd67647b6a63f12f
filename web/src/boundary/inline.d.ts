// The modules that the crates build to. `tools/build.mjs` provides them.

/** One byte to a character. */
declare module "inline:*" {
  const bytes: string;
  export default bytes;
}

/** A `.lzma` file, and the size of what it holds. */
declare module "packed:*" {
  const module: { size: number; base64: string };
  export default module;
}
