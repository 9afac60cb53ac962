import type { Adjustment } from "../../api-types";
import type { Snapshot } from "../../foundry/read/snapshot";
import { saved } from "../../foundry/storage/store";
import { burnedOf, heroOf, knownOf, pointCap } from "../../rules/hero/hero";
import { usesAt } from "../../rules/hero/points";
import { handOf, THE_GM } from "../../rules/pouch/pouch";
import { type Tier, TIERS } from "../../rules/model/shards";
import type { Who } from "../../rules/model/table";
import { GM } from "../../rules/model/fields";
import type { Creature } from "../../rules/model/world";
import { type Named, nameFor } from "../../rules/secrets";
import { type Field, isEdited } from "../controls/fields";
import type { FormState } from "../controls/form-state";
import { render } from "../controls/templates";
import { isAnyoneDrawing, isDrawing } from "../draw/follow-deals";
import { nameOf, shownName, t, tierName } from "../words/text";
import { absentOnes } from "./absent";
import { deedRows } from "./deeds";
import { candidates, ticksOf } from "./next-deal";

const HERO_COLUMNS = { heroPoints: "hero", mythicTier: "mythic", mythicBurned: "burned" };
const MAX_MYTHIC_TIER = 10;
/** Miraculous shards that are typed in join the game, so only common sense limits them. */
const MAX_MIRACULOUS = 99;

type Column = Tier | keyof typeof HERO_COLUMNS;

interface Cell {
  holder: string;
  column: Column;
  /** Absent while the hand is being drawn. A number can be typed all the same, and ends that draw. */
  value?: number;
  drawing?: boolean;
  max: number;
  label: string;
}

interface Row {
  name: string;
  drawing: boolean;
  /** Null where a column does not apply. */
  cells: (Cell | null)[];
  /** The character's id, if they have spent a point that can be handed back. */
  spender?: string;
  /** Says that the character's own record is not what the ledger last knew. */
  differs?: string;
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
    if (tier === "miraculous" && who.id === GM) return null;
    const cell = cellOf(who, tier, hand[tier], tier === "miraculous" ? MAX_MIRACULOUS : table.stock[tier]);
    return isDrawing(who.id) ? { ...cell, value: undefined, drawing: true } : cell;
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

/** The row of a character; or, with no creature, that of the GM or of a deleted character. */
function rowOf(context: Snapshot, who: Who, creature?: Creature): Row {
  const known = knownOf(context.table, who.id);
  const hero = creature && context.settings.heroPoints ? heroOf(context, creature) : undefined;
  return {
    name: shownName(context, who),
    drawing: isDrawing(who.id),
    cells: [...shardCells(context, who), ...heroCells(context, creature)],
    spender: hero && hero.available < hero.owned ? who.id : undefined,
    differs: hero && known && known.points !== hero.owned ? t("party.differs", { n: known.points }) : undefined,
  };
}

/** Every hand and every character's points, as one grid; and the great deeds. */
export function drawEditTab(context: Snapshot, form: FormState): string {
  const { settings } = context;
  const characters = candidates(context, ticksOf(form));
  const orphans = absentOnes(context, characters).filter(({ hasShards }) => hasShards);
  const columns = [
    ...(settings.shards ? TIERS : []).map((tier) => ({ icon: tier, label: columnLabel(tier) })),
    ...Object.entries(settings.heroPoints ? HERO_COLUMNS : {}).map(([id, icon]) => ({ icon, label: t(`party.${id}`) })),
  ];
  return render("pouch/edit-tab", {
    columns,
    width: columns.length + 1,
    rows: [
      ...characters.map((character) => rowOf(context, character.home, character)),
      ...(settings.shards ? [...orphans, THE_GM] : []).map((who) => rowOf(context, who)),
    ],
    deeds: settings.shards ? deedRows(context) : [],
    // While somebody is drawing, nothing says which deeds have left the pouch.
    drawing: isAnyoneDrawing(),
  });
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
