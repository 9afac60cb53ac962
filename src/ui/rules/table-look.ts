import { type Tier, TIERS } from "../../rules/model/shards";
import type { RuleSet } from "../../rules/model/rule-set";

/** The outline of each tier's gem, so that tiers of any colours can still be told apart by shape. */
const OUTLINES: Record<Tier, string> = {
  minor: "35 6 54 53 10 57",
  moderate: "32 3 56 32 32 61 8 32",
  major: "32 3 57 17.5 57 46.5 32 61 7 46.5 7 17.5",
  miraculous: "32 3 40 23 61 24 45 38 50 59 32 47 14 59 19 38 3 24 24 23",
};

/** A tier's gem in another colour, as an image's address. */
function gemIn(tier: Tier, color: string): string {
  const points = `points="${OUTLINES[tier]}" stroke-linejoin="round"`;
  const body = `<polygon ${points} fill="${color}" stroke="#1c1626" stroke-width="4"/>`;
  const facet = `<polygon ${points} fill="#fff" fill-opacity=".25" stroke="#0005" stroke-width="3" transform="translate(16 18) scale(.5)"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">${body}${facet}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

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
    style.setProperty(`--fate-shards-${tier}`, color);
    style.setProperty(`--fate-shards-${tier}-image`, image ? `url(${JSON.stringify(image)})` : "initial");
  }
}
