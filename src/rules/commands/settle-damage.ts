import { sessionOfPlay } from "../combat/openness";
import { turnRefOf } from "../combat/turns";
import { blowFrom, blowOn, type Due, landingAs, pastDefenses } from "../damage/amounts";
import { type DamageChoice, damageChoices } from "../damage/choices";
import { addFollowUps, type StandingFollowUp } from "../damage/follow-ups";
import { refTo, usualPools } from "../damage/hits";
import { addItem, setItems } from "../damage/writing";
import type { Decided, Draft } from "../model/context";
import { CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS } from "../model/degrees";
import { id, rollIndex } from "../model/fields";
import { entryKey, rollKey } from "../model/history";
import type { Blow } from "../model/hit-points";
import { PLAY, rulingsKey, tiesKey } from "../model/keys";
import type { Creature, DamageRoll, OpenHit } from "../model/world";
import { command } from "./shared/command";

/** Ties the later change to the entry that called for it, so that undoing that entry takes this one back first. */
function dependOn({ entry }: Draft, { entry: id, cause }: StandingFollowUp): void {
  entry.touches.push(entryKey(id), rollKey(cause));
}

const thrown = ({ chance }: Draft, { fixed, dice = [] }: Due): number =>
  dice.reduce((sum, faces) => sum + chance.die(faces), fixed);

function amend(draft: Draft, victim: Creature, { id, amended = [] }: OpenHit, blow: Blow): void {
  const changed = { amended: [...amended, { by: draft.entry.id, blow }] };
  const items = victim.health.list.items.map((item) =>
    item.id === id && item.type === "hit" ? { ...item, ...changed } : item,
  );
  draft.entry.touches.push(rulingsKey(id));
  setItems(draft, victim, items);
}

/** Lands a roll whole. Fate's share comes off as the list is played, so undoing a reduction leaves all of it dealt. */
function deal(draft: Draft, roll: DamageRoll, victim: Creature, due: Due): void {
  const [newest = roll] = draft.world.damageRolls();
  addItem(draft, victim, {
    type: "hit",
    id: draft.entry.id,
    session: sessionOfPlay(draft.table),
    stamp: victim.fight && turnRefOf(victim.fight.encounter),
    follows: [newest.message],
    kind: roll.kind,
    drains: usualPools(victim),
    ...landingAs(draft, roll, victim, due, blowOn(draft, roll, victim, thrown(draft, due))),
  });
}

function rule(draft: Draft, roll: DamageRoll, { kind, victim }: DamageChoice, verdict: StandingFollowUp): void {
  const { role, cause } = verdict;
  // A critical miss is the one outcome that deals no splash either.
  const [hit, miss] = [roll.critical ? CRITICAL_SUCCESS : SUCCESS, roll.splash ? CRITICAL_FAILURE : FAILURE];
  dependOn(draft, verdict);
  addFollowUps(draft, [
    { ...refTo(roll), role, cause, from: null, to: kind === "hits" ? hit : miss, victim: victim?.who.id },
  ]);
}

function carryOut(draft: Draft, roll: DamageRoll, choice: DamageChoice): void {
  const { victim, hit, verdict, due, blow } = choice;
  if (verdict) rule(draft, roll, choice, verdict);
  else if (victim && hit && blow) amend(draft, victim, hit, blow);
  else if (victim && hit && due) {
    const applied = thrown(draft, due);
    if (due.followUp) dependOn(draft, due.followUp);
    amend(draft, victim, hit, { ...blowFrom(roll, applied, pastDefenses(hit, roll, applied)), unheeded: hit.unheeded });
  } else if (victim && due) deal(draft, roll, victim, due);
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
    if (choice.rescue) return "closed";
    carryOut(draft, roll, choice);
    if (choice.victim) draft.entry.touches.push(rulingsKey(message, choice.victim.who.id));
    const { victim, kind } = choice;
    const audience = roll.audience && [...roll.audience, ...(victim?.owners ?? [])];
    return { type: "settleDamage", mode: kind, who: victim?.who, message, index, audience };
  },
  undo: {
    reach: "session",
    touches: ({ who, mode }) => ({
      changes: [PLAY, ...(who && (mode === "tie" || mode === "untie") ? [tiesKey(who.id)] : [])],
    }),
  },
});
