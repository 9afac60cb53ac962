/** Drives the module from a seat, as a macro would. */
import { expect, type Seat, type Table } from "./harness";

/**
 * Calls the API on a seat. In the arguments, `"@Maren"` stands for that token's actor, and `{ message: id }` for the
 * chat message.
 */
export function api(seat: Seat, method: string, ...args: unknown[]) {
  return seat.evaluate(
    ([method, json]) => {
      const actor = (name) => canvas.scene.tokens.getName(name)?.actor ?? game.actors.getName(name);
      const args = JSON.parse(json, (key, value) => {
        if (key === "message" && typeof value === "string") return game.messages.get(value) ?? { id: value };
        return typeof value === "string" && /^@\w[\w ]*$/.test(value) ? actor(value.slice(1)) : value;
      });
      return game.modules.get("fate-shards").api[method](...args);
    },
    [method, JSON.stringify(args)],
  );
}

/** The same, for a call that must succeed. Returns the id of its ledger entry. */
export async function must(seat: Seat, method: string, ...args: unknown[]) {
  const result = await api(seat, method, ...args);
  expect(result, `${method} ${JSON.stringify(args)}`).toMatchObject({ ok: true });
  return result.id as string;
}

export const NO_SHARDS = { minor: 0, moderate: 0, major: 0, miraculous: 0 };

/** Gives exactly these hands, by name or `gm`. Miraculous shards join the stock as needed. */
export async function setHands(gm: Seat, hands: Record<string, Partial<typeof NO_SHARDS>>) {
  const changes = Object.entries(hands).map(([name, shards]) => ({
    holder: name === "gm" ? name : `@${name}`,
    shards: { ...NO_SHARDS, ...shards },
  }));
  await must(gm, "adjustAll", changes);
}

/** Seats the GM and Players 1 and 2 (Maren and Tobrin), starts a session, and sets every hand; unnamed ones are empty. */
export async function startEvening(table: Table, hands: Parameters<typeof setHands>[1] = {}) {
  const gm = await table.join("Gamemaster");
  const maren = await table.join("Player 1");
  const tobrin = await table.join("Player 2");
  await must(gm, "startSession");
  await setHands(gm, { Maren: {}, Tobrin: {}, gm: {}, ...hands });
  await table.settle();
  return { gm, maren, tobrin };
}

/** Starts a combat in which the named tokens act in this order. */
export async function startCombat(table: Table, gm: Seat, ...names: string[]) {
  await gm.evaluate(async (names) => {
    const combat = await Combat.create({ scene: canvas.scene.id, active: true });
    const combatants = names.map((name, i) => {
      const { id, actorId } = canvas.scene.tokens.getName(name);
      return { tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 30 - i };
    });
    await combat.createEmbeddedDocuments("Combatant", combatants);
    await combat.startCombat();
  }, names);
  await table.settle();
}

/** Marks a token's creature as a villain, so that its cards open by themselves. */
export const markVillain = (gm: Seat, name: string) =>
  gm.evaluate(async (name) => {
    await canvas.scene.tokens.getName(name).actor.update({ "flags.fate-shards.villain": true });
  }, name);

/** The card for an effect under a message. */
export const cardFor = (seat: Seat, message: string, effect: string) =>
  seat.card(message).locator(`button[data-effect="${effect}"]`);
