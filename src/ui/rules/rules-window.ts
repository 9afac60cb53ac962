import { rulesJournal } from "../../foundry/packs";
import type { Snapshot } from "../../foundry/read/snapshot";
import { EFFECT_IDS } from "../../rules/model/effect-ids";
import { type Tier, TIERS } from "../../rules/model/shards";
import { rulesOf } from "../../rules/model/rule-set";
import { isOn } from "../../rules/use/offer";
import { MODULE_ID } from "../../util/module-id";
import { type EffectButton, plainButton } from "../cards/effect-button";
import { render } from "../controls/templates";
import { showWindow } from "../controls/window";
import { t, tierName } from "../words/text";

/** The few sentences that hold for every shard, as this table plays. */
function shardSummary({ table }: Snapshot): string {
  const { lock, allyPair, predestination } = rulesOf(table);
  const keys = [
    "action",
    "standIn",
    allyPair ? "allyPair" : "allySingle",
    lock && "lock",
    predestination && "predestination",
  ];
  return keys.flatMap((key) => (key ? t(`summary.${key}`) : [])).join(" ");
}

/** Every effect that is in play, at this table's prices. */
function draw(context: Snapshot): string {
  const { shards, heroPoints } = context.settings;
  const cards = EFFECT_IDS.filter((id) => isOn(context, id)).map((id) => plainButton(context, id));
  const paidWith = (tier?: Tier): EffectButton[] => cards.filter((card) => card.tier === tier);
  const tiers = TIERS.map((tier) => ({ tier, label: tierName(tier), effects: paidWith(tier) }));
  return render("rules/rules-window", {
    shards: shards ? { title: t("shards"), summary: shardSummary(context), tiers } : undefined,
    points: heroPoints ? { title: t("heroPoints"), summary: t("summary.points"), effects: paidWith() } : undefined,
  });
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
    position: { width: 900, top: 16 },
    draw,
    actions: { openRulings },
  });
