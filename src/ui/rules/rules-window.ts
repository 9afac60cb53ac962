import { rulesJournal } from "../../foundry/packs";
import type { Snapshot } from "../../foundry/read/snapshot";
import { EFFECT_IDS, type EffectId } from "../../rules/model/effect-ids";
import { TIERS } from "../../rules/model/shards";
import { rulesOf } from "../../rules/model/rule-set";
import { isOn } from "../../rules/use/offer";
import { MODULE_ID } from "../../util/module-id";
import { type EffectButton, plainButton } from "../cards/effect-button";
import { render } from "../controls/templates";
import { showWindow } from "../controls/window";
import { effectName, t, tierName } from "../words/text";

/** The few sentences that hold for every shard, as this table plays. */
function shardSummary({ table }: Snapshot): string[] {
  const { lock, allyPair, predestination } = rulesOf(table);
  const keys = [
    "action",
    "standIn",
    allyPair ? "allyPair" : "allySingle",
    lock && "lock",
    predestination && "predestination",
  ];
  return keys.flatMap((key) => (key ? t(`summary.${key}`) : []));
}

/** An effect that has another name against a foe is listed under both. */
function cardOf(context: Snapshot, id: EffectId): EffectButton {
  const names = new Set([effectName(id), effectName(id, true)]);
  return { ...plainButton(context, id), name: [...names].join(" / ") };
}

const POINT_ROWS = [
  { currency: "spend", icon: "hero", key: "hand.row.spend" },
  { currency: "burn", icon: "burned", key: "hand.row.burn" },
  { currency: "expend", icon: "mythic", key: "hand.mythic" },
];

/** Every effect that is in play, at this table's prices, in a row for each thing that pays. */
function draw(context: Snapshot): string {
  const { shards, heroPoints } = context.settings;
  const cards = EFFECT_IDS.filter((id) => isOn(context, id)).map((id) => cardOf(context, id));
  const tiers = TIERS.map((tier) => ({
    tier,
    icon: tier,
    label: tierName(tier),
    effects: cards.filter((card) => card.tier === tier),
  }));
  const points = POINT_ROWS.map(({ currency, icon, key }) => ({
    currency,
    icon,
    label: t(key),
    effects: cards.filter((card) => card.currency === currency),
  })).filter(({ effects }) => effects.length);
  const sections = [
    shards && { title: t("shards"), summary: shardSummary(context), rows: tiers },
    heroPoints && { title: t("heroPoints"), summary: [t("summary.points"), t("summary.mythic")], rows: points },
  ];
  return render("rules/rules-window", { sections: sections.filter(Boolean) });
}

async function openRulings(): Promise<void> {
  const journal = await rulesJournal();
  // The types allow for a V1 sheet too, but core has had only a V2 one for journals since version 13.
  const sheet = journal?.sheet as foundry.applications.api.ApplicationV2.Any | null | undefined;
  await sheet?.render({ force: true });
}

/** The rules on one screen. The rulings behind them are a journal, one click further. */
export const showRules = (): Promise<void> =>
  showWindow({
    id: `${MODULE_ID}-rules`,
    title: () => t("rules"),
    icon: "fa-solid fa-gem",
    position: { width: 980, top: 16 },
    draw,
    actions: { openRulings },
  });
