import { readdirSync } from "node:fs";
import { defineConfig } from "vite";
import { iconSprite } from "./icon-sprite.ts";

export default defineConfig({
  base: "/static/",
  plugins: [iconSprite(["src", "templates"])],
  build: {
    manifest: "manifest.json",
    assetsInlineLimit: 0,
    rollupOptions: { input: readdirSync("src/pages").map((name) => `src/pages/${name}`) },
  },
});
