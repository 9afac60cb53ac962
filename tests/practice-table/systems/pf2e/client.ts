/** An imitation of Pathfinder 2e, and of Starfinder 2e, which differs only in its id. */
import { type Action, type Actor, CONFIG, game, registerSheet, startClient, ui } from "../../client/index";
import { castSpell, craft, treatWounds } from "./actions";
import { ActorPF2e } from "./actor";
import { addRerollMenu, ChatMessagePF2e } from "./chat";
import { Check } from "./check";
import { CombatantPF2e, EncounterPF2e } from "./encounter";
import { ItemPF2e } from "./item";
import { mergeDamage } from "./merge-damage";
import { CheckModifier, Modifier } from "./modifiers";
import { installModules } from "./modules";
import { Predicate } from "./predicate";
import { registerRolls } from "./rolls";
import { registerSettings, settings } from "./settings";
import { CharacterSheetPF2e, NPCSheetPF2e, restForTheNight } from "./sheet";

function own(actor: Actor): ActorPF2e {
  if (actor instanceof ActorPF2e) return actor;
  throw new Error(`${actor.name} is not one of this system's actors`);
}

/** A button's handler, given the roller and the first target. */
const rolling =
  (roll: (actor: ActorPF2e, target?: ActorPF2e) => unknown): Action =>
  ({ actor, targets }) =>
    roll(own(actor), targets[0]?.actor ? own(targets[0].actor) : undefined);

startClient({
  init() {
    CONFIG.Actor.documentClass = ActorPF2e;
    CONFIG.Item.documentClass = ItemPF2e;
    CONFIG.ChatMessage.documentClass = ChatMessagePF2e;
    CONFIG.Combat.documentClass = EncounterPF2e;
    CONFIG.Combatant.documentClass = CombatantPF2e;
    registerSettings();
    registerRolls();
    addRerollMenu();
    registerSheet("Actor", game.system.id, CharacterSheetPF2e, { types: ["character"], makeDefault: true });
    registerSheet("Actor", game.system.id, NPCSheetPF2e, { types: ["npc"], makeDefault: true });
    const actions = { craft, restForTheNight, treatWounds };
    Object.assign(game, { pf2e: { Check, CheckModifier, Modifier, Predicate, settings, actions } });
    installModules();
    Object.assign(globalThis, { practiceToolbelt: mergeDamage });
  },
  hitPoints: (actor) => own(actor).system.attributes.hp,
  attack: rolling((actor, target) => actor.system.actions[0]?.roll({ target })),
  save: rolling((actor, origin) => actor.saves.reflex.roll({ dc: { value: 15, visible: !origin }, origin })),
  skill: rolling((actor) => actor.skills.athletics.roll({ dc: { value: 15, visible: true } })),
  damage: rolling((actor, target) => actor.system.actions[0]?.damage({ target })),
  applyDamage: ({ actor, token }, damage) => own(actor).getContextualClone().applyDamage({ damage, token }),
  extraActions: {
    "Cast spell": rolling((actor) => {
      const spell = actor.items.find(({ type }) => type === "spell");
      return spell && castSpell(actor, spell);
    }),
    "Treat Wounds": rolling((actor) => treatWounds(actor)),
    "Flat check": rolling((actor) => actor.rollFlat(11)),
    Recovery: rolling(async (actor) => (await actor.rollRecovery()) ?? ui.notifications.warn("Nobody here is dying.")),
  },
});
