import { api } from "../../api";
import { chance } from "../../foundry/chance";
import { injuryTable } from "../../foundry/packs";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { eventsOf, heroOf, MAX_POINTS, nextMilestone } from "../../rules/hero/hero";
import { handOf, seatOf } from "../../rules/pouch/pouch";
import { offersFor } from "../../rules/use/offer";
import { controls } from "../../rules/sides";
import type { Creature } from "../../rules/world";
import { actions } from "../render/actions";
import { rowOf } from "../render/effect-button";
import { buttonsFor, heroView, lastingOf, savesFor } from "../hand/holdings";
import { pref } from "../render/form-state";
import { render } from "../render/templates";
import { effectName, gemsOf, plural, t } from "../render/text";

/** A button that has no bearing on this character is left out. Any other says why it cannot be used. */
const IRRELEVANT = ["not-allowed", "mythic", "not-mythic", "not-dying", "no-hp"];

function heroPanel(context: Snapshot, creature: Creature): object {
  const { owned, mythic } = heroOf(context, creature);
  const events = eventsOf(creature);
  const { level, mythicTier } = creature.vitals;
  const offers = offersFor(context, creature).filter(
    ({ effect, refusal = "" }) => !effect.tier && !IRRELEVANT.includes(refusal),
  );
  const cards = offers.flatMap((offer) => buttonsFor(context, offer));
  const actor = creature.home.id;
  return {
    cards,
    saves: savesFor(creature, cards),
    rows: rowOf(cards).map((row) => ({ ...row, whys: [] })),
    milestone:
      !mythic && t(owned < MAX_POINTS ? "panel.milestone" : "panel.milestoneFull", { level: nextMilestone(level) }),
    burned: events.flatMap((e) =>
      e.type === "burn"
        ? plural(e.mythic ? "panel.burnedUses" : "panel.burned", e.points, { effect: effectName(e.effect) })
        : [],
    ),
    injuries: events.filter(({ type }) => type === "injury").map((injury) => ({ ...injury, actor })),
    rest: mythic && mythic.left < mythic.perDay && controls(context, creature),
    tier: mythic?.tier ?? 0,
    fewer: !mythic && owned > 0 && String(owned - 1),
    more: !mythic && owned < MAX_POINTS && String(owned + 1),
    follow: !!mythicTier && mythicTier !== mythic?.tier && mythicTier,
  };
}

/** The sheet panel of an actor, or nothing for one with neither points nor a hand. */
export function drawPanel(context: Snapshot, uuid: string): string {
  const { table, settings, user } = context;
  const creature = context.world.creature(uuid);
  if (!creature) return "";
  const actor = creature.home.id;
  const hero = heroView(context, creature);
  const shards = settings.shards && (!!creature.hero || !!seatOf(table, actor));
  if (!hero && !shards) return "";
  return render("sheet/panel", {
    ...(hero && heroPanel(context, creature)),
    ...{ actor, hero, shards, gm: user.gm, editing: user.gm && pref(`edit.${actor}`) },
    gems: gemsOf(handOf(table, actor)),
    deeds: table.deeds.flatMap(({ holder, name }) => (holder === actor && name) || []),
    lasting: lastingOf(context, creature),
  });
}

/** The injury table for each kind of damage. */
const TABLES: [RegExp, string][] = [
  [/fire/, "Fire0000"],
  [/cold/, "Cold0000"],
  [/acid/, "Acid0000"],
  [/electric|lightning|sonic|thunder/, "Shock000"],
  [/slash|pierc|bludgeon|physical|bleed|untyped|^$/, "Physical"],
];

/** Draws an injury by the kind of damage, and by its amount against the character's hit points (H9). */
async function drawInjury(context: Snapshot, uuid: string, id: string): Promise<unknown> {
  const creature = context.world.creature(uuid);
  const injury =
    creature &&
    eventsOf(creature)
      .filter((event) => event.type === "injury")
      .find((e) => e.id === id);
  const kind = TABLES.find(([words]) => words.test(injury?.kind ?? ""))?.[1] ?? "Other000";
  const share = (injury?.amount ?? 0) / (creature?.vitals.max ?? 1);
  const table = await injuryTable(kind);
  const total = 3 * Math.min(2, Math.floor(share || 0)) + chance.die(3);
  const result = table?.results.find(({ range }) => Number(range[0]) === total);
  return api.setInjury({ uuid }, { id, text: result?.name, cure: result?.description });
}

export function addPanelActions(): void {
  Object.assign(actions, {
    points: (uuid: string, n: string) => api.adjust({ uuid }, { heroPoints: Number(n) }),
    tier: (uuid: string, n: string) => api.adjust({ uuid }, { mythicTier: Number(n) }),
    injure: (uuid: string, id: string, text?: string, cure?: string) => api.setInjury({ uuid }, { id, text, cure }),
    heal: (uuid: string, id: string) => api.setInjury({ uuid }, { id, remove: true }),
    drawInjury: (uuid: string, id: string) => drawInjury(snapshot(), uuid, id),
  });
}
