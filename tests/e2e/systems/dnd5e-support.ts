/** What the tests of dnd5e share. They run on version 5.3 with Foundry 13, and on version 6 with Foundry 14. */
import type { Locator } from "@playwright/test";
import type { Game } from "../../practice-table/client/state";
import type { Actor5e } from "../../practice-table/systems/dnd5e/actor";
import { expect, type Seat, type Table, uuidsOf } from "../harness";
import { sitDown } from "./support";

// These exist in the page.
declare const game: Game;
declare const fromUuidSync: (uuid: string) => Actor5e;

export const MAREN = uuidsOf("Maren").actor;

const lastRoll = (seat: Seat): Promise<string> =>
  seat.evaluate(() => game.messages.contents.findLast(({ isRoll }) => isRoll)?.id ?? "");

/** Seats the GM and Maren's player. */
export async function begin(...args: Parameters<typeof sitDown>) {
  const [table] = args;
  const seats = await sitDown(...args);
  const { gm } = seats;
  const edit = async (changes: Record<string, unknown>, statuses: string[] = []): Promise<void> => {
    await gm.evaluate(
      async ([uuid, data, ids]) => {
        await fromUuidSync(uuid).update(data);
        for (const id of ids) await fromUuidSync(uuid).toggleStatusEffect(id, { active: true });
      },
      [MAREN, changes, statuses] as const,
    );
    await table.settle();
  };
  return {
    ...seats,
    edit,
    /** The system may follow a roll with a message of its own. */
    roll: (...roll: Parameters<typeof seats.roll>) => seats.roll(...roll).then(() => lastRoll(roll[0])),
    /** Presses a button on a card, and then one in the system's dialog. */
    press: async (seat: Seat, card: string, action: string, answer: string) => {
      await seat.card(card).locator(`[data-action="${action}"]`).click();
      await seat.locator(`.roll-configuration [data-action="${answer}"]`).click();
      await expect(seat.locator(".roll-configuration")).toHaveCount(0);
      await table.settle();
      return lastRoll(seat);
    },
    body: () =>
      gm.evaluate((uuid) => {
        const { system, statuses } = fromUuidSync(uuid);
        const { hp, death } = system.attributes;
        return { hp: hp.value, temp: Number(hp.temp), ...death, statuses: [...statuses].sort() };
      }, MAREN),
  };
}

/** Where a roll is drawn: its own card, or the row that stands for it in another. */
export const drawn = (seat: Seat, id: string): Locator =>
  seat.locator(`#chat [data-message-id="${id}"]:not([hidden])`).last();

export const total = (seat: Seat, id: string): Locator =>
  drawn(seat, id).locator(".dice-total, .dice-roll .total").first();

/** Checks how the system colours a roll: "critical success", "failure", or "" for not at all. */
export const expectMarks = (seat: Seat, id: string, marks: string) =>
  expect(drawn(seat, id).locator(".dice-total, button.dice-roll").first()).toHaveClass(
    new RegExp(`^dice-(total|roll)${marks && ` ${marks}`}$`),
  );

/** The targets that an attack's card marks as hit, or as missed. */
export const targetsMarked = (seat: Seat, id: string, result: "hit" | "miss"): Locator =>
  seat.card(id).locator(`.target.${result}, target-pill[data-${result}]`);

export const stored = (table: Table, id: string) => {
  const { rolls, content, flavor, author, whisper } = table.world().ChatMessage?.find(({ _id }) => _id === id) ?? {};
  return { rolls, content, flavor, author, whisper };
};

/** The formulas of a message's rolls, as saved. */
export const formulas = (table: Table, id: string): string[] =>
  (stored(table, id).rolls as string[]).map((roll) => (JSON.parse(roll) as { formula: string }).formula);
