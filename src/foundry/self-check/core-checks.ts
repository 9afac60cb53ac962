/** Checks of Foundry and the game system that need no play. */
import { changeRoll, parseRoll } from "../../systems/d20/roll-data";
import { at, stringsAt } from "../../util/unknown";
import { chance } from "../chance";
import { adapter, flagPath, rawFlag, TAB, updateDocument, writerOf } from "../documents";
import { freshness } from "../election/serving-tab";
import { HELD_METHOD } from "../hold-setup";
import { injuryTable, rulesJournal } from "../packs";
import { store } from "../storage/store";
import { CHANNEL, request } from "../transport/channel";
import type { Greeting } from "../transport/packets";
import { eventually, fault, needed, type SelfCheck } from "./check";

/** Asks the queue to take back something that does not exist, which it refuses without a write. */
export const queueAnswers: SelfCheck = async () => {
  const { outcome } = await request({ type: "undo", id: TAB });
  if (outcome !== "invalid:entry") throw fault("refused", { command: "undo", why: outcome });
  return true;
};

/** Asks the other tabs what has changed, as after a dropped connection, and finds that this one has heard the same. */
export const tabsAgree: SelfCheck = async ({ hero }) => {
  needed(game.users.some((user) => user.active && !user.isSelf));
  const since = freshness.lastHeard;
  await updateDocument(needed(hero), { [flagPath("heard")]: true });
  let changes: string[] = [];
  const listener = (packet: unknown, sender: unknown): void => {
    if (at(packet, "id") === TAB && game.users.has(String(sender))) changes = stringsAt(packet, "changes");
  };
  game.socket.on(CHANNEL, listener);
  game.socket.emit(CHANNEL, { kind: "back", id: TAB, since } satisfies Greeting);
  await eventually(() => changes.length > 0);
  game.socket.off(CHANNEL, listener);
  return changes.length > 0 && freshness.hasHeard(changes);
};

/** The world's own ledger, which is only read. Its last entry may be on its way to the journal. */
export const ledgerIsInJournal: SelfCheck = async () => {
  needed(store.saved.ledger.length);
  return !!(await eventually(() => !store.unarchived.length && !store.missingLines));
};

export const packsOpen: SelfCheck = async () =>
  !!(await rulesJournal()) && !!(await injuryTable("Physical"))?.results.size;

/** What the module needs of Foundry that no other check reaches. */
const CORE_NEEDS = [HELD_METHOD, "CONFIG.Token.documentClass.prototype.measureMovementPath"];

export const neededPartsExist: SelfCheck = () => {
  const missing = [...CORE_NEEDS, ...(adapter().needs ?? [])].filter((path) => at(globalThis, path) === undefined);
  if (missing.length) throw fault("missing", { names: missing.join(", ") });
  return true;
};

export const storedRollTakesNewDie: SelfCheck = async () => {
  const face = chance.die(20);
  const data = parseRoll(await new Roll("2d20kh + 1d4 + 1").evaluate({ allowInteractive: false }));
  if (!data || !(face >= 1 && face <= 20)) return false;
  const roll = Roll.fromJSON(JSON.stringify(changeRoll(data, { type: "die", face, keep: "new", reroll: true })));
  const [d20, d4] = roll.dice.map(({ total }) => total);
  return d20 === face && roll.total === face + (d4 ?? NaN) + 1;
};

export const updatesMerge: SelfCheck = async ({ hero }) => {
  const actor = needed(hero);
  await updateDocument(actor, { [flagPath("check")]: { list: [1, 2], kept: 1, gone: 1 } });
  let writer: unknown;
  const hook = Hooks.on("updateActor", (updated, _changes, options) => {
    if (updated === actor) writer = writerOf(options);
  });
  const changes = { [flagPath("check.list")]: [3], [flagPath("check.gone")]: undefined };
  await updateDocument(actor, changes).finally(() => Hooks.off("updateActor", hook));
  return JSON.stringify(rawFlag(actor, "check")) === '{"list":[3],"kept":1}' && writer === TAB;
};
