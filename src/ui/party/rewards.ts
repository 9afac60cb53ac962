/** The GM's rewards. The first click unfolds what a character or everyone can be given, and the second gives it. */
import { api } from "../../api";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { checkHero, checkRoom } from "../../rules/hero/hero";
import { GM } from "../../rules/model/fields";
import { size } from "../../rules/model/shards";
import type { Creature } from "../../rules/model/world";
import { pouchOf } from "../../rules/pouch/pouch";
import { checkDraw } from "../../rules/pouch/session";
import type { Actions } from "../controls/controls";
import type { FormState } from "../controls/form-state";
import { isDrawing } from "../draw/follow-deals";
import { explainWhy, plural, shownName, t } from "../words/text";

/** In place of a character's id: all who have a seat tonight. */
export const EVERYONE = "everyone";

interface Gift {
  /** Its field in a reward. */
  kind: "shards" | "points";
  icon: string;
  label: string;
  /** What stands in its way, for some or for all. */
  warning?: string;
  isRefused: boolean;
}

export interface RewardView {
  to: string;
  /** Only while it is unfolded. */
  gifts?: Gift[];
}

/** Those whom a gift is meant for. Of everyone, only characters can be given points. */
function receivers(context: Snapshot, to: string, kind: string): Creature[] {
  const ids = to === EVERYONE ? context.table.session.seats.map(({ id }) => id) : [to];
  const named = ids.flatMap((id) => context.world.creature(id) ?? []);
  return kind === "points" ? named.filter((creature) => !checkHero(context, creature)) : named;
}

function shardGift(context: Snapshot, to: string): Gift[] {
  const { length } = receivers(context, to, "shards");
  const why = checkDraw(context, length);
  // That the GM has a Miraculous shard to trade first would give their draw away.
  const refusal = why === "pouch-short" || !isDrawing(GM) ? why : undefined;
  if (!length || !context.settings.shards) return [];
  const left = size(pouchOf(context.table));
  const shortage = left ? plural("reward.short", left) : t("reward.empty");
  const warning = refusal === "pouch-short" ? shortage : refusal && explainWhy(refusal);
  return [{ kind: "shards", icon: "pouch", label: t("reward.shard"), warning, isRefused: !!refusal }];
}

function pointGift(context: Snapshot, to: string): Gift[] {
  const heroes = receivers(context, to, "points");
  if (!heroes.length) return [];
  const passedOver = heroes.flatMap((hero) => {
    const why = checkRoom(context, [hero]);
    return why ? t(`reward.noRoom.${why}`, { who: shownName(context, hero.home) }) : [];
  });
  const isRefused = passedOver.length === heroes.length;
  return [{ kind: "points", icon: "hero", label: t("reward.heroPoint"), warning: passedOver.join(" "), isRefused }];
}

/** Nothing between sessions, or for those whom this table's rules can give nothing. */
export function rewardView(context: Snapshot, form: FormState, to: string): RewardView | undefined {
  const gifts = context.table.session.open ? [...shardGift(context, to), ...pointGift(context, to)] : [];
  return gifts.length ? { to, gifts: form.get("rewarding") === to ? gifts : undefined } : undefined;
}

export const rewardActions: Actions = {
  reward({ data: { to = "", kind = "" }, fields: { reason } }) {
    const actors = receivers(snapshot(), to, kind).map(({ home }) => ({ uuid: home.id }));
    return api.reward(actors, { [kind]: 1, reason });
  },
};
