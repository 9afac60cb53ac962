/** An imitation of dnd5e 5.3 and 6. The table's four roll buttons skip the dialog, as Shift does on a card's. */
import { type Action, type Actor, CONFIG, game, params, registerSheet, startClient } from "../../client/index";
import { Activity } from "./activity";
import { ActiveEffect5e, Actor5e, Combatant5e } from "./actor";
import { ChatMessage5e } from "./chat";
import { configure } from "./config";
import { aggregateDamageRolls, registerDice } from "./dice";
import { describe, originData } from "./message-data";
import { installMidi } from "./midi-qol";
import { installRsReforged } from "./rsreforged";
import type { MessageConfig } from "./rolling";
import { CharacterActorSheet, NPCActorSheet } from "./sheets";
import { installTidy } from "./tidy";
import { revert, transform } from "./transform";

const QUICK = { configure: false };

/** `?modules=midi-qol` turns one of these on. */
const MODULES = [
  { id: "midi-qol", title: "Midi-QOL (imitation)", version: "14.6.5", install: installMidi },
  { id: "rsreforged", title: "RSReforged (imitation)", version: "4.1.3", install: installRsReforged },
];

const acting =
  (run: (actor: Actor5e) => unknown): Action =>
  ({ actor }) =>
    actor instanceof Actor5e && run(actor);

function activityOf(actor: Actor, type: string): Activity | undefined {
  const item = actor.itemTypes[type]?.[0];
  return item && new Activity(item);
}

const from = (usage?: { id: string }): MessageConfig => ({
  data: originData(usage?.id),
});

startClient({
  init() {
    configure();
    registerDice();
    Object.assign(game.system, { dice: { aggregateDamageRolls } });
    CONFIG.Actor.documentClass = Actor5e;
    CONFIG.ActiveEffect.documentClass = ActiveEffect5e;
    CONFIG.ChatMessage.documentClass = ChatMessage5e;
    CONFIG.Combatant.documentClass = Combatant5e;
    registerSheet("Actor", "dnd5e", CharacterActorSheet, { types: ["character"], makeDefault: true });
    registerSheet("Actor", "dnd5e", NPCActorSheet, { types: ["npc"], makeDefault: true });
    installTidy();
    // Version 6 keeps these keys, for the sheet's mode and the Compendium Browser. A system's come before a module's.
    for (const key of ["KeyE", "KeyB"]) {
      game.keybindings.register("dnd5e", key, {
        name: key,
        editable: [{ key, modifiers: ["Shift"] }],
        onDown: () => true,
      });
    }
    const wanted = params.get("modules")?.split(",") ?? [];
    for (const { install, ...manifest } of MODULES.filter(({ id }) => wanted.includes(id))) {
      game.modules.set(manifest.id, { ...manifest, active: true });
      install();
    }
  },
  hitPoints: (actor) => (actor instanceof Actor5e ? actor.system.attributes.hp : undefined),
  attack: acting(async (actor) => {
    const weapon = activityOf(actor, "weapon");
    const usage = await weapon?.use();
    if (!Activity.automation) await weapon?.rollAttack({}, QUICK, from(usage));
  }),
  save: acting((actor) => actor.rollSavingThrow({ ability: "con" }, QUICK)),
  skill: acting((actor) => actor.rollSkill({}, QUICK)),
  damage: acting((actor) => {
    const weapon = activityOf(actor, "weapon");
    const usage = game.messages.contents
      .filter((message) => message instanceof ChatMessage5e)
      .findLast((message) => message.type === "usage" && describe(message).item === weapon?.item.uuid);
    return weapon?.rollDamage({ isCritical: usage?.lastAttackIsCritical }, QUICK, from(usage));
  }),
  applyDamage: ({ actor }, amount) => actor instanceof Actor5e && actor.applyDamage(amount),
  extraActions: {
    "Use weapon": acting((actor) => activityOf(actor, "weapon")?.use()),
    "Cast spell": acting((actor) => activityOf(actor, "spell")?.use()),
    "Death save": acting((actor) => actor.rollDeathSave({}, QUICK)),
    Initiative: acting((actor) => actor.rollInitiativeDialog()),
    "Wild Shape": acting(transform),
    "Revert form": acting(revert),
    "Long rest": acting((actor) => actor.longRest()),
  },
});
