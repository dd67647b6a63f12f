/** The module that a crate builds to, one byte to a character. `tools/build.mjs` provides it. */
declare module "inline:*" {
  const bytes: string;
  export default bytes;
}
