/** Stand-ins for core's artwork, drawn from Font Awesome Free. */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export const FONT_AWESOME_DIR = dirname(
  createRequire(import.meta.url).resolve("@fortawesome/fontawesome-free/package.json"),
);

/** Only these `icons/svg/` files exist, so that a made-up path is a 404. */
const CORE_ICONS: Record<string, string> = {
  aura: "sun",
  blind: "eye-slash",
  blood: "droplet",
  book: "book",
  combat: "khanda",
  "d20-black": "dice-d20",
  "d20-grey": "dice-d20",
  d20: "dice-d20",
  daze: "face-dizzy",
  "dice-target": "dice",
  falling: "person-falling",
  heal: "heart",
  "item-bag": "sack-xmark",
  "mystery-man": "user",
  paralysis: "bolt",
  poison: "flask",
  shield: "shield",
  skull: "skull",
  sleep: "bed",
  sword: "khanda",
  terror: "ghost",
  unconscious: "bed-pulse",
};

export function drawIcon(path: string): string | undefined {
  const [, portrait, color = "4b4a55"] = /^icons\/portraits\/([a-z-]+)-([0-9a-f]{6})\.svg$/.exec(path) ?? [];
  const name = portrait ?? CORE_ICONS[/^icons\/svg\/([\w-]+)\.svg$/.exec(path)?.[1] ?? ""];
  const file = join(FONT_AWESOME_DIR, `svgs/solid/${name ?? ""}.svg`);
  if (!existsSync(file)) return undefined;
  const glyph = readFileSync(file, "utf8").replace("<svg", '<svg x="22" y="22" width="56" height="56" fill="#f7f3e8"');
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><circle cx="50" cy="50" r="50" fill="#${color}"/>${glyph}</svg>`;
}
