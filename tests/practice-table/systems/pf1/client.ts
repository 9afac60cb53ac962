/** Pathfinder 1e, version 11: its data, hooks and cards, with just enough rules to make them. */
import {
  type Action,
  type Actor,
  ActorSheet,
  ChatMessage,
  Combat,
  Combatant,
  CONFIG,
  type Data,
  game,
  type InitiativeOptions,
  registerSheet,
  type Roll,
  startClient,
  type V1Options,
} from "../../client/index";
import { ItemPF } from "./action";
import { ActorPF, CONDITIONS } from "./actor";
import { ChatMessagePF } from "./chat";
import { D20RollPF, d20Roll, DamageRoll, RollPF } from "./dice";
import { SAVES } from "./markup";

class CombatantPF extends Combatant {
  /** The modifier is added again in hundredths, to break ties. */
  override getInitiativeRoll(): Roll {
    return new D20RollPF("1d20[Check] + 2[Initiative] + (2 / 100)[Tiebreaker]", {}, { flavor: "Initiative Check" });
  }
}

class CombatPF extends Combat {
  /** Fires none of the system's roll hooks. */
  override async rollInitiative(ids: string | string[], { updateTurn = true }: InitiativeOptions = {}): Promise<this> {
    const acting = this.combatant;
    const [updates, messages]: [Data[], Data[]] = [[], []];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll().evaluate();
      const speaker = ChatMessage.getSpeaker({ actor: combatant.actor, token: combatant.token });
      const data = { speaker, flags: { core: { initiativeRoll: true } }, system: { combat: this.id } };
      const options = { create: false, subject: { core: "init" }, rollMode: combatant.hidden ? "gmroll" : undefined };
      updates.push({ _id: combatant.id, initiative: roll.total });
      messages.push((await roll.toMessage(data, options)) as Data);
    }
    await this.updateEmbeddedDocuments("Combatant", updates, { turnEvents: false });
    if (updateTurn && acting) await this.update({ turn: this.turns.indexOf(acting) }, { turnEvents: false });
    await CONFIG.ChatMessage.documentClass.createDocuments(messages);
    return this;
  }
}

class ActorSheetPF extends ActorSheet {
  static override get defaultOptions(): V1Options {
    return { classes: ["pf1", "sheet", "actor"], width: 620, template: "systems/pf1/sheet.hbs" };
  }
  override async getData(): Promise<Data> {
    return { ...(await super.getData()), system: this.actor.system, conditions: this.actor.effects.contents };
  }
}
class ActorSheetPFCharacter extends ActorSheetPF {}
class ActorSheetPFNPC extends ActorSheetPF {}

function ofSystem(actor: Actor): ActorPF {
  if (actor instanceof ActorPF) return actor;
  throw new Error(`${actor.name} is not a pf1 actor`);
}

const using =
  (name: string, options: Parameters<ItemPF["use"]>[0]): Action =>
  ({ actor }) =>
    (actor.items.find((item) => item.name === name) as ItemPF | undefined)?.use(options);

startClient({
  init() {
    CONFIG.Actor.documentClass = ActorPF;
    CONFIG.Item.documentClass = ItemPF;
    CONFIG.ChatMessage.documentClass = ChatMessagePF;
    CONFIG.Combat.documentClass = CombatPF;
    CONFIG.Combatant.documentClass = CombatantPF;
    CONFIG.Dice.rolls = [RollPF, ...CONFIG.Dice.rolls, D20RollPF, DamageRoll];
    CONFIG.statusEffects = [...CONDITIONS.values()].map(({ id, name, texture }) => ({ id, name, img: texture }));
    registerSheet("Actor", "pf1", ActorSheetPFCharacter, { types: ["character"], makeDefault: true });
    registerSheet("Actor", "pf1", ActorSheetPFNPC, { types: ["npc"], makeDefault: true });

    const variants = { pc: { useWoundsAndVigor: false }, npc: { useWoundsAndVigor: false } };
    for (const [key, value] of Object.entries({
      critConfirm: true,
      obscureSaveDCs: true,
      obscureInlineRolls: false,
      healthConfig: { variants },
    })) {
      game.settings.register("pf1", key, { scope: "world", default: value });
    }
    const dice = { RollPF, D20RollPF, DamageRoll, d20Roll };
    Object.assign(globalThis, { pf1: { dice, config: { savingThrows: SAVES }, registry: { conditions: CONDITIONS } } });
  },
  hitPoints: (actor) => ofSystem(actor).system.attributes.hp,
  attack: using("Longsword", { skipDialog: true, fullAttack: false }),
  save: ({ actor }) => ofSystem(actor).rollSavingThrow("fort", { skipDialog: true }),
  skill: ({ actor }) => ofSystem(actor).rollSkill("per", { skipDialog: true }),
  damage: using("Burning Hands", { skipDialog: true }),
  applyDamage: ({ actor }, amount) => ofSystem(actor).applyDamage(amount),
  extraActions: {
    "Full attack": using("Longsword", { skipDialog: true }),
    Sap: using("Sap", { skipDialog: true }),
    "Attack…": using("Longsword", {}),
    "Skill…": ({ actor }) => ofSystem(actor).rollSkill("per"),
    Rest: ({ actor }) => ofSystem(actor).performRest(),
  },
});
