/** The module's surfaces as a person finds them, and the few things that every evening does. */
import type { Locator } from "@playwright/test";
import { EFFECTS } from "../../../src/rules/effects";
import { expect, type JoinOptions, type Seat, type Table } from "../harness";
import { api, cardFor, must, NO_SHARDS, setHands } from "../module";

export const hand = (seat: Seat) => seat.getByRole("region", { name: "Hand" });
export const prompt = (seat: Seat) => seat.locator(".fate-shards-prompt");
export const pouch = (seat: Seat) => seat.locator("#fate-shards-pouch");
export const trackerRow = (seat: Seat, name: string) => seat.locator("#combat .combatant", { hasText: name });
export const total = (seat: Seat, message: string) => seat.card(message).locator(".dice-total");
export const cardIn = (surface: Locator, effect: string) => surface.locator(`button[data-effect="${effect}"]`);
export const button = (surface: Locator, name: string | RegExp) => surface.getByRole("button", { name, exact: true });

/** A session with Maren's player alone, for a test that needs no third browser. Unnamed hands are empty. */
export async function startSolo(table: Table, hands: Parameters<typeof setHands>[1] = {}, options?: JoinOptions) {
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1", options);
  await must(gm, "startSession");
  await setHands(gm, { Maren: {}, gm: {}, ...hands });
  await table.settle();
  return { gm, maren };
}

/** Clicks each in turn, letting the table settle in between. A card that asks twice is named twice. */
export async function click(table: Table, ...targets: Locator[]) {
  for (const target of targets) {
    await target.click();
    await table.settle();
  }
}

/** Clicks Undo on the GM's copy of a message; with no id, the newest. */
export const undo = (table: Table, gm: Seat, message?: string) =>
  click(table, gm.card(message).getByRole("button", { name: /^Undo/ }).last());

/** Presses one of the table's roll buttons with the die fixed. */
export async function roll(seat: Seat, label: string, face: number) {
  await seat.scriptDice(face);
  return seat.act(label);
}

/** Leaves the user with exactly these tokens targeted. */
export async function target(seat: Seat, ...names: string[]) {
  const targeted = seat.locator('#token-strip [data-action="target"][aria-pressed="true"]');
  while (await targeted.count()) await targeted.first().click({ modifiers: ["Shift"] });
  for (const name of names) await seat.getByLabel(`Target ${name}`).click({ modifiers: ["Shift"] });
}

/** The GM rolls for Foe 1 against these tokens. */
export async function foeRolls(gm: Seat, label: string, face: number, ...against: string[]) {
  await gm.selectToken("Foe 1");
  await target(gm, ...against);
  return roll(gm, label, face);
}

export async function wound(gm: Seat, name: string, amount: number) {
  await target(gm, name);
  await gm.applyDamage(amount);
}

/** Clicks a card under a roll. The GM's tab throws the new die, so that is where it is fixed. */
export async function play(table: Table, gm: Seat, card: Locator, face: number) {
  await gm.scriptDice(face);
  await click(table, card);
}

export async function openPouch(table: Table, gm: Seat, tab?: string) {
  await click(table, button(hand(gm), /^Open the/));
  if (tab) await click(table, button(pouch(gm), tab));
  return pouch(gm);
}

export const close = (table: Table, window: Locator) =>
  click(table, window.locator('.window-header :is([data-action="close"], .close)'));

export async function openPanel(seat: Seat, name: string) {
  const sheet = await seat.openSheet(name);
  return { sheet, panel: sheet.getByRole("group", { name: "House rules" }) };
}

/** Ticks or unticks settings, by their labels, in Foundry's own window. */
export async function configure(table: Table, seat: Seat, values: Record<string, boolean>) {
  await seat.getByLabel("Game settings").click();
  for (const [label, on] of Object.entries(values)) await seat.getByLabel(label, { exact: true }).setChecked(on);
  await click(table, seat.getByRole("button", { name: "Save Changes", exact: true }));
}

