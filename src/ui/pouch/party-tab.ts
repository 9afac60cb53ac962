import { distinct } from "../../rules/sides";
import type { Adjustment } from "../../api-types";
import { playedCombat } from "../../foundry/read/encounters";
import type { Snapshot } from "../../foundry/read/snapshot";
import { saved } from "../../foundry/storage/store";
import { isFalling } from "../../rules/damage/falls";
import { absentCharacters, backupOf } from "../../rules/hero/backup";
import { burnedOf, heroOf, knownOf, pointCap } from "../../rules/hero/hero";
import { usesAt } from "../../rules/hero/points";
import { handOf, THE_GM } from "../../rules/pouch/pouch";
import { size, type Tier, TIERS } from "../../rules/model/shards";
import type { Who } from "../../rules/model/table";
import { GM } from "../../rules/model/fields";
import type { Creature } from "../../rules/model/world";
import { type Named, nameFor } from "../../rules/secrets";
import { heroView } from "../holdings/hero";
import { locksOn } from "../holdings/lasting";
import { type Field, isEdited } from "../controls/fields";
import { creatures } from "../cards/people";
import { nameOf, shownName, t, tierName } from "../words/text";
import { successors } from "./losses";

const HERO_COLUMNS = { heroPoints: "hero", mythicTier: "mythic", mythicBurned: "burned" };
const MAX_MYTHIC_TIER = 10;
/** Miraculous shards that are typed in join the game, so only common sense limits them. */
const MAX_MIRACULOUS = 99;

type Column = Tier | keyof typeof HERO_COLUMNS;

interface Cell {
  holder: string;
  column: Column;
  value: number;
  max: number;
  label: string;
}

interface Row {
  name: string;
  /** The token or actor that is locked or down. */
  body?: string;
  /** Null where a column does not apply. */
  cells: (Cell | null)[];
  hero?: ReturnType<typeof heroView>;
  locked?: boolean;
  hasSpent?: boolean;
  down?: string;
  deathToConfirm?: boolean;
  /** Says that the character's own record is not what the ledger last knew. */
  differs?: string;
}

/** A character who is not in this world, and left shards or a record behind. */
interface Absent extends Who {
  hasShards: boolean;
  hasRecord: boolean;
  heirs: (Who & { selected: boolean })[];
}

export interface PartyView {
  columns: { icon: string; label: string }[];
  width: number;
  rows: Row[];
  absent: Absent[];
  lockedFoes: Who[];
}

const isTier = (column: string): column is Tier => TIERS.some((tier) => tier === column);
const columnLabel = (column: Column): string => (isTier(column) ? tierName(column) : t(`party.${column}`));

function cellOf(who: Named, column: Column, value: number, max: number): Cell {
  const label = t("party.cell", { who: nameOf(who), column: columnLabel(column) });
  return { holder: who.id, column, value, max: Math.max(max, value), label };
}

function shardCells(context: Snapshot, holder: Who): Row["cells"] {
  const { table, settings } = context;
  const who = nameFor(context, holder);
  const hand = handOf(table, who.id);
  return (settings.shards ? TIERS : []).map((tier) => {
    if (tier !== "miraculous") return cellOf(who, tier, hand[tier], table.stock[tier]);
    return who.id === GM ? null : cellOf(who, tier, hand[tier], MAX_MIRACULOUS);
  });
}

function heroCells(context: Snapshot, creature?: Creature): Row["cells"] {
  if (!context.settings.heroPoints) return [];
  if (!creature || !Array.isArray(creature.hero)) return [null, null, null];
  const { owned, mythic } = heroOf(context, creature);
  const who = nameFor(context, creature.home);
  return [
    cellOf(who, "heroPoints", owned, pointCap(context.table)),
    cellOf(who, "mythicTier", mythic?.tier ?? 0, MAX_MYTHIC_TIER),
    cellOf(who, "mythicBurned", burnedOf(mythic), usesAt(MAX_MYTHIC_TIER) - 1),
  ];
}

function characterRow(context: Snapshot, character: Creature): Row {
  const { table, settings } = context;
  const [creature = character] = creatures(context, [character.who.id]);
  const { fight, home, vitals } = creature;
  const known = knownOf(table, home.id);
  const { owned, available } = heroOf(context, creature);
  const differs = settings.heroPoints && known && known.points !== owned;
  const falling = isFalling(context, creature);
  return {
    name: shownName(context, home),
    body: creature.who.id,
    cells: [...shardCells(context, home), ...heroCells(context, creature)],
    hero: heroView(context, creature),
    locked: fight && locksOn(context, fight).length > 0,
    hasSpent: settings.heroPoints && available < owned,
    down: falling ? t(vitals.life === "dead" ? "party.dead" : "party.dying") : undefined,
    deathToConfirm: falling && vitals.life === "dead",
    differs: differs ? t("party.differs", { n: known.points }) : undefined,
  };
}

