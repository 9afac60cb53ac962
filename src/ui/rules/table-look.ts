import { type Tier, TIERS } from "../../rules/model/shards";
import type { RuleSet } from "../../rules/model/rule-set";

/** The corners of each tier's gem, so that tiers of any colours can still be told apart by shape. */
const OUTLINES: Record<Tier, string> = {
  minor: "35,7 53,52 11,56",
  moderate: "32,5 55,32 32,59 9,32",
  major: "32,5 56,18 56,46 32,59 8,46 8,18",
  miraculous: "32,5 40,23 59,25 45,38 49,57 32,47 15,57 19,38 5,25 24,23",
};

/** Cuts a gem from its centre to each corner. The facets take the light in turn. */
function facetsOf(outline: string): string {
  const corners = outline.split(" ");
  const shades = ["#0002", "#0005", "#fff1", "#fff5"];
  const facet = (corner: string, i: number): string =>
    `<polygon points="32,35 ${corner} ${corners[i + 1] ?? corners[0] ?? ""}" fill="${shades.at((i - corners.length) % shades.length) ?? ""}"/>`;
  return corners.map(facet).join("");
}

/** A tier's gem in another colour, as an image's address. It has a dark edge and a pale one, and so shows on any ground. */
function gemIn(tier: Tier, color: string): string {
  const points = `points="${OUTLINES[tier]}" stroke-linejoin="round"`;
  const body = `<polygon ${points} fill="#1c1626" stroke="#1c1626" stroke-width="8"/><polygon ${points} fill="${color}"/>`;
  const rim = `<polygon ${points} fill="none" stroke="#fffc" stroke-width="2.5"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">${body}${facetsOf(OUTLINES[tier])}${rim}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** The colour of a tier's edges and tints. Black or white would be lost on one of the themes. */
const accentOf = (color: string): string => color && `oklch(from ${color} clamp(0.52, l, 0.78) c h)`;

/** Where a picture is. A stylesheet would look for a relative path beside itself, so the address is made whole. */
export function addressOf(picture: string): string {
  return URL.canParse(picture, document.baseURI) ? new URL(picture, document.baseURI).href : "";
}

/** Sets the variables by which the stylesheet colours and pictures each tier, for everything inside an element. */
export function useTableLook(tiers: RuleSet["tiers"], { style }: HTMLElement = document.documentElement): void {
  for (const tier of TIERS) {
    const { color, picture } = tiers[tier];
    const image = picture ? addressOf(picture) : color && gemIn(tier, color);
    // With no colour, or the image `initial`, the module's own shows again.
    style.setProperty(`--fate-shards-${tier}`, accentOf(color));
    style.setProperty(`--fate-shards-${tier}-image`, image ? `url(${JSON.stringify(image)})` : "initial");
  }
}
