import { api } from "../../api";
import type { Snapshot } from "../../foundry/read/snapshot";
import { eventsOf, heroOf, nextMilestone, pointCap } from "../../rules/hero/hero";
import { handOf, seatOf } from "../../rules/pouch/pouch";
import { controls } from "../../rules/sides";
import type { Offer } from "../../rules/model/offer";
import { offersFor } from "../../rules/use/offer";
import type { Creature } from "../../rules/model/world";
import { type HeroView, heroView } from "../holdings/hero";
import { armedViews, type LastingView, lastingViews } from "../holdings/lasting";
import { isLeftToFall } from "../fall/fall";
import { isDrawing } from "../draw/follow-deals";
import type { Actions } from "../controls/controls";
import { effectButton, type EffectButton } from "../cards/effect-button";
import type { FormState } from "../controls/form-state";
import { hasBearing, savePicker, variantsOf } from "../cards/offers";
import type { Picker } from "../controls/picker";
import { effectName, type Gem, gemsOf, plural, t } from "../words/text";
import { type LastChange, lastChange } from "../words/undo";
import { useEffect } from "../cards/use-effect";
import { injuriesOf, injuryActions, type InjuryView } from "../holdings/injury";

/** What the GM's fold can change. Each number of points is what that button would set. */
interface EditView {
  fewer?: string;
  more?: string;
  /** A point has been spent, and can be handed back. */
  canHandBack?: boolean;
  mythicTier?: number;
}

interface PointsView {
  title: string;
  hero: HeroView;
  milestone?: string;
  cards: EffectButton[];
  save?: Picker;
  injuries: InjuryView[];
  /** The list of burns grows for a whole campaign, so it is folded. */
  burns?: { summary: string; lines?: string[] };
  canRest: boolean;
  /** The mythic tier on the system's own sheet, where the GM can be offered to follow it. */
  follow?: number;
  edit?: EditView;
  lastChange?: LastChange;
}

interface PanelView {
  actor: string;
  gm: boolean;
  points?: PointsView;
  shards?: { title: string; drawing: boolean; gems: Gem[]; deeds: string[] };
  lasting: LastingView[];
}

function burnsOf(creature: Creature, unfolded: boolean): PointsView["burns"] {
  const burns = eventsOf(creature).filter((event) => event.type === "burn");
  if (!burns.length) return undefined;
  const lines = burns.map(({ mythic, points, effect }) =>
    plural(mythic ? "panel.burnedUses" : "panel.burned", points, { effect: effectName(effect) }),
  );
  const total = burns.reduce((sum, { points }) => sum + points, 0);
  return { summary: t("panel.burns", { n: total }), lines: unfolded ? lines : undefined };
}

function editView(context: Snapshot, creature: Creature): EditView {
  const { owned, available, mythic } = heroOf(context, creature);
  if (mythic) return { mythicTier: mythic.tier };
  return {
    canHandBack: available < owned,
    fewer: owned > 0 ? String(owned - 1) : undefined,
    more: owned < pointCap(context.table) ? String(owned + 1) : undefined,
  };
}

/** A rescue is only clutter until it is needed, and so is healing where hit points cannot be changed, and all that the fallen cannot do. */
function belongsOnPanel(offer: Offer): boolean {
  const { effect, refusal } = offer;
  if (effect.tier || !hasBearing(offer)) return false;
  return effect.rescues ? !refusal : refusal !== "no-hp" && refusal !== "cannot-act";
}

function pointsView(context: Snapshot, creature: Creature, form: FormState): PointsView | undefined {
  const hero = heroView(context, creature);
  if (!hero) return undefined;
  const { owned, mythic } = heroOf(context, creature);
  const { level, mythicTier } = creature.vitals;
  const { gm } = context.user;
  const offers = offersFor(context, creature)
    .filter((offer) => belongsOnPanel(offer) && !isLeftToFall(context, offer))
    .flatMap((offer) => variantsOf(context, offer, form.get("save")));
  const milestone = t(owned < pointCap(context.table) ? "panel.milestone" : "panel.milestoneFull", {
    level: nextMilestone(level, context.table),
  });
  return {
    title: mythic ? t("panel.mythic", mythic) : t("panel.points"),
    hero,
    milestone: mythic ? undefined : milestone,
    cards: offers.map((offer) => effectButton(context, offer, { brief: true })),
    save: savePicker(creature, offers),
    injuries: injuriesOf(creature),
    burns: burnsOf(creature, !!form.get("burns")),
    canRest: !!mythic && mythic.left < mythic.perDay && controls(context, creature),
    follow: gm && mythicTier !== mythic?.tier ? mythicTier : undefined,
    lastChange: gm ? lastChange(context, creature.home.id) : undefined,
    edit: gm && form.get("edit") ? editView(context, creature) : undefined,
  };
}

function shardsView({ table, settings }: Snapshot, { home, hero }: Creature): PanelView["shards"] {
  if (!settings.shards || !(hero ?? seatOf(table, home.id))) return undefined;
  const title = t("shards");
  if (isDrawing(home.id)) return { title, drawing: true, gems: [], deeds: [] };
  const deeds = table.deeds.flatMap(({ holder, name }) => (holder === home.id && name) || []);
  return { title, drawing: false, gems: gemsOf(handOf(table, home.id)), deeds };
}

/** The sheet panel of an actor, or nothing for one with neither points nor a hand. */
export function panelView(context: Snapshot, uuid: string, form: FormState): PanelView | undefined {
  const creature = context.world.creature(uuid);
  if (!creature) return undefined;
  const points = pointsView(context, creature, form);
  const shards = shardsView(context, creature);
  if (!points && !shards) return undefined;
  const lasting = [...lastingViews(context, creature), ...armedViews(context, creature)];
  return { actor: creature.home.id, gm: context.user.gm, points, shards, lasting };
}

export const panelActions: Actions = {
  ...injuryActions,
  useEffect,
  disarm: ({ data: { id = "" } }) => api.disarm(id),
  undo: ({ data: { id = "" } }) => api.undo(id),
  returnPoint: ({ data: { actor = "" } }) => api.returnPoint({ uuid: actor }),
  rest: ({ data: { actor = "" } }) => api.rest({ uuid: actor }),
  setPoints: ({ data: { actor = "", points } }) => api.adjust({ uuid: actor }, { heroPoints: Number(points) }),
  setMythicTier: ({ data: { actor = "", mythicTier }, fields }) =>
    api.adjust({ uuid: actor }, { mythicTier: Number(mythicTier ?? fields.mythicTier) }),
};
