import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "../../server/enfilade/web",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1200, // three.js, which loads only with the table
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000", ws: true } } },
});
