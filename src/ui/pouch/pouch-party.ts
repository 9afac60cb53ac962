import { api } from "../../api";
import type { Adjustment } from "../../api-types";
import type { Snapshot } from "../../foundry/read/snapshot";
import { isFalling } from "../../rules/effects/body-effects";
import { burnedOf, heroOf } from "../../rules/hero/hero";
import { handOf, THE_GM } from "../../rules/pouch/pouch";
import { GM, type Who } from "../../rules/records";
import { size, type Tier, TIERS } from "../../rules/pouch/shards";
import { isLocked } from "../../rules/combat/turns";
import type { Creature } from "../../rules/world";
import { forget } from "../render/actions";
import { heroView } from "../hand/holdings";
import { creatures } from "../render/people";
import { prefs } from "../render/form-state";
import { nameOf, t } from "../render/text";

const GRID = "grid|";

/** One cell. Only cells that the GM has typed in are sent, so nobody's use in between is overwritten. */
const cell = (who: Who, field: string, value: number, label: string): object => ({
  key: `${GRID}${who.id}|${field}`,
  value,
  label: `${nameOf(who)}: ${label}`,
});

function heroCells(context: Snapshot, creature?: Creature): (object | null)[] {
  if (!context.settings.heroPoints) return [];
  if (!creature || !Array.isArray(creature.hero)) return [null, null, null];
  const { owned, mythic } = heroOf(context, creature);
  const values = {
    heroPoints: owned,
    mythicTier: mythic?.tier ?? 0,
    mythicBurned: burnedOf(mythic),
  };
  return Object.entries(values).map(([field, value]) => cell(creature.home, field, value, t(`party.${field}`)));
}

function rowOf(context: Snapshot, who: Who, found?: Creature): object {
  const { table, settings } = context;
  const [creature] = creatures(context, [found?.who.id]);
  const hand = handOf(table, who.id);
  const known = table.known.find(({ id }) => id === who.id);
  const fight = creature?.fight;
  const differs = settings.heroPoints && creature && known && known.points !== heroOf(context, creature).owned;
  return {
    id: who.id,
    body: creature?.who.id,
    name: nameOf(who),
    cells: [
      ...(settings.shards ? TIERS : []).map((tier) =>
        who.id === GM && tier === "miraculous" ? null : cell(who, tier, hand[tier], t(`tier.${tier}`)),
      ),
      ...heroCells(context, creature),
    ],
    hero: creature && heroView(context, creature),
    locked: fight && (isLocked(table, fight, "shard") || isLocked(table, fight, "hero")),
    down: creature && isFalling(context, creature) && t(`party.${creature.vitals.life === "dead" ? "dead" : "dying"}`),
    dead: creature?.vitals.life === "dead",
    differs: differs && t("party.differs", { n: known.points }),
    orphan: !creature && who.id !== GM,
  };
}

/** Every hand and every character's points, as one grid. */
export function partyView(context: Snapshot, heroes: Creature[]): object {
  const { table, world, settings } = context;
  const orphans = table.hands.filter(({ who, shards }) => who.id !== GM && size(shards) && !world.creature(who.id));
  const lockedFoes = game.combats.contents
    .flatMap((combat) => world.encounter(combat.id)?.fighters ?? [])
    .flatMap(({ creature }) => world.creature(creature ?? "") ?? [])
    .filter(
      ({ fight, home }) => fight && isLocked(table, fight, "shard") && !heroes.some((hero) => hero.home.id === home.id),
    );
  return {
    rows: [
      ...heroes.map((creature) => rowOf(context, creature.home, creature)),
      ...(settings.shards ? [...orphans.map(({ who }) => who), THE_GM] : []).map((who) => rowOf(context, who)),
    ],
    heirs: heroes.map(({ home }) => home),
    lockedFoes: lockedFoes.map(({ who }) => who),
  };
}

/** Sends what was typed in the grid, all or none. */
export async function saveGrid(): Promise<void> {
  const typed = [...prefs].filter(([key, value]) => key.startsWith(GRID) && value !== "");
  const changes = new Map<string, Adjustment>();
  for (const [key, value] of typed) {
    const [, holder = "", field = ""] = key.split("|");
    const change = changes.get(holder) ?? {};
    const shards = TIERS.includes(field as Tier) && { shards: { ...change.shards, [field]: Number(value) } };
    changes.set(holder, { ...change, ...(shards || { [field]: Number(value) }) });
  }
  const done =
    !typed.length || (await api.adjustAll([...changes].map(([holder, change]) => ({ holder, ...change })))).ok;
  if (done) for (const key of [...prefs.keys()]) if (key.startsWith(GRID)) forget(key);
}
