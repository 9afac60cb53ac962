import * as v from "valibot";
import { dropLapsedEffects } from "./combat/lasting-effects";
import * as commands from "./commands";
import type { Conditions } from "./commands/shared/command";
import { replayLists } from "./damage/replay";
import { noteHero, withMissingCopies } from "./hero/backup";
import { checkHero, heroesWritten } from "./hero/hero";
import type { Chance, Context, Decided, Decision, Draft, Refusal } from "./model/context";
import type { Entry, EntryCommon } from "./model/entry";
import { parsed } from "./model/fields";
import { SIDES } from "./model/keys";
import { copyOf } from "./model/table";
import type { Creature } from "./model/world";
import type { WriteOf } from "./model/writes";
import { isSound } from "./pouch/pouch";
import { changesSides, controls } from "./sides";
import { undo, undoChain } from "./undo";
import { disarmUnpaid } from "./use/ready";

const ALL = [...Object.values(commands), undo];

/** Everything that can be asked of the rules. */
export const Command = v.variant(
  "type",
  ALL.map(({ shape }) => shape),
);
export type Command = v.InferOutput<typeof Command>;

/** A command, or what is wrong with it. */
export const parseCommand = (request: unknown): Command | `invalid:${string}` => parsed(Command, request);

/** What all definitions have in common. The compiler cannot tie a request's type to its line in the list. */
interface AnyCommand extends Conditions {
  decide(draft: Draft, request: Command, actor?: Creature): Decided;
}
const DEFINITIONS = Object.fromEntries<unknown>(ALL.map((one) => [one.type, one])) as Record<
  Command["type"],
  AnyCommand
>;

const NO_CHANCE: Chance = { pick: () => 0, die: () => 1 };

/** What an undo would do. */
interface UndoPreview {
  /** The later entries that it would take along, oldest first. */
  later: Entry[];
  /** Its writes to lists of hit points, each of which says what it leaves. */
  hits: WriteOf<"hits">[];
}

/** What an undo would do, or why it would be refused. Undo buttons ask this. */
export function previewUndo(context: Context, id: string): UndoPreview | Refusal {
  const chain = undoChain(context, id);
  if (typeof chain === "string") return chain;
  const decision = decide(context, { type: "undo", id }, { id: "preview", time: 0 }, NO_CHANCE);
  if (typeof decision === "string") return decision;
  return { later: chain.reverse().slice(1), hits: decision.entry.writes.filter((write) => write.type === "hits") };
}

/** Decides one command. Nothing that is handed in is changed. */
export function decide(
  context: Context,
  command: Command,
  request: { id: string; time: number },
  chance: Chance,
): Decision | Refusal {
  const { user, settings } = context;
  const definition = DEFINITIONS[command.type];
  if (!user.gm && !definition.anyone) return "not-allowed";
  if (!settings.shards && definition.needsShards) return "rules-off";
  const actor = "actor" in command ? context.world.creature(command.actor) : undefined;
  if ("actor" in command && !actor) return "invalid:actor";
  if (actor && !controls(context, actor)) return "not-allowed";
  const unfit = definition.needsRecord && checkHero(context, actor);
  if (unfit) return unfit;

  const table = copyOf(context.table);
  const entry: EntryCommon = { ...request, user: user.id, session: table.session.id, writes: [], touches: [] };
  const draft = { ...context, table, entry, chance };
  dropLapsedEffects(draft);
  const body = definition.decide(draft, command, actor);
  if (typeof body === "string") return body;
  replayLists(draft, body);
  if (changesSides(context, table)) entry.touches.push(SIDES);
  for (const creature of heroesWritten(draft)) noteHero(draft, creature);
  disarmUnpaid(draft);
  if (!isSound(table)) return "invalid:stock";
  return { table: withMissingCopies(draft, entry.writes), entry: { ...entry, ...body } };
}
