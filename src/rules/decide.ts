import { dropLapsedEffects } from "./combat/lasting-effects";
import { unlock } from "./combat/locks";
import { endTurn, outOfRange } from "./combat/turn-commands";
import type { Command, CommandOf } from "./commands";
import type { Chance, Context, Decided, Draft, Refusal } from "./model/context";
import { settleDamage } from "./commands/settle-damage";
import { followChangedRolls } from "./damage/follow-ups";
import { landed } from "./damage/reductions";
import { adjust, confirmDeath, moveHand, setRules } from "./gm-commands";
import { noteRecords, restore } from "./hero/backup";
import { injury, noteHeroes, rest, returnPoint } from "./hero/hero-commands";
import { judge } from "./commands/judge";
import { milestone } from "./commands/milestone";
import type { Entry, EntryCommon } from "./model/entry";
import { rollDeleted, undo } from "./undo";
import { isSound } from "./pouch/pouch";
import { dealIn, dealShards, endSession, startSession, swapMiraculous } from "./pouch/session";
import { addMiraculous, removeDeed, renameDeed, setStock } from "./pouch/stock";
import type { Table } from "./model/records";
import { disarm, disarmUnpaid, fire } from "./use/armed";
import { narrate, use } from "./commands/use";
import type { Creature } from "./model/world";

/** A command that names an actor comes with that creature. */
type Handler<C> = (draft: Draft, command: C, actor: C extends { actor: string } ? Creature : undefined) => Decided;

/** A player may send these; each checks whose creature it is. All others are the GM's alone. */
const ANYONE = { use, disarm, narrate, endTurn, rest, settleDamage };
const SHARDS_ONLY = { dealShards, swapMiraculous, addMiraculous, renameDeed, removeDeed, setStock, moveHand };
const HANDLERS: { [T in Command["type"]]: Handler<CommandOf<T>> } = {
  ...ANYONE,
  ...SHARDS_ONLY,
  startSession,
  endSession,
  dealIn,
  adjust,
  unlock,
  confirmDeath,
  injury,
  returnPoint,
  setRules,
  restore,
  undo,
  judge,
  outOfRange,
  fire,
  landed,
  rollDeleted,
  milestone,
};

/** Drops what has run out, so that the table stays small. */
function tidy(draft: Draft): void {
  const { table, world } = draft;
  dropLapsedEffects(draft);
  table.settled = table.settled.filter(({ id }) => (world.creature(id)?.vitals.life ?? "up") !== "up");
}

/** An accepted command: the table after it, and its line in the ledger. */
export interface Decision {
  table: Table;
  entry: Entry;
}

const NO_CHANCE: Chance = { uniform: () => 0, die: () => 1 };

/** Why an entry cannot be undone now, if it cannot. Undo buttons ask this, so that none is shown in vain. */
export function undoRefusal(context: Context, id: string): Refusal | undefined {
  const decision = decide(context, { type: "undo", id }, { id: "", time: 0 }, NO_CHANCE);
  return typeof decision === "string" ? decision : undefined;
}

/** Decides one command. Nothing that is handed in is changed. */
export function decide(
  context: Context,
  command: Command,
  request: { id: string; time: number },
  chance: Chance,
): Decision | Refusal {
  const { user, settings } = context;
  if (!user.gm && !(command.type in ANYONE)) return "not-allowed";
  if (!settings.shards && command.type in SHARDS_ONLY) return "rules-off";
  const actor = "actor" in command ? context.world.creature(command.actor) : undefined;
  if ("actor" in command && !actor) return "invalid:actor";

  const table = JSON.parse(JSON.stringify(context.table)) as Table;
  const entry: EntryCommon = { ...request, user: user.id, session: table.session.id, writes: [], touches: [] };
  const draft = { ...context, table, entry, chance };
  tidy(draft);
  const body = (HANDLERS[command.type] as Handler<Command>)(draft, command, actor);
  if (typeof body === "string") return body;
  followChangedRolls(draft, body.type === "undo");
  noteHeroes(draft);
  // These two undos put the copies back themselves.
  if (body.type !== "undo" || (body.of !== "restore" && body.of !== "import")) noteRecords(draft);
  disarmUnpaid(draft);
  return isSound(table) ? { table, entry: { ...entry, ...body } } : "invalid:stock";
}
