import { readdirSync, readFileSync, statSync } from "node:fs";
import type { RequestListener } from "node:http";
import { extname, join } from "node:path";
import { escapeHTML } from "../shared/objects";
import { type Manifest, PREFIX } from "../shared/protocol";
import { drawIcon, FONT_AWESOME_DIR } from "./icons";
import type { ModulePackage } from "./modules";
import { type SystemPackage, TABLE_DIR } from "./systems";

const PUBLIC_DIR = join(TABLE_DIR, "public");

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wav": "audio/wav",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** Matches each segment against the folder's listing: case-sensitive on any file system, and never outside `root`. */
function readExact(root: string, path: string): Buffer | undefined {
  let file = root;
  for (const segment of path.split("/").filter(Boolean)) {
    if (!statSync(file, { throwIfNoEntry: false })?.isDirectory()) return undefined;
    if (!readdirSync(file).includes(segment)) return undefined;
    file = join(file, segment);
  }
  return statSync(file).isFile() ? readFileSync(file) : undefined;
}

function imports(base: string, { styles = [] }: Manifest, layer: string): string[] {
  return styles.map((style) => {
    const entry = typeof style === "string" ? { src: style } : style;
    const into = entry.layer === null ? "" : ` layer(${entry.layer ?? layer})`;
    return `@import url("${base}/${escapeHTML(entry.src)}")${into};`;
  });
}

export function serve(client: string, system: SystemPackage, modules: ModulePackage[]): RequestListener {
  const systemBase = `systems/${system.manifest.id}`;
  const mounts: [string, string][] = [
    ["fonts/fontawesome/", FONT_AWESOME_DIR],
    [`${systemBase}/`, system.dir],
    ...modules.map(({ manifest, dir }): [string, string] => [`modules/${manifest.id}/`, dir]),
    ["", PUBLIC_DIR],
  ];
  const styles = [
    ...imports(systemBase, system.manifest, "system"),
    ...modules.flatMap(({ manifest }) => imports(`modules/${manifest.id}`, manifest, "modules")),
  ];
  const generated = new Map<string, string>([
    ["client.js", client],
    ["packages.css", styles.join("\n")],
  ]);
  for (const [id, sources] of modules.flatMap(({ packs }) => [...packs])) {
    generated.set(`packs/${id}.json`, JSON.stringify(sources));
  }

  function read(path: string): string | Buffer | undefined {
    const [base, dir] = mounts.find(([prefix]) => path.startsWith(prefix)) ?? ["", PUBLIC_DIR];
    return generated.get(path) ?? drawIcon(path) ?? readExact(dir, path.slice(base.length));
  }

  return (request, response) => {
    try {
      const url = new URL(request.url ?? "/", "http://localhost");
      if (url.pathname === "/") {
        response.writeHead(302, { location: PREFIX + url.search }).end();
        return;
      }
      const page = url.searchParams.has("user") ? "game.html" : "index.html";
      const path = decodeURIComponent(url.pathname.slice(PREFIX.length)) || page;
      const body = url.pathname.startsWith(PREFIX) ? read(path) : undefined;
      if (body === undefined) response.writeHead(404).end("Not found");
      else response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain; charset=utf-8" }).end(body);
    } catch {
      response.writeHead(400).end("Bad request");
    }
  };
}
