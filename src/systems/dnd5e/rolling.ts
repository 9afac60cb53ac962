import type { RollKind } from "../../rules/model/world";
import type { ArmedEffects, Services } from "../adapter";
import { releaseUnlessRolled, unattended } from "../common/rolling";
import { deathCounters } from "./actor";
import { describeMessage } from "./message-data";
import { isQuickCard } from "./rsreforged";
import type { Actor5e, D20Roll5e, MessageConfig, RollConfig } from "./types";
import { uuidOf } from "../../util/uuid";

/** A roll lists the hooks that it fires, the most exact first. Those names are the same in every version. */
const KINDS_BY_HOOK = new Map<string, RollKind>([
  ["attack", "attack"],
  ["deathsave", "death"],
  ["savingthrow", "save"],
  ["skill", "skill"],
  ["tool", "skill"],
  ["initiativedialog", "initiative"],
  ["abilitycheck", "check"],
]);

const kindOf = ({ hookNames = [] }: RollConfig): RollKind | undefined =>
  hookNames.map((name) => KINDS_BY_HOOK.get(name.toLowerCase())).find(Boolean);

/** An attack's subject is its activity. A plain `[[/attack]]` link has none. */
const rollerOf = ({ subject }: RollConfig): Actor.Implementation | undefined =>
  subject instanceof Actor ? subject : (subject?.actor ?? undefined);

/**
 * Whether a roll will reach chat, where alone it can be charged for. Midi-QOL and RSReforged post no message for an
 * attack, but add it to the item's card.
 */
function reachesChat(kind: RollKind, config: RollConfig, message: MessageConfig): boolean {
  if (message.create !== false) return true;
  const inMidiCard = !!config.workflow && !config.workflow.useActiveDefence;
  return kind === "attack" && (inMidiCard || isQuickCard(message.data));
}

function applyArmed(roll: D20Roll5e, { ids, twice, bonus, label }: ArmedEffects): void {
  roll.options.advantageMode = twice;
  roll.options.fateShards = { ...roll.options.fateShards, armed: ids };
  const { OperatorTerm, NumericTerm } = foundry.dice.terms;
  if (bonus)
    roll.terms.push(
      new OperatorTerm({ operator: "+" }),
      new NumericTerm({ number: bonus, options: { flavor: label } }),
    );
  roll.configureModifiers();
}

/** Puts armed effects into a roll that has passed its dialog. A cancelled dialog leaves no roll. */
export function beforeDice(services: Services, [roll]: D20Roll5e[], config: RollConfig, message: MessageConfig): void {
  const [actor, kind] = [rollerOf(config), kindOf(config)];
  if (!roll || !actor || !kind) return;
  if (kind === "death") roll.options.fateShards = deathCounters(actor);
  if (config.fateShards) unattended(roll);
  if (!reachesChat(kind, config, message)) return;
  const against = describeMessage(message.data).targets;
  const armed = services.takeArmed({ roller: uuidOf(actor), against, kind, twice: roll.options.advantageMode ?? 0 });
  if (!armed) return;
  applyArmed(roll, armed);
  releaseUnlessRolled(armed, roll);
}

/** Resolves to the save's message. */
export async function rollSave(actor: Actor.Implementation, ability: string, target?: number): Promise<unknown> {
  const rollMode = game.release.generation < 14 ? "publicroll" : "public";
  const config = { ability, target, fateShards: true };
  const rolls = await (actor as Actor5e).rollSavingThrow(config, { configure: false }, { rollMode });
  return rolls?.[0]?.parent;
}
