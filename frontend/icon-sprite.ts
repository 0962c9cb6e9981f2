import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const iconFile = (name: string) => `node_modules/lucide-static/icons/${name}.svg`;

/** Builds icons.svg from the Lucide icons whose names stand in quotes in these folders. */
export function iconSprite(folders: string[]): Plugin {
  return {
    name: "icon-sprite",
    generateBundle() {
      const text = folders
        .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
        .join();
      const names = new Set(text.match(/(?<=["'])[a-z][a-z0-9-]*(?=["'])/g));
      const symbols = [...names].filter((name) => existsSync(iconFile(name))).map(symbol);
      const source = `<svg xmlns="http://www.w3.org/2000/svg"><!-- Lucide, ISC licence -->${symbols.join("")}</svg>`;
      this.emitFile({ type: "asset", fileName: "icons.svg", source });
    },
  };
}

function symbol(name: string): string {
  const drawing = /<svg[^>]*>(.*)<\/svg>/s.exec(readFileSync(iconFile(name), "utf8"))?.[1];
  return `<symbol id="${name}" viewBox="0 0 24 24">${drawing}</symbol>`;
}
