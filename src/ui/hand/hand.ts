import { api } from "../../api";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { setSetting, setting } from "../../foundry/settings";
import { acting, isTurn } from "../../rules/combat/turns";
import { handOf, THE_GM } from "../../rules/pouch/pouch";
import { TIERS } from "../../rules/model/shards";
import { controls, holderOf, isGms } from "../../rules/sides";
import type { Creature } from "../../rules/model/world";
import { MODULE_ID } from "../../util/module-id";
import { isDrawing } from "../draw/follow-deals";
import { openParty } from "../party";
import { openPouch } from "../pouch";
import type { Actions } from "../controls/controls";
import type { FormState } from "../controls/form-state";
import { creatures, encounterOf, mine, selected } from "../cards/people";
import { addKey } from "../controls/keys";
import { formOf, mount, redraw } from "../controls/slots";
import { render } from "../controls/templates";
import { type Gem, gemsOf, shownName, t } from "../words/text";
import { useEffect } from "../cards/use-effect";
import { openRules } from "../rules";
import { effectList, type EffectListView, type ListName } from "./effect-list";
import { type HeroView, heroView } from "../holdings/hero";
import { armedViews, type ExtraTurnView, extraTurnViews, type LastingView, lastingViews } from "../holdings/lasting";
import { moveWords } from "../holdings/moves";
import { makeMovable } from "./position";
import { suggestionsFor, type SuggestionsView } from "./suggestions";

const HAND = "hand";

/** The name, in the form state, of the gem that is open. What is picked in its list goes when it closes. */
const OPEN = "open";

/** The name, in the form state, of the player's creature whose hand the GM has asked to play. */
const PLAYED = "played";

/** What the strip itself shows. */
interface Strip {
  name: string;
  gems: Gem[];
  /** Its shards are still being pulled from the pouch, so it shows none. */
  drawing: boolean;
  hero?: HeroView;
}

interface HandView extends Strip {
  open?: ListName;
  list?: EffectListView;
  /** The GM's button that goes to the hand of the selected player's token, and back. */
  standIn?: { id: string; label: string };
  suggestions?: SuggestionsView;
  lasting: LastingView[];
  extraTurns: ExtraTurnView[];
  /** It is this creature's turn. */
  lit: boolean;
  welcome: boolean;
  /** The user has put it away, and only a button is left. */
  away: boolean;
  gm: boolean;
  shards: boolean;
}

/**
 * Whose hand it is: the selected token's; or a player's character; or, for the GM, their creature whose turn it is.
 * A GM selects players' tokens for many reasons, so such a hand takes the place of theirs only when they ask for it.
 */
function subjectOf(context: Snapshot): Creature | undefined {
  const { user, table } = context;
  const takesHand = (one: Creature): boolean =>
    user.gm ? isGms(table, one) || one.who.id === formOf(HAND).get(PLAYED) : controls(context, one) && !!one.hero;
  const token = creatures(context, selected()).find(takesHand);
  if (token) return token;
  if (!user.gm) return mine(context)[0];
  const encounter = encounterOf(context);
  const actor = encounter?.fighters.find(({ id }) => id === acting(table, encounter))?.creature;
  return creatures(context, [actor]).find((creature) => isGms(table, creature));
}

function standInOf(context: Snapshot, form: FormState): HandView["standIn"] {
  const played = form.get(PLAYED);
  if (played) return { id: played, label: t("hand.back") };
  const players = context.user.gm && form.get(OPEN) ? creatures(context, selected()) : [];
  const who = players.find((one) => !isGms(context.table, one))?.who;
  return who && { id: who.id, label: t("hand.play", { who: shownName(context, who) }) };
}

/** A Miraculous gem is shown only while one is held. The others always are, so that their effects can be read. */
function stripOf(context: Snapshot, subject?: Creature): Strip {
  const { table, settings } = context;
  const holder = subject ? holderOf(table, subject) : THE_GM;
  const drawing = isDrawing(holder.id);
  const everyday = TIERS.filter((tier) => tier !== "miraculous");
  const who = shownName(context, subject?.who ?? holder);
  return {
    name: subject && holder.id === THE_GM.id ? t("hand.gmFor", { who }) : who,
    drawing,
    gems: settings.shards && !drawing ? gemsOf(handOf(table, holder.id), everyday) : [],
    hero: subject && heroView(context, subject),
  };
}

