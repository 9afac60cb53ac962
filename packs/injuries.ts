import { art, type PackDocument, packDocument, toId } from "./document.ts";
import type { PackText } from "./text.ts";

/** One roll table for each kind of damage: nine injuries from the mildest to the worst, each with its cure. */
export const injuries = (text: PackText): PackDocument[] =>
  Object.entries(text.injuries).map(([kind, table]) => {
    const id = toId(`injuries${kind}`);
    const img = art("hero-burned");
    const results = table.rows.map(([name, description], index) =>
      packDocument("tables.results", [id, toId(`injury${kind}${index + 1}`)], {
        name,
        description,
        type: "text",
        img,
        weight: 1,
        range: [index + 1, index + 1],
        drawn: false,
      }),
    );
    return packDocument("tables", [id], {
      name: table.name,
      description: `<p>${text.injuryHint}</p>`,
      img,
      formula: "1d9",
      replacement: true,
      displayRoll: true,
      results,
    });
  });
