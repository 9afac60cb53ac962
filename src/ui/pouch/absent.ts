import type { Snapshot } from "../../foundry/read/snapshot";
import { absentCharacters, backupOf } from "../../rules/hero/backup";
import { size } from "../../rules/model/shards";
import type { Who } from "../../rules/model/table";
import type { Creature } from "../../rules/model/world";
import { handOf } from "../../rules/pouch/pouch";
import { successors } from "./losses";

/** A character who is not in this world, and left shards or a record behind. */
interface Absent extends Who {
  hasShards: boolean;
  hasRecord: boolean;
  heirs: (Who & { selected: boolean })[];
}

export function absentOnes(context: Snapshot, characters: Creature[]): Absent[] {
  const { table, settings } = context;
  const likely = successors(context);
  const all = absentCharacters(context).map((who) => ({
    ...who,
    hasShards: settings.shards && size(handOf(table, who.id)) > 0,
    hasRecord: settings.heroPoints && backupOf(table, who.id).length > 0,
    heirs: characters.map(({ home }) => ({ ...home, selected: home.id === likely.get(who.id) })),
  }));
  return all.filter(({ hasShards, hasRecord }) => hasShards || hasRecord);
}
