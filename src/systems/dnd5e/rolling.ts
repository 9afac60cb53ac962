import type { Twice } from "../../rules/world";
import type { Host } from "../adapter";
import { releaseUnlessRolled, unattended } from "../common/rolling";
import { at, callAt, stringsAt } from "../../util/unknown";
import { deathCounters } from "./actor";
import { kindOf, targetsOf } from "./read";

export type D20Roll = Roll & { options: { advantageMode?: Twice; rollType?: string; fateShards?: object } };

/** Puts armed effects into a roll that has passed its dialog. A cancelled dialog leaves `rolls` empty. */
export function beforeDice(host: Host, [roll]: D20Roll[], config: unknown, message: unknown): void {
  // An attack's subject is its activity.
  const subject = at(config, "subject");
  const actor = subject instanceof Actor ? subject : at(subject, "actor");
  if (!roll || !(actor instanceof Actor)) return;
  const { options } = roll;
  const kind = stringsAt(config, "hookNames").includes("initiativeDialog") ? "initiative" : kindOf(options.rollType);
  if (kind === "death") options.fateShards = deathCounters(actor);
  if (at(config, "fateShards")) unattended(roll);
  // A roll that is not posted could never be charged for.
  if (!kind || at(message, "create") === false) return;
  const against = targetsOf(at(message, "data"));
  const claim = host.claim({ roller: actor.uuid, against, kind, twice: options.advantageMode ?? 0 });
  if (!claim) return;
  options.advantageMode = claim.twice;
  options.fateShards = { ...options.fateShards, armed: claim.ids };
  const { OperatorTerm, NumericTerm } = foundry.dice.terms;
  if (claim.bonus) {
    const bonus = new NumericTerm({ number: claim.bonus, options: { flavor: claim.label } });
    roll.terms.push(new OperatorTerm({ operator: "+" }), bonus);
  }
  callAt(roll, "configureModifiers");
  releaseUnlessRolled(claim, roll);
}

/** Resolves to the save's message. */
export async function rollSave(actor: Actor.Implementation, ability: string, target?: number): Promise<unknown> {
  const rollMode = game.release.generation < 14 ? "publicroll" : "public";
  const config = { ability, target, fateShards: true };
  return at(await callAt(actor, "rollSavingThrow", config, { configure: false }, { rollMode }), "0.parent");
}
