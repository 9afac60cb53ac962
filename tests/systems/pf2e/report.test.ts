// @vitest-environment happy-dom
import { afterEach, expect, test, vi } from "vitest";
import { drawReport } from "../../../src/systems/pf2e/damage";
import { parseHtml } from "../../../src/util/text";
import { gameFor } from "./fixtures";

afterEach(() => vi.unstubAllGlobals());

test.each([
  [0, { persistent: ["bleed"] }, true],
  [6, { shield: { id: "buckler", damage: 3 } }, true],
  [0, { persistent: [], shield: null }, false],
  [0, { persistent: ["bleed"], isReverted: true }, false],
  [12, { persistent: ["bleed"] }, false],
])("the report of 12 damage that now deals %i, with %j, says that the rest stays: %s", (taken, appliedDamage, says) => {
  vi.stubGlobal("game", gameFor());
  const html = parseHtml(
    '<section class="damage-taken"><span class="statements">Maren takes 12 damage.</span></section>',
  );
  drawReport({ flags: { "fate-shards": { stated: 12, taken }, pf2e: { appliedDamage } } } as never, html);
  expect(html.querySelector(".statements")?.textContent).toBe(`Maren takes ${taken} damage.`);
  expect(html.textContent.includes("persistent damage and any damage to a shield stay")).toBe(says);
});