export const updateActor = (seat: Seat, name: string, changes: object) =>
  seat.evaluate(([name, changes]) => canvas.scene.tokens.getName(name).actor.update(changes).then(Boolean), [
    name,
    changes,
  ] as const);

export const setStatus = (seat: Seat, name: string, status: string) =>
  seat.evaluate(
    ([name, status]) => canvas.scene.tokens.getName(name).actor.toggleStatusEffect(status).then(Boolean),
    [name, status],
  );

/** Hit points and statuses on the generic system. */
export const expectBody = (seat: Seat, name: string, body: { value?: number; temp?: number; statuses?: string[] }) =>
  expect
    .poll(() =>
      seat.evaluate((name) => {
        const { system, statuses } = canvas.scene.tokens.getName(name).actor;
        return { ...system.attributes.hp, statuses: [...statuses] };
      }, name),
    )
    .toMatchObject(body);

export const expectHand = (seat: Seat, name: string, shards: Partial<typeof NO_SHARDS>) =>
  expect.poll(() => api(seat, "hand", name === "gm" ? name : `@${name}`)).toEqual({ ...NO_SHARDS, ...shards });

export const expectPoints = (seat: Seat, name: string, points: object) =>
  expect.poll(() => api(seat, "heroPoints", `@${name}`)).toMatchObject(points);

export const expectNotice = (seat: Seat, text: string) =>
  expect.poll(async () => (await seat.notices()).at(-1)?.message).toContain(text);

export const tray = (seat: Seat, message: string) => seat.card(message).locator(".fate-shards-tray");

/** A button of the hand's strip: a tier, or `points`. */
export const gem = (seat: Seat, name: string) => hand(seat).locator(`[data-gem="${name}"]`);

export const heightOf = async (element: Locator) => (await element.boundingBox()).height;

/** Unfolds a tray, and returns a card in it. */
export async function folded(table: Table, seat: Seat, message: string, effect: string) {
  await click(table, tray(seat, message).locator('[aria-expanded="false"]'));
  return cardFor(seat, message, effect);
}

/** A card under a message, with its tray unfolded if the card is not in the first row. */
export async function fromTray(table: Table, seat: Seat, message: string, effect: string) {
  await table.settle();
  await expect(tray(seat, message)).toBeVisible();
  const card = cardFor(seat, message, effect);
  return (await card.count()) ? card : folded(table, seat, message, effect);
}

/** An effect's first card in the hand, with its gem opened. With `more`, the options below it are unfolded too. */
export async function fromHand(table: Table, seat: Seat, effect: keyof typeof EFFECTS, { more = false } = {}) {
  const opener = gem(seat, EFFECTS[effect].tier ?? "points");
  if ((await opener.getAttribute("aria-expanded")) === "false") await click(table, opener);
  const options = button(hand(seat), "More");
  if (more && (await options.getAttribute("aria-expanded")) === "false") await click(table, options);
  return cardIn(hand(seat), effect).first();
}

/** Uses an effect from the hand, with the second click if its card asks for one. */
export async function useFromHand(table: Table, seat: Seat, effect: keyof typeof EFFECTS) {
  const card = await fromHand(table, seat, effect);
  await click(table, ...((await card.getAttribute("data-confirm")) ? [card, card] : [card]));
}

/** The module's visible text that is set smaller than 12 px. */
export const smallText = (seat: Seat) =>
  seat.locator(".fate-shards *").evaluateAll((nodes) =>
    nodes
      .filter((node) => [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim()))
      .filter((node) => node.checkVisibility() && parseFloat(getComputedStyle(node).fontSize) < 12)
      .map((node) => node.outerHTML),
  );

/** The module's visible controls that are too small for a finger. A box that is ticked counts as its label. */
export const smallTargets = (seat: Seat) =>
  seat.locator(".fate-shards :is(button, select, input, summary)").evaluateAll((nodes) =>
    nodes
      .filter((node) => {
        const { width, height } = (node.closest("label") ?? node).getBoundingClientRect();
        return node.checkVisibility() && Math.round(Math.min(width, height)) < 40;
      })
      .map((node) => node.outerHTML),
  );