/** The row of the GM, or of a deleted character. */
const handRow = (context: Snapshot, who: Who): Row => ({
  name: shownName(context, who),
  cells: [...shardCells(context, who), ...heroCells(context)],
});

function lockedFoes(context: Snapshot, characters: Creature[]): Who[] {
  const { world } = context;
  const fighters = world.encounter(playedCombat()?.id ?? "")?.fighters ?? [];
  return distinct(fighters.flatMap(({ creature }) => world.creature(creature ?? "") ?? []))
    .filter(({ fight }) => fight && locksOn(context, fight).includes("shard"))
    .filter(({ home }) => !characters.some((character) => character.home.id === home.id))
    .map(({ who }) => who);
}

function absentOnes(context: Snapshot, characters: Creature[]): Absent[] {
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

/** Every hand and every character's points, as one grid. */
export function partyView(context: Snapshot, characters: Creature[]): PartyView {
  const { settings } = context;
  const absent = absentOnes(context, characters);
  const orphans = absent.filter(({ hasShards }) => hasShards);
  const columns = [
    ...(settings.shards ? TIERS : []).map((tier) => ({ icon: tier, label: columnLabel(tier) })),
    ...Object.entries(settings.heroPoints ? HERO_COLUMNS : {}).map(([id, icon]) => ({ icon, label: t(`party.${id}`) })),
  ];
  return {
    columns,
    width: columns.length + 1,
    rows: [
      ...characters.map((character) => characterRow(context, character)),
      ...(settings.shards ? [...orphans, THE_GM] : []).map((who) => handRow(context, who)),
    ],
    absent,
    lockedFoes: lockedFoes(context, characters),
  };
}

const cellsIn = (root: ParentNode, column?: Column): HTMLInputElement[] => [
  ...root.querySelectorAll<HTMLInputElement>(column ? `[data-column="${column}"]` : "[data-column]"),
];

/** Blames the edited ones among some cells, unless they have a fault of their own. */
function blame(cells: HTMLInputElement[], fault: string): void {
  for (const cell of cells) if (isEdited(cell) && cell.validity.valid) cell.setCustomValidity(fault);
}

/** Ascending takes the points away, and losing the power forgets the burned uses, so only typed numbers can clash. */
function checkMythic(row: Element): void {
  const [[points], [tier], [burned]] = [
    cellsIn(row, "heroPoints"),
    cellsIn(row, "mythicTier"),
    cellsIn(row, "mythicBurned"),
  ];
  if (!points || !tier?.validity.valid || !burned) return;
  if (!tier.valueAsNumber) {
    if (burned.valueAsNumber) blame([burned], t("reason.not-mythic"));
    return;
  }
  if (points.valueAsNumber) blame([points], t("reason.mythic"));
  const uses = usesAt(tier.valueAsNumber);
  if (burned.valueAsNumber >= uses) blame([tier, burned], t("party.tooManyBurned", { max: uses - 1 }));
}

/** Finds the numbers in the grid that are each in range, but do not go together. */
export function checkGrid(form: HTMLElement): void {
  const { table } = saved();
  for (const row of form.querySelectorAll("tbody")) checkMythic(row);
  for (const tier of TIERS.filter((one) => one !== "miraculous")) {
    const cells = cellsIn(form, tier);
    const held = cells.reduce((sum, cell) => sum + (cell.valueAsNumber || 0), 0);
    if (held > table.stock[tier]) blame(cells, t("party.tooMany", { held, n: table.stock[tier] }));
  }
}

/** The cells that were typed in. The others are not sent, so nobody's use in between is overwritten. */
export function gridChanges(edited: Field[]): (Adjustment & { holder: string })[] {
  const changes = new Map<string, Adjustment>();
  for (const { dataset, value } of edited) {
    const { holder = "", column = "" } = dataset;
    const before = changes.get(holder);
    const change = isTier(column)
      ? { shards: { ...before?.shards, [column]: Number(value) } }
      : { [column]: Number(value) };
    changes.set(holder, { ...before, ...change });
  }
  return [...changes].map(([holder, change]) => ({ holder, ...change }));
}
