/** Every surface, in a made-up language that has no Latin letter and is 40% longer than English. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { MADE_UP, madeUp, withMadeUpLanguage } from "../../made-up-language";
import { defaultModule } from "../../practice-table/server/index";
import { expect, type Seat, test } from "../harness";
import { api, cardFor, must, setHands, startCombat } from "../module";
import * as play from "./support";
import { button, click, pouch } from "./support";
import { editor, lossNotice, pickFile, preview, wipeFlags } from "./pouch/support";

/** What the module shows, but does not write: the names in the practice world. */
const NAMES = /Gamemaster|Player|Maren|Tobrin|Isolde|Quill|Foe|Fortitude|Reflex|Will|Stunned|Attack|Damage/g;
/** The module's own elements, and those of Foundry's that hold only its words. */
const SURFACES =
  ".fate-shards, .fate-shards-window .window-title, #fate-shards-start :is(.window-title, p), .notification";

/** Each piece of text on a page's surfaces, and whether anything hides part of it sideways or beyond a scrollbar's reach. */
const textsOn = (seat: Seat, selector: string) =>
  seat.locator(selector).evaluateAll((roots) => {
    function isCut(text: Text) {
      const range = document.createRange();
      range.selectNode(text);
      const words = range.getBoundingClientRect();
      const sticksOut = (box: DOMRect) => words.left < box.left - 1 || words.right > box.right + 1;
      let scrolls = false;
      for (let node = text.parentElement; node && node !== document.body; node = node.parentElement) {
        const { overflowX, overflowY, position } = getComputedStyle(node);
        const box = node.getBoundingClientRect();
        if (node.matches(".fate-shards-spoken, .fate-shards-live")) return false;
        if ((overflowX !== "visible" || node.matches("button, td, th")) && sticksOut(box)) return true;
        if (!scrolls && ["hidden", "clip"].includes(overflowY) && words.bottom > box.bottom + 2) return true;
        scrolls ||= overflowY === "auto" || overflowY === "scroll";
        if (position === "fixed") break;
      }
      return sticksOut(new DOMRect(0, 0, innerWidth, innerHeight));
    }
    /** A field shows only as much of its placeholder or its choice as fits. */
    function isTooNarrow(field: HTMLElement, text: string) {
      const pen = Object.assign(document.createElement("canvas").getContext("2d"), {
        font: getComputedStyle(field).font,
      });
      return pen.measureText(text).width > field.clientWidth - (field.localName === "select" ? 24 : 8);
    }
    return roots.flatMap((root) =>
      [root, ...root.querySelectorAll("*")].flatMap((node) => {
        if (node.matches("textarea") || !(node.closest("select") ?? node).checkVisibility()) return [];
        const own = [...node.childNodes].filter((child): child is Text => child instanceof Text && !!child.data.trim());
        const told = ["aria-label", "title", "data-tooltip-text", "data-why", "data-confirm"].flatMap(
          (name) => node.getAttribute(name) ?? [],
        );
        const inField = node.getAttribute("placeholder") ?? (node as HTMLSelectElement).selectedOptions?.[0]?.text;
        return [
          ...own.map((text) => ({ text: text.data.trim(), cut: node.localName !== "option" && isCut(text) })),
          ...told.map((text) => ({ text, cut: false })),
          ...(inField ? [{ text: inField, cut: isTooNarrow(node as HTMLElement, inField) }] : []),
        ];
      }),
    );
  });

const englishIn = (texts: string[]) => texts.filter((text) => /[a-z]{2}/i.test(text.replace(NAMES, "")));

/** Waits for a surface, and then checks all that is on its page. */
async function inspect(what: string, surface: Locator, selector = SURFACES) {
  const seat = surface.page() as Seat;
  await expect(surface.first(), what).toBeVisible();
  const texts = await textsOn(seat, selector);
  expect(texts.length, what).toBeGreaterThan(0);
  expect.soft(englishIn(texts.map(({ text }) => text)), `English in ${what}`).toEqual([]);
  expect
    .soft(
      texts.filter(({ cut }) => cut).map(({ text }) => text),
      `cut off in ${what}`,
    )
    .toEqual([]);
  if (process.env.SCREENSHOTS_DIR)
    await seat.screenshot({ path: `${process.env.SCREENSHOTS_DIR}/language, ${what}.png` });
}

