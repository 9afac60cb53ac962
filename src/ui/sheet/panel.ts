import { api } from "../../api";
import type { Snapshot } from "../../foundry/read/snapshot";
import { eventsOf, heroOf, MAX_POINTS, nextMilestone } from "../../rules/hero/hero";
import { handOf, seatOf } from "../../rules/pouch/pouch";
import { offersFor } from "../../rules/use/offer";
import { controls } from "../../rules/sides";
import type { Creature } from "../../rules/world";
import type { Actions } from "../render/controls";
import { useEffect } from "../render/use-effect";
import { injuriesOf, injuryActions } from "./injury";
import { rowOf } from "../render/effect-button";
import { buttonsFor, heroView, lastingOf, savesFor } from "../hand/holdings";
import type { FormState } from "../render/form-state";
import { render } from "../render/templates";
import { effectName, gemsOf, plural, t } from "../render/text";

/** A button that has no bearing on this character is left out. Any other says why it cannot be used. */
const IRRELEVANT = ["not-allowed", "mythic", "not-mythic", "not-dying", "no-hp"];

function heroPanel(context: Snapshot, creature: Creature, form: FormState): object {
  const { owned, mythic } = heroOf(context, creature);
  const events = eventsOf(creature);
  const { level, mythicTier } = creature.vitals;
  const offers = offersFor(context, creature).filter(
    ({ effect, refusal = "" }) => !effect.tier && !IRRELEVANT.includes(refusal),
  );
  const cards = offers.flatMap((offer) => buttonsFor(context, offer, form.get("save")));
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
    injuries: injuriesOf(creature),
    rest: mythic && mythic.left < mythic.perDay && controls(context, creature),
    tier: mythic?.tier ?? 0,
    fewer: !mythic && owned > 0 && String(owned - 1),
    more: !mythic && owned < MAX_POINTS && String(owned + 1),
    follow: !!mythicTier && mythicTier !== mythic?.tier && mythicTier,
  };
}

/** The sheet panel of an actor, or nothing for one with neither points nor a hand. */
export function drawPanel(context: Snapshot, uuid: string, form: FormState): string {
  const { table, settings, user } = context;
  const creature = context.world.creature(uuid);
  if (!creature) return "";
  const actor = creature.home.id;
  const hero = heroView(context, creature);
  const shards = settings.shards && (!!creature.hero || !!seatOf(table, actor));
  if (!hero && !shards) return "";
  return render("sheet/panel", {
    ...(hero && heroPanel(context, creature, form)),
    ...{ actor, hero, shards, gm: user.gm, editing: user.gm && form.get("edit") },
    gems: gemsOf(handOf(table, actor)),
    deeds: table.deeds.flatMap(({ holder, name }) => (holder === actor && name) || []),
    lasting: lastingOf(context, creature),
  });
}

export const panelActions: Actions = {
  ...injuryActions,
  useEffect,
  disarm: ({ data: { id = "" } }) => api.disarm(id),
  rest: ({ data: { actor = "" } }) => api.rest({ uuid: actor }),
  setPoints: ({ data: { actor = "", points } }) => api.adjust({ uuid: actor }, { heroPoints: Number(points) }),
  setMythicTier: ({ data: { actor = "", mythicTier }, fields }) =>
    api.adjust({ uuid: actor }, { mythicTier: Number(mythicTier ?? fields.mythicTier) }),
};
