/** @internal Compiles an inlined module without waiting. */
export function compile(text: string): WebAssembly.Module {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new WebAssembly.Module(bytes);
}
