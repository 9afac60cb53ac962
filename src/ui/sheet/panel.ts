import { api } from "../../api";
import type { Snapshot } from "../../foundry/read/snapshot";
import { eventsOf, heroOf, nextMilestone, pointCap } from "../../rules/hero/hero";
import { seatOf } from "../../rules/pouch/pouch";
import { controls } from "../../rules/sides";
import type { Offer } from "../../rules/model/offer";
import { offersFor } from "../../rules/use/offer";
import type { Creature } from "../../rules/model/world";
import { heroView } from "../holdings/hero";
import { armedViews, lastingViews } from "../holdings/lasting";
import { isLeftToFall } from "../fall/fall";
import { heldBy } from "../holdings/shards";
import type { Actions } from "../controls/controls";
import { effectButton } from "../cards/effect-button";
import type { FormState } from "../controls/form-state";
import { hasBearing, savePicker, variantsOf } from "../cards/offers";
import { render } from "../controls/templates";
import { effectName, plural, t } from "../words/text";
import { lastChange } from "../words/undo";
import { useEffect } from "../cards/use-effect";
import { injuriesOf, injuryActions } from "../holdings/injury";

/** What the GM's fold can change. Each number of points is what that button would set. */
interface EditView {
  fewer?: string;
  more?: string;
  /** A point has been spent, and can be handed back. */
  canHandBack?: boolean;
  mythicTier?: number;
}

/** The list of burns grows for a whole campaign, so it is folded. */
function burnsOf(creature: Creature, unfolded: boolean): { summary: string; lines?: string[] } | undefined {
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

/** Refusals that the sheet already makes plain, so that a grey card would only be clutter. */
const GOES_WITHOUT_SAYING = ["no-hp", "cannot-act", "cannot-pay", "no-condition"];

/** A rescue is left out until it is needed. */
function belongsOnPanel(offer: Offer): boolean {
  const { effect, refusal } = offer;
  if (!hasBearing(offer)) return false;
  return effect.rescues ? !refusal : !GOES_WITHOUT_SAYING.includes(refusal ?? "");
}

function drawPoints(context: Snapshot, creature: Creature, form: FormState): string {
  const hero = heroView(context, creature);
  if (!hero) return "";
  const { owned, mythic } = heroOf(context, creature);
  const { level, mythicTier } = creature.vitals;
  const { gm } = context.user;
  const offers = offersFor(context, creature)
    .filter(({ effect }) => !effect.tier)
    .flatMap((offer) => variantsOf(context, offer, form.get("save")))
    .filter((offer) => belongsOnPanel(offer) && !isLeftToFall(context, offer));
  const cards = offers.map((offer) => effectButton(context, offer, { brief: true }));
  const milestone = t(owned < pointCap(context.table) ? "panel.milestone" : "panel.milestoneFull", {
    level: nextMilestone(level, context.table),
  });
  return render("sheet/points", {
    actor: creature.home.id,
    gm,
    title: mythic ? t("panel.mythic", mythic) : t("panel.points"),
    hero,
    milestone: mythic ? undefined : milestone,
    cards: cards.every(({ why }) => why) ? [] : cards,
    save: savePicker(creature, offers),
    injuries: injuriesOf(creature),
    burns: burnsOf(creature, !!form.get("burns")),
    canRest: !!mythic && mythic.left < mythic.perDay && controls(context, creature),
    // The GM is offered to follow the mythic tier on the system's own sheet.
    follow: gm && mythicTier !== mythic?.tier ? mythicTier : undefined,
    lastChange: gm ? lastChange(context, creature.home.id) : undefined,
    edit: gm && form.get("edit") ? editView(context, creature) : undefined,
  });
}

const hasHand = ({ table, settings }: Snapshot, { home, hero }: Creature): boolean =>
  settings.shards && !!(hero ?? seatOf(table, home.id));

/** The creature of a sheet, if it has points or a hand to show. */
export function subjectOfPanel(context: Snapshot, uuid: string): Creature | undefined {
  const creature = context.world.creature(uuid);
  return creature && (hasHand(context, creature) || heroView(context, creature)) ? creature : undefined;
}

export function drawPanel(context: Snapshot, uuid: string, form: FormState): string {
  const creature = subjectOfPanel(context, uuid);
  if (!creature) return "";
  return render("sheet/panel", {
    points: drawPoints(context, creature, form),
    hand: hasHand(context, creature) && heldBy(context, creature.home.id),
    // The hand and the tracker tell of a lock.
    lasting: [
      ...lastingViews(context, creature).filter(({ kind }) => kind !== "lock"),
      ...armedViews(context, creature),
    ],
  });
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
