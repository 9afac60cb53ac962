import { request } from "../../foundry/queue/channel";
import { isServing, server } from "../../foundry/queue/server";
import { setSetting, setting, SETTING_MAX, settingChanged } from "../../foundry/settings";
import { saved } from "../../foundry/storage/store";
import { explainWhy, notify, t } from "../render/text";

/** Sets the stock in play to its setting. If that is refused, the setting goes back, and its GM is told. */
async function followStock(tier: "minor" | "moderate" | "major"): Promise<void> {
  const inPlay = (): number => Math.min(saved().table.stock[tier], SETTING_MAX);
  if (!saved().rev || setting(tier) === inPlay()) return;
  const { outcome } = await request({ type: "setStock", stock: { [tier]: setting(tier) } });
  if (outcome === "ok" || outcome === "timeout") return;
  notify("warn", t("data.stockKept", { tier: t(`tier.${tier}`), n: inPlay(), why: explainWhy(outcome) }));
  await setSetting(tier, inPlay());
}

/** A change to a setting of the starting stock also changes the stock in play. */
export function watchStock(): void {
  settingChanged.on((key, user = server().user) => {
    // Of a serving GM's tabs, only the one that serves.
    const own = user === server().user ? isServing() : user === game.user.id;
    if (own && (key === "minor" || key === "moderate" || key === "major")) void followStock(key);
  });
}
