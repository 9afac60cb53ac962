/** Who would be dealt to if a session started now, and what the GM is warned of first. */
import { presentCharacters } from "../../foundry/read/players";
import type { Snapshot } from "../../foundry/read/snapshot";
import type { Creature } from "../../rules/model/world";
import { overLimit, shortfall } from "../../rules/pouch/session";
import { uuidOf } from "../../util/uuid";
import type { FormState } from "../controls/form-state";
import { isIdle } from "./idle";

/** Whom the GM has ticked or unticked for the next deal, by the character's uuid. */
export type Ticks = ReadonlyMap<string, boolean>;

export const ticksOf = (form: FormState): Ticks => new Map([...form.within("players")].map(([id, on]) => [id, !!on]));

/** The party, and any other character whom the GM has added to the list. */
export function candidates({ world }: Snapshot, ticks: Ticks): Creature[] {
  const others = [...presentCharacters().map((actor) => uuidOf(actor)), ...ticks.keys()];
  return [...new Set([...world.party(), ...others.flatMap((id) => world.creature(id) ?? [])])];
}

/** Who would be dealt to if the session started now. Connected players' characters are, until the GM says otherwise. */
export function tickedCharacters(context: Snapshot, ticks: Ticks): Creature[] {
  const present = presentCharacters();
  return candidates(context, ticks).filter(
    ({ home }) => ticks.get(home.id) ?? present.some(({ uuid }) => uuid === home.id),
  );
}

/** What the GM is warned of before a session starts, as keys under `pouch`. Any of it asks for a second click. */
export function warningsBeforeStart(context: Snapshot, ticks: Ticks): ("again" | "nobody" | "anyway" | "overLimit")[] {
  const players = tickedCharacters(context, ticks).length;
  const applies = {
    again: context.table.session.open && !isIdle(),
    nobody: !players,
    anyway: context.settings.shards && shortfall(context, players) > 0,
    overLimit: context.settings.shards && overLimit(context).length > 0,
  };
  return (["again", "nobody", "anyway", "overLimit"] as const).filter((warning) => applies[warning]);
}
