/** A small made-up system that the module has no adapter for. The manual's example of an adapter is written for it. */
import { type Action, type Actor, ChatMessage, Roll, startClient } from "../../client/index";

const statsOf = (actor: Actor | null) => actor?.system as { grit: { now: number; most: number }; guard: number };

/** A card stores its total and verdict as markup, and what it was for in its flags. */
function rolling(kind: "attack" | "save" | "skill" | "damage", formula: string): Action {
  return async ({ actor, token, targets: [target] }) => {
    const roll = await new Roll(formula).evaluate();
    const dc = kind === "damage" ? undefined : kind === "attack" && target ? statsOf(target.actor).guard : 12;
    const verdict = dc === undefined ? "Damage" : Number(roll.total) >= dc ? "Success" : "Failure";
    return ChatMessage.create({
      speaker: ChatMessage.getSpeaker({ actor, token }),
      content: `<p class="lanterns-roll">${String(roll.total)}: ${verdict}</p>`,
      rolls: [roll],
      flags: { lanterns: { kind, dc, target: target?.uuid } },
    });
  };
}

startClient({
  init: () => undefined,
  hitPoints: (actor) => ({ value: statsOf(actor).grit.now, max: statsOf(actor).grit.most }),
  attack: rolling("attack", "1d20 + 5"),
  save: rolling("save", "1d20 + 2"),
  skill: rolling("skill", "1d20 + 3"),
  damage: rolling("damage", "1d8 + 3"),
  applyDamage({ actor }, amount) {
    const { now, most } = statsOf(actor).grit;
    return actor.update({ "system.grit.now": Math.min(Math.max(now - amount, 0), most) });
  },
});
