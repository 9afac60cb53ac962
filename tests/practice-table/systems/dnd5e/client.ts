/** An imitation of dnd5e 5.3. The table's four roll buttons skip the dialog, as Shift does on a card's. */
import { type Action, type Actor, CONFIG, game, getProperty, registerSheet, startClient } from "../../client/index";
import { Activity } from "./activity";
import { ActiveEffect5e, Actor5e, Combatant5e } from "./actor";
import { ChatMessage5e } from "./chat";
import { configure } from "./config";
import { registerDice } from "./dice";
import type { MessageConfig } from "./rolling";
import { CharacterActorSheet, NPCActorSheet } from "./sheets";
import { installTidy } from "./tidy";

const QUICK = { configure: false };

const acting =
  (run: (actor: Actor5e) => unknown): Action =>
  ({ actor }) =>
    actor instanceof Actor5e && run(actor);

function activityOf(actor: Actor, type: string): Activity | undefined {
  const item = actor.itemTypes[type]?.[0];
  return item && new Activity(item);
}

const from = (usage?: { id: string }): MessageConfig => ({
  data: { flags: { dnd5e: { originatingMessage: usage?.id } } },
});

startClient({
  init() {
    configure();
    registerDice();
    CONFIG.Actor.documentClass = Actor5e;
    CONFIG.ActiveEffect.documentClass = ActiveEffect5e;
    CONFIG.ChatMessage.documentClass = ChatMessage5e;
    CONFIG.Combatant.documentClass = Combatant5e;
    registerSheet("Actor", "dnd5e", CharacterActorSheet, { types: ["character"], makeDefault: true });
    registerSheet("Actor", "dnd5e", NPCActorSheet, { types: ["npc"], makeDefault: true });
    installTidy();
  },
  hitPoints: (actor) => (actor instanceof Actor5e ? actor.system.attributes.hp : undefined),
  attack: acting(async (actor) => {
    const weapon = activityOf(actor, "weapon");
    await weapon?.rollAttack({}, QUICK, from(await weapon.use()));
  }),
  save: acting((actor) => actor.rollSavingThrow({ ability: "con" }, QUICK)),
  skill: acting((actor) => actor.rollSkill({}, QUICK)),
  damage: acting((actor) => {
    const weapon = activityOf(actor, "weapon");
    const usage = game.messages.contents
      .filter((message) => message instanceof ChatMessage5e)
      .findLast(
        (message) => message.type === "usage" && getProperty(message, "flags.dnd5e.item.uuid") === weapon?.item.uuid,
      );
    return weapon?.rollDamage({ isCritical: usage?.lastAttackIsCritical }, QUICK, from(usage));
  }),
  applyDamage: ({ actor }, amount) => actor instanceof Actor5e && actor.applyDamage(amount),
  extraActions: {
    "Use weapon": acting((actor) => activityOf(actor, "weapon")?.use()),
    "Cast spell": acting((actor) => activityOf(actor, "spell")?.use()),
    "Death save": acting((actor) => actor.rollDeathSave({}, QUICK)),
    Initiative: acting((actor) => actor.rollInitiativeDialog()),
    "Long rest": acting((actor) => actor.longRest()),
  },
});
