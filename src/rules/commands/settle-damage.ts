import { changeHits, changeOf } from "../damage/change-hits";
import { type DamageChoice, damageChoices } from "../damage/choices";
import { pastDefenses } from "../damage/corrections";
import { addFollowUp, type StandingFollowUp } from "../damage/follow-ups";
import { reductionTerms } from "../damage/reductions";
import { tieTo } from "../damage/sources";
import type { Decided, Draft } from "../model/context";
import { id, rollIndex } from "../model/fields";
import { entryKey, hitKey, rollKey } from "../model/history";
import type { DamageRoll } from "../model/world";
import type { HitTerms } from "../model/writes";
import { command } from "./shared/command";

/** Ties the later change to the entry that called for it, so that undoing that entry takes this one back first. */
function dependOn({ entry }: Draft, { entry: id, cause }: StandingFollowUp): void {
  entry.touches.push(entryKey(id), rollKey(cause));
}

function carryOut(draft: Draft, roll: DamageRoll, choice: DamageChoice): void {
  const { entry, chance } = draft;
  const { victim, hit } = choice;
  const change = (terms: HitTerms): void => {
    if (victim && hit) changeHits(draft, victim, [changeOf(hit, { ...tieTo(roll, hit), ...terms })]);
  };
  switch (choice.kind) {
    case "reduced":
      entry.touches.push(entryKey(choice.pending.id), hitKey(choice.hit.id));
      change({ reduction: reductionTerms(draft, choice.pending, roll) });
      break;
    case "done":
      entry.touches.push(entryKey(choice.pending.id));
      break;
    case "corrected": {
      const { fixed, dice = [], followUp } = choice.correction;
      const applied = dice.reduce((sum, faces) => sum + chance.die(faces), fixed);
      dependOn(draft, followUp);
      change({ applied, amount: pastDefenses(choice.hit, roll, applied) });
      break;
    }
    default: {
      const { message, index, role, cause } = choice.followUp;
      // A critical miss is the one outcome that deals no splash either.
      const to = choice.kind === "hits" ? (roll.critical ? 3 : 2) : Number(!roll.splash);
      dependOn(draft, choice.followUp);
      addFollowUp(draft, roll, { message, index, role, cause, from: null, to, victim: victim?.who.id });
      if (hit && !hit.message) change({ struck: entry.id });
    }
  }
}

/** Makes one of a damage roll's choices. */
export const settleDamage = command({
  type: "settleDamage",
  fields: { message: id, roll: rollIndex, choice: id },
  anyone: true,
  decide(draft, { message, roll: index = 0, choice: id }): Decided {
    const roll = draft.world.damage(message, index);
    if (!draft.world.hasMessage(message)) return "invalid:message";
    const choice = roll && damageChoices(draft, roll).find((one) => one.id === id);
    if (!roll || !choice) return "invalid:damage";
    carryOut(draft, roll, choice);
    const { victim, kind } = choice;
    const audience = roll.audience && [...roll.audience, ...(victim?.owners ?? [])];
    return { type: "settleDamage", mode: kind, who: victim?.who, message, index, audience };
  },
  undo: { reach: "session" },
});
