/** Taking a creature out of the tracker and putting it back gives it no extra use (S13), and keeps no lock that is undone. */
import * as v from "valibot";
import { LOCKS } from "../../rules/combat/locks";
import { isLocked, type Lock, turnsOf } from "../../rules/combat/turns";
import { str, strings } from "../../rules/model/fields";
import { Clock } from "../../rules/model/table";
import { uuidOf } from "../../util/uuid";
import { type Doc, docAt, flagPath, rawFlag, updateDocument } from "../documents";
import { countedEncounter } from "../read/encounters";
import { formatOf } from "../storage/migrations";
import { history, saved } from "../storage/store";
import { updateCombatant } from "./combatants";

/** What a combat keeps of a creature that left it locked: its combatants, oldest first, and until it is back its clock. */
const Leaver = v.object({ uuids: strings, clock: v.nullable(Clock), session: str });
type Leaver = v.InferOutput<typeof Leaver>;

const Leavers = v.fallback(v.record(str, Leaver), {});

const leaversOf = (combat: { flags: unknown }): Partial<Record<string, Leaver>> =>
  v.parse(Leavers, rawFlag(combat, "leavers"));

/** What stays the same when a combatant is made anew. */
const keyOf = ({ tokenId, actorId }: Combatant.Implementation): string => tokenId ?? actorId ?? "nobody";

/** A lock holds neither past the start of a session nor past its end. */
const sessionNow = (): string => [saved().table.session.id, saved().table.session.open].join();

/** Notes a combatant as the creature's latest, with the clock that waits for it, if any. */
async function note(combatant: Combatant.Implementation, clock: Clock | null): Promise<void> {
  const [combat, key, uuid] = [combatant.parent, keyOf(combatant), uuidOf(combatant)];
  if (!game.combats.has(combat.id ?? "")) return;
  const earlier = leaversOf(combat)[key]?.uuids.filter((other) => other !== uuid) ?? [];
  const leaver: Leaver = { uuids: [...earlier, uuid], clock, session: sessionNow() };
  await updateDocument(combat, { [flagPath(`leavers.${key}`)]: leaver });
}

/** The clock of a combatant that is being removed, with its extra turns counted in, if it is locked. */
function lockedClockOf(combatant: Combatant.Implementation): Clock | undefined {
  const { table } = saved();
  const encounter = countedEncounter(combatant.parent);
  const fighter = encounter.fighters.find(({ id }) => id === combatant.uuid);
  if (!fighter || !LOCKS.some((lock) => isLocked(table, { encounter, fighter }, lock))) return undefined;
  return { ...fighter.clock, ...turnsOf(table, { encounter, fighter }) };
}

/** What the ledger last made of a lock of these combatants. An undo may have come while there was none to write to. */
function lastWritten(uuids: string[], lock: Lock): number | null {
  for (const { writes } of history().newest()) {
    for (const write of writes.toReversed()) {
      if (write.type === "lock" && write.lock === lock && uuids.includes(write.doc)) return write.to;
    }
  }
  return null;
}

async function restore(combatant: Combatant.Implementation): Promise<void> {
  const { uuids = [], clock, session } = leaversOf(combatant.parent)[keyOf(combatant)] ?? {};
  if (!clock || session !== sessionNow()) return;
  const locks = LOCKS.filter((lock) => clock[lock] !== null).map((lock) => [lock, lastWritten(uuids, lock)] as const);
  await updateCombatant(combatant, {
    [flagPath("clock")]: { format: formatOf("clock"), ...clock, ...Object.fromEntries(locks) },
  });
  await note(combatant, null);
}

/** Catches up on the combatants that were put back while no tab was serving. */
export async function restoreRejoined(combat: Combat.Implementation): Promise<void> {
  for (const combatant of combat.combatants.filter((one) => !rawFlag(one, "clock"))) await restore(combatant);
}

/** The combatant that has taken over the locks of the removed one with this uuid. */
export function successorOf(uuid: string): Doc | undefined {
  const leavers = game.combats.contents.flatMap((combat) => Object.values(leaversOf(combat)));
  return docAt(leavers.find((leaver) => leaver?.uuids.includes(uuid))?.uuids.at(-1) ?? "");
}

/** Has a combatant that is put back go on with the clock that it left with. `chore` runs a job on the serving tab. */
export function keepLocksOnRejoining(chore: (job: () => unknown) => void): void {
  Hooks.on("deleteCombatant", (combatant) => {
    // Inside this hook the order still has the combatant.
    const clock = lockedClockOf(combatant);
    if (clock) chore(() => note(combatant, clock));
  });
  Hooks.on("createCombatant", (combatant) => chore(() => restore(combatant)));
}
