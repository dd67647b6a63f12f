import { defineConfig } from "vite";

export default defineConfig({
  // Relative links let the built files be served from any folder.
  base: "./",
  // The sample level is outside the package's folder.
  server: { fs: { allow: ["..", "../../examples/levels"] } },
  // The level reader's WebAssembly is inlined, and fetched only by the tab that needs it.
  build: { chunkSizeWarningLimit: 2000 },
});