/** The gems that can be opened. */
const gemsIn = ({ gems, hero }: Strip): ListName[] => [
  ...gems.map(({ tier }) => tier),
  ...(hero ? (["points"] as const) : []),
];

function handView(context: Snapshot, form: FormState): HandView | undefined {
  const { table, settings, user } = context;
  const subject = subjectOf(context);
  if (!(settings.shards || settings.heroPoints) || !(subject ?? user.gm)) return undefined;
  const strip = stripOf(context, subject);
  const away = setting("handAway");
  const open = away ? undefined : gemsIn(strip).find((gem) => gem === form.get(OPEN));
  const asked = (field: string): string | undefined => form.get(`${OPEN}.${field}`);
  const turns = extraTurnViews(context, encounterOf(context));
  return {
    ...strip,
    away,
    open,
    list: open && effectList(context, subject, open, strip.hero, asked),
    standIn: away ? undefined : standInOf(context, form),
    suggestions: subject && !open && !away ? suggestionsFor(context, subject, form.get("suggested.save")) : undefined,
    lasting: away ? [] : [...(subject ? lastingViews(context, subject) : []), ...armedViews(context)],
    extraTurns: turns.filter(({ waiting }) => !waiting),
    lit: !!subject?.fight && isTurn(table, subject.fight),
    welcome: !user.gm && !open && !away && !strip.drawing && !setting("handWelcomed"),
    gm: user.gm,
    shards: settings.shards,
  };
}

function dismissWelcome(): void {
  if (!setting("handWelcomed")) void setSetting("handWelcomed", true);
}

const actions: Actions = {
  useEffect,
  dismissWelcome,
  putAway({ form }) {
    form.forget(OPEN);
    return setSetting("handAway", !setting("handAway"));
  },
  openGem({ data, form }) {
    form.toggle(OPEN, data.gem);
    dismissWelcome();
  },
  disarm: ({ data: { id = "" } }) => api.disarm(id),
  endMove: ({ data: { token = "" } }) => moveWords?.endMove(token),
  endTurn: ({ data: { id = "" } }) => api.endTurn(id),
  openPouch: () => openPouch(),
  openParty,
  openRules({ form }) {
    form.forget(OPEN);
    return openRules();
  },
};

const frame = (): HTMLElement | null => document.getElementById(`${MODULE_ID}-hand`);

/** Opens the lowest gem that the user holds, unless one is open already, and moves the focus to it. */
export function openHand(): void {
  if (setting("handAway")) return void setSetting("handAway", false).then(openHand);
  const context = snapshot();
  const strip = stripOf(context, subjectOf(context));
  const gems = gemsIn(strip);
  const form = formOf(HAND);
  const gem = gems.find((one) => one === form.get(OPEN)) ?? strip.gems.find(({ count }) => count)?.tier ?? gems.at(-1);
  if (gem) form.set(OPEN, gem);
  redraw();
  frame()
    ?.querySelector<HTMLElement>(gem ? `[data-gem="${gem}"]` : "[data-action]")
    ?.focus();
}

/** The key binding goes to the hand, or closes and leaves it if the focus is there already. */
function onHandKey(): boolean {
  const focused = document.activeElement as HTMLElement | null;
  if (frame()?.contains(focused)) {
    focused?.blur();
    formOf(HAND).forget(OPEN);
    redraw();
  } else openHand();
  return true;
}

/** Adds the hand to the page itself: inside one of core's panels it would be faded and cramped. */
export function addHand(): void {
  Hooks.once("ready", () => {
    const element = Object.assign(document.createElement("div"), { id: `${MODULE_ID}-hand` });
    document.body.append(element);
    mount(HAND, element, { draw: (context, form) => render("hand/hand", handView(context, form)), actions });
    makeMovable(element);
  });
  Hooks.on("controlToken", () => formOf(HAND).forget(PLAYED));
  addKey("hand", "hand.key", "KeyH", onHandKey);
}
