import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const icon = (side: number) => ({ src: `icon-${side}.png`, sizes: `${side}x${side}`, type: "image/png" });

export default defineConfig({
  // Relative addresses let the built folder work under any path.
  base: "./",
  build: { target: ["chrome123", "firefox121", "safari17.5"], assetsInlineLimit: 0 },
  worker: { format: "es" },
  plugins: [
    VitePWA({
      strategies: "injectManifest",
      srcDir: "src/workers",
      filename: "offline.ts",
      injectRegister: "script-defer",
      includeManifestIcons: false,
      injectManifest: { globPatterns: ["**/*.{html,js,css,svg,png,wasm}"], maximumFileSizeToCacheInBytes: 16 << 20 },
      manifest: {
        name: "sumoku",
        short_name: "sumoku",
        description: "Play Killer Sudoku from a photo, with hints that explain.",
        background_color: "#f4f5f9",
        theme_color: "#f4f5f9",
        icons: [icon(192), icon(512), { ...icon(512), purpose: "maskable" }],
      },
    }),
  ],
});
