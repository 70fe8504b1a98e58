// The pages' files. There is no build step: their TypeScript is served with its types blanked out.
import { stripTypeScriptTypes } from "node:module";
import { extname } from "node:path";
import { THEME } from "../render/html_style.ts";
import type { Route, Routes } from "./server.ts";

const SOURCE = new URL("../", import.meta.url);

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".ts": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** What both pages load, as paths under `src/`. */
const SHARED = [
  "render/html_colours.ts",
  "render/wording.ts",
  ...["base.css", "icon.svg", "dom.ts", "request.ts", "marks.ts"].map(inBrowserFolder("server")),
];

/** `page` at `/`, and what it loads under `/assets/`. Both are in `src/{folder}/browser/`. */
export function pageRoutes(folder: string, page: string, assets: string[]): Routes {
  const paths = [...SHARED, ...assets.map(inBrowserFolder(folder))];
  return {
    "/": fileRoute(inBrowserFolder(folder)(page)),
    "/assets/theme.css": textRoute(".css", () => Promise.resolve(THEME)),
    ...Object.fromEntries(paths.map((path) => [`/assets/${path}`, fileRoute(path)])),
  };
}

function inBrowserFolder(folder: string): (name: string) => string {
  return (name) => `${folder}/browser/${name}`;
}

function fileRoute(path: string): Route {
  return textRoute(extname(path), async () => {
    const text = await (await fetch(new URL(path, SOURCE))).text();
    return path.endsWith(".ts") ? stripTypeScriptTypes(text) : text;
  });
}

function textRoute(extension: string, load: () => Promise<string>): Route {
  let text: string | undefined;
  const headers = { "content-type": CONTENT_TYPES[extension] };
  return { open: true, respond: async () => new Response(text ??= await load(), { headers }) };
}