const action = (within: Seat | Locator, name: string) => within.locator(`.fate-shards [data-action="${name}"]`).last();
const said = (surface: Locator, english: string) => button(surface, madeUp(english));

let scratch: string;
test.beforeAll(() => void (scratch = mkdtempSync(join(tmpdir(), "language-"))));
test.afterAll(() => rmSync(scratch, { recursive: true }));

test("every surface speaks an added language, with no English and nothing cut off @long", async ({ openTable }) => {
  test.setTimeout(240_000);
  const table = await openTable({ generation: 14, modules: [await withMadeUpLanguage(defaultModule(), scratch)] });
  const [gm, maren] = [
    await table.join("Gamemaster", { lang: MADE_UP }),
    await table.join("Player 1", { lang: MADE_UP }),
  ];
  for (const seat of [gm, maren]) await seat.emulateMedia({ reducedMotion: "reduce" });
  const hand = maren.locator(".fate-shards-hand");

  await test.step("the checks themselves notice English, and text that is cut off", async () => {
    await gm.evaluate(() =>
      document.body.insertAdjacentHTML(
        "beforeend",
        '<p id="cut" style="position:fixed;top:0;width:20px;overflow:hidden">Unabridged</p>',
      ),
    );
    expect(await textsOn(gm, "#cut")).toEqual([{ text: "Unabridged", cut: true }]);
    expect(englishIn(["Unabridged", madeUp("Unabridged"), "Maren"])).toEqual(["Unabridged"]);
    await gm.locator("#cut").evaluate((node) => node.remove());
  });

  await test.step("the first evening begins", async () => {
    await inspect("the first-run card", action(gm, "chooseRules"));
    await must(gm, "addMiraculous", madeUp("Slew the wyrm"));
    await must(gm, "startSession");
    await inspect("the draw", action(maren, "pullAll"));
    await click(table, action(maren, "pullAll"));
    await inspect("what was drawn", action(maren, "done"));
    await click(table, action(maren, "done"));
    await setHands(gm, { Maren: { minor: 3, moderate: 2, major: 2, miraculous: 2 }, gm: { minor: 2 } });
    await startCombat(table, gm, "Maren", "Foe 1", "Tobrin");
    for (const gem of ["minor", "moderate", "major", "miraculous", "points"]) {
      await click(table, hand.locator(`[data-gem="${gem}"]`));
      await inspect(`the hand's ${gem}`, hand.locator("[data-effect]"));
    }
    await click(table, hand.locator('[data-name="open.more"]'));
    await inspect("the hand's options", hand);
    await click(table, hand.locator('[data-gem="points"]'));
  });

  await test.step("a roll is changed", async () => {
    const id = await play.roll(maren, "Attack", 3);
    await inspect("a tray", play.tray(maren, id));
    await play.folded(table, maren, id, "burnReroll");
    await click(table, cardFor(maren, id, "burnReroll"));
    await inspect("an unfolded tray", maren.locator(".fate-shards-confirm"));
    await maren.card(id).locator(".message-sender").click({ button: "right" });
    const menu = maren.locator("#context-menu");
    await expect(menu).toContainText(madeUp("Reroll"));
    expect(englishIn(await menu.locator("li").allInnerTexts()).join()).not.toMatch(/reroll|bonus|cards/i);
    await maren.keyboard.press("Escape");
    await gm.scriptDice(18);
    await must(maren, "use", "@Maren", "reroll", { message: id });
    await must(maren, "use", "@Maren", "bonusBefore");
    await api(maren, "use", "@Maren", "step");
    await inspect("a banner and a refusal", maren.locator(".fate-shards-banner"));
    await inspect("the GM's note and tracker", action(gm.card(id), "undo"));
    await maren.evaluate(() => ui.notifications.clear());
    await click(table, hand.locator('[data-gem="minor"]'), action(maren, "openRules"));
    await inspect("the rules", maren.locator("#fate-shards-rules"));
    await click(table, action(maren, "openRulings"));
    await inspect("the rulings", maren.locator(".journal-sheet"), ".journal-sheet :is(.window-title, [data-page-id])");
    await maren.evaluate(() =>
      Promise.all(
        [...foundry.applications.instances.values()].filter((app) => app.hasFrame).map((app) => app.close()),
      ).then(Boolean),
    );
  });

  await test.step("Maren is hurt, falls and cheats death", async () => {
    await must(gm, "unlock", "@Maren");
    const damage = await play.foeRolls(gm, "Damage", 6, "Maren");
    await inspect("a damage roll", play.tray(maren, damage));
    await must(maren, "use", "@Maren", "halveDamage", { message: damage });
    await inspect("damage that is waiting", gm.card(damage).locator(".fate-shards"));
    await must(gm, "unlock", "@Maren");
    await play.wound(gm, "Maren", 25);
    await inspect("a fall", play.prompt(maren));
    await must(gm, "use", "@Maren", "cheatDeath", { byHand: true });
    await click(table, action(gm.card(), "drawInjury"));
    const sheet = await gm.openSheet("Maren");
    await click(table, sheet.locator('[data-name="edit"]'));
    await inspect(
      "the sheet panel, with an injury from the pack",
      sheet.locator(".fate-shards-injury .fate-shards-detail"),
    );
    await play.close(table, sheet);
  });

  await test.step("the GM's windows", async () => {
    const file = await api(gm, "exportData");
    await must(gm, "adjust", "@Tobrin", { mythicTier: 2 });
    await must(gm, "setRules", { lock: false }, { draw: 4 });
    await wipeFlags(gm, "Maren");
    await inspect("a loss", lossNotice(gm));
    await api(gm, "openPouch");
    for (const tab of ["party", "edit", "ledger", "manage"]) {
      await click(table, pouch(gm).locator(`.tabs [data-tab="${tab}"]`));
      if (tab === "edit") await pouch(gm).locator("td input").first().fill("-1");
      await inspect(`the ${tab} tab`, pouch(gm).locator(`.tab.active[data-tab="${tab}"]`));
    }
    await pickFile(pouch(gm).locator('[data-action="importFile"]'), file);
    await inspect("an import", preview(gm));
    await click(table, said(preview(gm), "Cancel"), action(pouch(gm), "editRules"));
    await inspect("the rules editor", editor(gm));
    for (const window of [editor(gm), pouch(gm)]) await play.close(table, window);

    await gm.getByLabel("Game settings").click();
    const rows = '#settings-config .form-group:has([name^="fate-shards."], [data-key^="fate-shards."])';
    // The paths that a system keeps its data at are no words, and are the values of their fields.
    await inspect("the settings", gm.locator(rows), rows);
    await click(table, gm.locator('[data-key="fate-shards.selfCheck"]'));
    await inspect("the self-check", gm.locator("#fate-shards-self-check"));
    for (const id of ["#fate-shards-self-check", "#settings-config"]) await play.close(table, gm.locator(id));
  });

  await test.step("the macros, and the end of the evening", async () => {
    const names = await gm.evaluate(async (lang) => {
      const macros = await game.packs.get(`fate-shards.macros-${lang}`).getDocuments();
      void macros.find(({ id }) => id.startsWith("macroStart")).execute();
      return macros.map(({ name }) => name);
    }, MADE_UP);
    expect([names.length, englishIn(names)]).toEqual([8, []]);
    await inspect("the macro's question", gm.locator("#fate-shards-start"));
    await play.close(table, gm.locator("#fate-shards-start"));
    const ended = await must(gm, "endSession");
    await inspect("the recap", maren.card(ended));
  });
});
