/** What an item does: its usage card, and the rolls that the card's buttons make. */
import {
  applyMode,
  canvas,
  ChatMessage,
  CONFIG,
  currentMode,
  type Data,
  escapeHTML,
  game,
  getProperty,
  Hooks,
  type Item,
  mergeObject,
} from "../../client/index";
import { Actor5e } from "./actor";
import { DND5E } from "./config";
import { type D20Roll, DamageRoll } from "./dice";
import { activityData, rollData, type RollDetails, type Target } from "./message-data";
import { ask, buildD20, type DialogConfig, type MessageConfig, post, type RollConfig } from "./rolling";

interface ActivityData {
  type: "attack" | "save";
  save?: { ability: string; dc: number };
  damage: { dice: string; bonus: number; type: string; critical?: { bonus: string } };
}

const ID = "dnd5eactivity000";

const targets = (): Target[] =>
  [...game.user.targets].flatMap(({ name, actor, document }) =>
    actor instanceof Actor5e
      ? { name, actor: actor.uuid, token: document.uuid, ac: actor.system.attributes.ac.value }
      : [],
  );

export class Activity {
  /** What a module such as Midi-QOL adds to the use of an item. */
  static automation?: { cardData?: Data; afterUse: (activity: Activity, card: ChatMessage) => Promise<void> };
  readonly data: ActivityData;
  readonly actor: Actor5e;

  constructor(readonly item: Item) {
    this.data = getProperty(item, `system.activities.${ID}`) as ActivityData;
    this.actor = item.actor as Actor5e;
  }

  #messageData(): Data {
    const { id, type, uuid } = this.item;
    const activity = { type: this.data.type, id: ID, uuid: `${uuid}.Activity.${ID}` };
    const speaker = ChatMessage.getSpeaker({ actor: this.actor });
    return { speaker, ...activityData(activity, { id, type, uuid }, targets()) };
  }

  #rollMessage(label: string, roll: RollDetails, message: MessageConfig): MessageConfig {
    const data = mergeObject({ ...this.#messageData(), flavor: `${this.item.name} - ${label}` }, rollData(roll));
    return mergeObject({ create: true, data }, message);
  }

  async use(): Promise<ChatMessage | undefined> {
    const { save } = this.data;
    const label = `${DND5E.abilities[save?.ability ?? ""]?.label ?? ""} Saving Throw`;
    const first = save
      ? `<button type="button" data-action="rollSave" data-visibility="all"><span class="visible-dc">DC ${save.dc} </span>${label}</button>`
      : '<button type="button" data-action="rollAttack">Attack</button>';
    const content = `<div class="chat-card activation-card">${cardHeader(this.item, this.item.type)}
      <div class="card-buttons">${first}<button type="button" data-action="rollDamage">Damage</button></div></div>`;
    const { automation } = Activity;
    const data = mergeObject({ ...this.#messageData(), type: "usage", content }, automation?.cardData);
    const card = await CONFIG.ChatMessage.documentClass.create(applyMode(data, currentMode()));
    if (card) await automation?.afterUse(this, card);
    return card;
  }

  /** The roll knows an AC only when there is exactly one target. */
  async rollAttack(
    config: RollConfig = {},
    dialog: DialogConfig = {},
    message: MessageConfig = {},
  ): Promise<D20Roll[]> {
    const [only, another] = targets();
    const options = {
      elvenAccuracy: this.actor.flags.dnd5e?.elvenAccuracy,
      halflingLucky: this.actor.flags.dnd5e?.halflingLucky,
    };
    const base = { target: another ? undefined : only?.ac, hookNames: ["attack"], rolls: [{ parts: [3, 2], options }] };
    const rolls = await buildD20(
      { ...base, ...config, subject: this },
      dialog,
      this.#rollMessage("Attack Roll", { type: "attack" }, message),
    );
    if (rolls.length) Hooks.callAll("dnd5e.rollAttack", rolls, { subject: this, ammoUpdate: null });
    return rolls;
  }

  async rollDamage(
    config: RollConfig = {},
    dialog: DialogConfig = {},
    message: MessageConfig = {},
  ): Promise<DamageRoll[]> {
    const choice = await ask(
      "Damage Roll",
      ["Critical Hit", "Normal"],
      config.isCritical ? "Critical Hit" : "Normal",
      config,
      dialog,
    );
    if (!choice) return [];
    const { dice, bonus, type } = this.data.damage;
    const critical = {
      multiplyNumeric: game.settings.get("dnd5e", "criticalDamageModifiers"),
      powerfulCritical: game.settings.get("dnd5e", "criticalDamageMaxDice"),
      bonusDamage: this.data.damage.critical?.bonus,
    };
    const options = {
      type,
      properties: [],
      isCritical: choice !== "Normal",
      critical,
      configured: true,
      rollType: "damage",
    };
    const roll = await new DamageRoll(bonus ? `${dice} + ${bonus}` : dice, {}, options).configureDamage().evaluate();
    const details = { type: "damage", onSave: this.data.save && "half" } as const;
    await post([roll], config, this.#rollMessage("Damage Roll", details, message));
    return [roll];
  }

  /** For the selected tokens, or else for the user's character. */
  async rollSave(config: RollConfig): Promise<void> {
    const selected = canvas.tokens.controlled.map(({ actor }) => actor);
    for (const actor of (selected.length ? selected : [game.user.character]) as (Actor5e | null)[]) {
      await actor?.rollSavingThrow({ ...config, ability: this.data.save?.ability, target: this.data.save?.dc });
    }
  }
}

export const cardHeader = ({ img, name }: Item, subtitle: string): string =>
  `<section class="card-header description"><header class="summary"><img class="gold-icon" src="${escapeHTML(img)}" alt="">
    <div class="name-stacked"><span class="title">${escapeHTML(name)}</span><span class="subtitle">${subtitle}</span></div>
  </header></section>`;
