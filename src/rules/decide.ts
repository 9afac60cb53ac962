import { disarm, fire } from "./use/armed";
import { judge } from "./effects/body-effects";
import type { Command, CommandOf } from "./commands";
import type { Chance, Context, Draft, Refusal, Verdict } from "./context";
import { landed } from "./damage/reductions";
import { addMiraculous, adjust, confirmDeath, moveHand, setStock, unlock } from "./gm-commands";
import { eventsAfter, heroOf } from "./hero/hero";
import { injury, milestone, noteHeroes, rest } from "./hero/hero-commands";
import { stateOf } from "./combat/lasting-effects";
import { isSound, unreserved } from "./pouch/pouch";
import type { Entry } from "./ledger/entry";
import type { Table } from "./records";
import { dealIn, endSession, startSession, swapMiraculous } from "./pouch/session";
import { covers } from "./pouch/shards";
import { endTurn, outOfRange } from "./combat/turn-commands";
import { undo } from "./ledger/undo";
import { narrate, use } from "./use/use";
import type { Creature } from "./world";

/** A command that names an actor comes with that creature. */
type Handler<C> = (draft: Draft, command: C, actor: C extends { actor: string } ? Creature : undefined) => Verdict;
type Handlers<T extends Command["type"]> = { [K in T]: Handler<CommandOf<K>> };

/** A player may send these; each checks whose creature it is. */
const ANYONE = { use, disarm, narrate, endTurn, rest };
const SHARDS_ONLY = { swapMiraculous, addMiraculous, setStock, moveHand };
const HANDLERS: Handlers<Command["type"]> = {
  ...ANYONE,
  ...SHARDS_ONLY,
  ...{ startSession, endSession, dealIn, adjust, unlock, confirmDeath, injury, undo },
  ...{ judge, outOfRange, fire, landed, milestone },
};

/** Drops what has run out, so that the table stays small. */
function tidy(draft: Draft): void {
  const { table, world } = draft;
  const live = table.lastingEffects.filter((lasting) => stateOf(draft, lasting) !== "over");
  // What an extra turn has run out comes back if that turn is undone.
  const hurried = live.filter(({ effect }) => effect === "extraTurn").map(({ fighter }) => fighter);
  table.lastingEffects = table.lastingEffects.filter(
    (lasting) => live.includes(lasting) || hurried.includes(lasting.fighter),
  );
  table.settled = table.settled.filter(({ id }) => (world.creature(id)?.vitals.life ?? "up") !== "up");
}

/** Disarms what its holder can no longer pay for. What was armed first keeps its shards. */
function dropUnpaid(draft: Draft): void {
  const { table, world, entry } = draft;
  for (const armed of table.armed.splice(0)) {
    const payer = world.creature(armed.who.id);
    const payable =
      payer &&
      (armed.pay.length
        ? covers(unreserved(table, armed.holder, [...table.armed, armed]))
        : heroOf(draft, payer, eventsAfter(entry, payer)).available);
    (payable ? table.armed : (entry.disarmed ??= [])).push(armed);
  }
}

/** An accepted command: the table after it, and its line in the ledger. */
export interface Decision {
  table: Table;
  entry: Entry;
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
  const table = JSON.parse(JSON.stringify(context.table)) as Table;
  const type = command.type === "fire" ? "use" : command.type;
  const entry: Entry = { ...request, type, user: user.id, session: table.session.id, writes: [], touches: [] };
  const draft = { ...context, table, entry, chance };
  tidy(draft);
  const actor = "actor" in command ? context.world.creature(command.actor) : undefined;
  if ("actor" in command && !actor) return "invalid:actor";
  const refusal = (HANDLERS[command.type] as Handler<Command>)(draft, command, actor);
  if (refusal) return refusal;
  noteHeroes(draft);
  dropUnpaid(draft);
  return isSound(table) ? { table, entry } : "invalid:stock";
}
