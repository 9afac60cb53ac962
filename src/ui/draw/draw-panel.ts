import { api } from "../../api";
import type { Snapshot } from "../../foundry/read/snapshot";
import { EFFECT_IDS } from "../../rules/model/effect-ids";
import { type Tier, TIERS } from "../../rules/model/shards";
import { GM } from "../../rules/model/fields";
import { MODULE_ID } from "../../util/module-id";
import { swapsOf } from "./swaps";
import type { Actions } from "../controls/controls";
import type { FormState } from "../controls/form-state";
import { isMounted, mount } from "../controls/slots";
import { render } from "../controls/templates";
import { type Glyph, glyphOf } from "../words/pictures";
import { effectHint, effectName, plural, t, tableEffects, tierName } from "../words/text";
import { speak } from "../stage/speak";
import { draws, myDraw, pullTo, skipDraw } from "./follow-deals";
import { type Draw, isFinished, type Pull } from "./draws";
import { play } from "../stage/sounds";
import { stage } from "../stage/stage";

/** Up to this many shards each get a place of their own. More are stacked by tier. */
const PLACES = 3;
const SLOT = "draw";

interface EffectView {
  glyph: Glyph;
  name: string;
  hint: string;
}

/** A place beside the pouch: empty, or holding shards of one tier. */
interface PlaceView {
  tier?: Tier;
  name?: string;
  count?: number;
  effects?: EffectView[];
  /** The user has asked what its shards buy. */
  explained?: boolean;
  deeds?: string[];
  /** It came out with the last pull, as this one in a row, counting from 1. */
  arrival?: number;
}

const effectsOf = (tier: Tier): EffectView[] =>
  EFFECT_IDS.filter((id) => tableEffects()[id].tier === tier && !tableEffects()[id].off).map((id) => ({
    glyph: glyphOf(id),
    name: effectName(id),
    hint: effectHint(id),
  }));

function placesOf({ shards, pulled, pulledBefore }: Draw, explained?: string): PlaceView[] {
  const out = shards.slice(0, pulled);
  const stacks: Pull[][] =
    shards.length <= PLACES
      ? shards.map((_, i) => out.slice(i, i + 1))
      : [...new Set(out.map(({ tier }) => tier))].map((tier) => out.filter((shard) => shard.tier === tier));
  while (stacks.length < Math.min(PLACES, shards.length) && pulled < shards.length) stacks.push([]);
  let arrivals = 0;
  return stacks.map((stack, place) => {
    const top = stack.at(-1);
    if (!top) return {};
    return {
      tier: top.tier,
      name: tierName(top.tier),
      count: stack.length > 1 ? stack.length : undefined,
      effects: effectsOf(top.tier),
      explained: explained === String(place),
      deeds: stack.flatMap(({ deed }) => deed || []),
      arrival: out.indexOf(top) >= pulledBefore ? ++arrivals : undefined,
    };
  });
}

const hintOf = (draw: Draw): string =>
  isFinished(draw) ? t("draw.finished") : plural("draw.left", draw.shards.length - draw.pulled);

/** The name in the form state of the place that is explained. Each deal begins with none. */
const explainedIn = ({ deal }: Draw): string => `explained.${deal}`;

function drawPanel(context: Snapshot, form: FormState): string {
  const draw = myDraw();
  if (!draw) return "";
  const finished = isFinished(draw);
  const places = placesOf(draw, form.get(explainedIn(draw)));
  return render("draw/draw-panel", {
    art: `modules/${MODULE_ID}/assets/draw`,
    title: draw.holder === GM ? t("draw.titleGm") : t(finished ? "draw.titleDone" : "draw.title", { who: draw.name }),
    hint: hintOf(draw),
    places,
    explanation: places.find(({ explained }) => explained),
    // Each pull makes the pouch anew, which starts its animations again.
    pulled: draw.pulled,
    finished,
    several: draw.shards.length > 1,
    swaps: draw.holder === GM ? swapsOf(context) : [],
  });
}

function describe({ tier, deed }: Pull): string {
  const names = effectsOf(tier).map(({ name }) => name);
  const effects = game.i18n.getListFormatter({ type: "disjunction" }).format(names);
  return [t("draw.spoken", { tier: tierName(tier), effects }), deed].filter(Boolean).join(" ");
}

/** Pulls some of this user's shards. The best of them is the one that is heard. */
function pull(count: number): void {
  const draw = myDraw();
  const fresh = draw?.shards.slice(draw.pulled, draw.pulled + count) ?? [];
  const best = TIERS.findLast((tier) => fresh.some((shard) => shard.tier === tier));
  if (!draw || !best) return;
  pullTo(draw, draw.pulled + fresh.length);
  play(best);
  speak(fresh.map((shard) => describe(shard)).join(" "));
}

const actions: Actions = {
  pullOne: () => pull(1),
  pullAll: () => pull(Infinity),
  skip: () => skipDraw(),
  explain({ data: { place }, form }) {
    const draw = myDraw();
    if (!draw) return;
    form.toggle(explainedIn(draw), place);
    draws.prolong(draw);
  },
  done: () => {
    const mine = myDraw();
    draws.end((draw) => draw === mine);
  },
  swapMiraculous: ({ data }) => api.swapMiraculous(data.tier as Tier),
};

let offered: Draw | undefined;

/** Shows the large pouch for as long as this user has a draw. */
export function showDraw(): void {
  if (!isMounted(SLOT)) mount(SLOT, stage, { draw: drawPanel, actions });
  const draw = myDraw();
  if (!draw || draw === offered) return;
  offered = draw;
  // The GM's shards come out by themselves, and so need no click.
  if (draw.holder === GM) pull(Infinity);
  else {
    play("pouch");
    speak(hintOf(draw));
  }
}
