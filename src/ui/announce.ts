import { refused } from "../api";
import { lateAnswer, request, settled } from "../foundry/channel";
import { isServing, server } from "../foundry/server";
import { setSetting, setting, settingChanged } from "../foundry/settings";
import { saved } from "../foundry/store";
import { now } from "../foundry/world";
import { LIMITS } from "../rules/fields";
import { lineOf } from "../rules/view";
import { lineView } from "./lines";
import { explainWhy, notify, t } from "./text";

/** Sets the stock in play to its setting. If that is refused, the setting goes back, and its GM is told. */
async function followStock(tier: "minor" | "moderate" | "major"): Promise<void> {
  // A setting reads as no more than this.
  const inPlay = (): number => Math.min(saved().table.stock[tier], LIMITS.shards / 4);
  if (!saved().rev || setting(tier) === inPlay()) return;
  const { outcome } = await request({ type: "setStock", stock: { [tier]: setting(tier) } });
  if (outcome === "ok" || outcome === "timeout") return;
  notify("warn", t("data.stockKept", { tier: t(`tier.${tier}`), n: inPlay(), why: explainWhy(outcome) }));
  await setSetting(tier, inPlay());
}

/** Says why a request was refused, and reads out what happens at the table to screen readers. */
export function announce(): void {
  const region = Object.assign(document.createElement("div"), { className: "fate-shards-live", role: "status" });
  document.body.append(region);
  refused.on((why) => notify("warn", explainWhy(why)));
  lateAnswer.on(({ outcome }) => {
    notify("info", outcome === "ok" ? t("late.done") : t("late.refused", { why: explainWhy(outcome) }));
  });
  settingChanged.on((key, user = server().user) => {
    // Of a serving GM's tabs, only the one that serves.
    const own = user === server().user ? isServing() : user === game.user.id;
    if (own && (key === "minor" || key === "moderate" || key === "major")) void followStock(key);
  });
  settled.on((entry) => {
    const context = now();
    const { title, details } = lineView(context, entry);
    const { dice, unchecked } = lineOf(context, entry);
    region.textContent = [title, dice && t("line.die", dice), ...details].filter(Boolean).join(" ");
    if (unchecked) notify("info", `${title} ${t("line.unchecked")}`);
  });
}
