import { entryFinished } from "../../foundry/transport/channel";
import { vacancy } from "../../foundry/election/serving-tab";
import type { Message } from "../../foundry/read/messages";
import { isRolled } from "../../foundry/read/recent";
import { recentD20s } from "../../foundry/read/rolls";
import { type Snapshot, snapshot } from "../../foundry/read/snapshot";
import { saved } from "../../foundry/storage/store";
import type { Entry } from "../../rules/model/entry";
import type { Armed } from "../../rules/model/table";
import { knownArmed } from "../../rules/secrets";
import { sees } from "../../rules/sides";
import { meets } from "../../rules/use/armed";
import { effectName, notify, shownName, t } from "../words/text";

/** Whether this user is counting on a readied effect: they readied it, or play its payer or the ally it was for. */
function isCountingOn({ world, user }: Snapshot, armed: Armed): boolean {
  const owners = [armed.who, armed.ally].flatMap((who) => world.creature(who?.id ?? "")?.owners ?? []);
  return armed.user === user.id || owners.includes(user.id);
}

function tellOfCancelled(entry: Entry): void {
  if (!entry.disarmed) return;
  const context = snapshot();
  for (const { effect, who } of entry.disarmed.filter((armed) => isCountingOn(context, armed))) {
    const values = { effect: effectName(effect), who: shownName(context, who) };
    notify("info", t("lasting.cancelled", values));
  }
}

function tellOfMissedRoll(message: Message): void {
  if (!saved().table.armed.length || !vacancy() || !isRolled(message)) return;
  const context = snapshot();
  const rolls = [...recentD20s(context.world, [message])].filter(([roll]) => sees(context.user.id, roll));
  for (const armed of knownArmed(context)) {
    const wasMeant = rolls.some(([roll]) => meets(context, armed, roll) === "yes");
    if (wasMeant && isCountingOn(context, armed))
      notify("warn", t("lasting.missed", { effect: effectName(armed.effect) }));
  }
}

/** Tells a user when a readied effect will not happen: something else cancelled it, or its roll came with no GM online. */
export function watchReadiedEffects(): void {
  entryFinished.on(tellOfCancelled);
  Hooks.on("createChatMessage", tellOfMissedRoll);
}
