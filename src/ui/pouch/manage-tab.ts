import type { Snapshot } from "../../foundry/read/snapshot";
import { LIMITS } from "../../rules/model/fields";
import { pouchOf } from "../../rules/pouch/pouch";
import { deedsInPouch } from "../../rules/pouch/stock";
import { type Shards, TIERS } from "../../rules/model/shards";
import { type Field, nameOf } from "../controls/fields";
import { render } from "../controls/templates";
import { isAnyoneDrawing } from "../draw/follow-deals";
import { gemsOf, t } from "../words/text";

/** How many shards are in the game, which is at least as many as are in hands; and which deeds fewer would take away. */
export function drawManageTab({ table, settings }: Snapshot): string {
  // What is in hands, and which deeds are not, would give a draw away.
  const drawing = isAnyoneDrawing();
  const pouch = pouchOf(table);
  const stock = gemsOf(table.stock, TIERS).map((gem) => ({
    ...gem,
    min: drawing ? 0 : gem.count - pouch[gem.tier],
    max: Math.max(gem.count, LIMITS.shards / TIERS.length),
  }));
  const inPouch = drawing ? [] : deedsInPouch(table).reverse();
  const deeds = inPouch.map((name) => name || t("pouch.unnamed")).join(", ");
  return render("pouch/manage-tab", {
    stock: settings.shards ? stock : [],
    deedsLeave: inPouch.some(Boolean) ? t("data.deedsLeave", { deeds }) : undefined,
  });
}

/** The tiers whose number was typed in. */
export const stockChanges = (edited: Field[]): Partial<Shards> =>
  Object.fromEntries(edited.map((field) => [nameOf(field), Number(field.value)]));
