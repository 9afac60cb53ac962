import {
  ActiveEffect,
  Actor,
  applyMode,
  ChatMessage,
  Combatant,
  CONFIG,
  currentMode,
  type Data,
  escapeHTML,
  game,
  getProperty,
  Hooks,
  mergeObject,
  type Roll,
  setProperty,
  track,
  ui,
  type User,
} from "../../client/index";
import { DND5E, effectId } from "./config";
import { D20Roll } from "./dice";
import { isSix, rollData, type RollDetails } from "./message-data";
import { buildD20, type DialogConfig, type MessageConfig, type RollConfig } from "./rolling";

interface System {
  abilities: Record<string, { value: number; mod: number }>;
  attributes: {
    hp: { value: number; max: number; temp: number | null; tempmax: number; effectiveMax: number };
    ac: { flat: number; value: number };
    death: { success: number; failure: number };
    exhaustion: number;
    movement: { units: string; walk?: number; speeds?: { walk?: number } };
  };
  details: { level: number };
  traits: Partial<Record<"di" | "dr" | "dv", { value: string[] }>>;
}

export interface Damage {
  value: number;
  type?: string;
}

const HP = "system.attributes.hp";
const DEATH = "system.attributes.death";

/** Version 6 draws the button from the message's data. */
export const concentrationButton = (dc: number): string =>
  `<div class="card-buttons concentration"><button data-action="concentration" data-dc="${dc}" data-type="concentration">
    <span class="visible-dc"><i class="dnd5e-icon"></i>DC ${dc} Concentration</span></button></div>`;

const concentrationPrompt = (dc: number): Data =>
  isSix()
    ? { type: "prompt", system: { buttons: [{ type: "concentration", dc }] } }
    : { content: concentrationButton(dc) };

const ANNOUNCEMENTS = { death: "has died", revive: "is back up", stable: "is stable" };

export class ActiveEffect5e extends ActiveEffect {
  /** Riders are created after the effect that brings them, and nobody waits for that. */
  override _onCreate(...[, , userId]: [data: Data, options: Data, userId: string]): void {
    const { parent } = this;
    if (userId !== game.userId || !(parent instanceof Actor)) return;
    for (const id of [...this.statuses].flatMap((status) => DND5E.conditionTypes[status]?.riders ?? [])) {
      if (!parent.effects.has(effectId(id))) void track(parent.toggleStatusEffect(id, { active: true }));
    }
  }
}

export class Combatant5e extends Combatant {
  override getInitiativeRoll(formula?: string | null): Roll {
    return this.actor instanceof Actor5e ? this.actor.getInitiativeRoll() : super.getInitiativeRoll(formula);
  }
}

export class Actor5e extends Actor {
  declare system: System;
  declare _cachedInitiativeRoll?: D20Roll;

  override prepareDerivedData(): void {
    const { abilities, attributes, details } = this.system;
    const { hp, ac } = attributes;
    for (const ability of Object.values(abilities)) ability.mod = Math.floor((ability.value - 10) / 2);
    hp.effectiveMax = Math.max(hp.max + hp.tempmax, 0);
    hp.value = Math.min(hp.value, hp.effectiveMax);
    ac.value = ac.flat;
    // Version 6 keeps the speeds one level down.
    const { units, walk, speeds = { walk } } = attributes.movement;
    if (isSix()) attributes.movement = { units, speeds };
    details.level = this.items.contents.reduce((sum, item) => sum + Number(getProperty(item, "system.levels") ?? 0), 0);
  }

  /** The schema's minimum, which applies after the `preUpdate` hooks. */
  override _clean(data: Data): Data {
    const clean = super._clean(data);
    if (Number(getProperty(clean, `${HP}.value`)) < 0) setProperty(clean, `${HP}.value`, 0);
    return clean;
  }

  override _preUpdate(changes: Data, options: Data, user: User): unknown {
    const { hp } = this.system.attributes;
    const value = getProperty(changes, `${HP}.value`);
    if (hp.value <= 0 && Number(value) > 0) mergeObject(changes, { [DEATH]: { success: 0, failure: 0 } });
    setProperty(options, "dnd5e.hp", { ...hp });
    return super._preUpdate(changes, options, user);
  }

  override _onUpdate(changed: Data, options: Data, userId: string): void {
    if (isSix() && userId === game.userId && getProperty(changed, HP))
      void track(Promise.resolve().then(() => this.updateDowned()));
    const before = getProperty(options, "dnd5e.hp") as System["attributes"]["hp"] | undefined;
    if (!before || !getProperty(changed, HP) || options.isRest) return;
    const now = this.system.attributes.hp;
    const [hp, temp] = [now.value - before.value, Number(now.temp) - Number(before.temp)];
    const total = hp + temp;
    if (!total) return;
    const checks = userId === game.userId && getProperty(options, "dnd5e.concentrationCheck") !== false;
    if (total < 0 && checks && this.statuses.has("concentrating")) {
      const dc = Math.max(10, Math.floor(-total / 2));
      const whisper = game.users.filter((user) => this.testUserPermission(user, "OWNER")).map(({ id }) => id);
      void this.#say({ ...concentrationPrompt(dc), whisper });
    }
    Hooks.callAll(`dnd5e.${total > 0 ? "heal" : "damage"}Actor`, this, { hp, temp, total }, changed, userId);
  }

  /** Version 6 can mark a fall in combat, and takes its own marks off whoever has hit points. Nobody waits for that. */
  async updateDowned(): Promise<unknown> {
    if (game.settings.get("dnd5e", "autoApplyDowned") === "none") return undefined;
    const { hp, death } = this.system.attributes;
    const ownMarks = this.effects
      .filter((effect) => !!getProperty(effect.flags, "dnd5e.autoDowned"))
      .map(({ id }) => id);
    if (hp.value) return ownMarks.length && this.deleteEmbeddedDocuments("ActiveEffect", ownMarks);
    const status = this.type === "npc" || death.failure >= 3 ? "dead" : "unconscious";
    if (!this.inCombat || this.statuses.has("dead") || this.statuses.has(status)) return undefined;
    const effect = await ActiveEffect5e.fromStatusEffect(status);
    effect.updateSource({ "flags.dnd5e.autoDowned": true });
    return ActiveEffect5e.create(effect.toObject(), { parent: this, keepId: true });
  }

  /** Version 6 does more before it sends a status, so an update that was begun at the same time goes first. */
  override async toggleStatusEffect(
    ...args: Parameters<Actor["toggleStatusEffect"]>
  ): ReturnType<Actor["toggleStatusEffect"]> {
    if (isSix()) await track(new Promise((resolve) => setTimeout(resolve)));
    return super.toggleStatusEffect(...args);
  }

  #say(data: Data): Promise<unknown> {
    return CONFIG.ChatMessage.documentClass.create({ speaker: ChatMessage.getSpeaker({ actor: this }), ...data });
  }

  /** Also runs for the preview in a damage card's tray. A bare number ignores resistances. */
  calculateDamage(given: Damage[] | number, options: Data = {}): (Damage[] & { amount: number }) | false {
    const damages = Object.assign(typeof given === "number" ? [{ value: given }] : [...given], { amount: 0 });
    if (!Hooks.call("dnd5e.preCalculateDamage", this, damages, options)) return false;
    for (const { value, type = "" } of damages as Damage[]) {
      const has = (trait: keyof System["traits"]) =>
        options.ignore !== true && this.system.traits[trait]?.value.includes(type);
      const applied = has("di") ? 0 : value * Number(options.multiplier ?? 1);
      damages.amount += (has("dr") ? Math.trunc(applied / 2) : applied) * (has("dv") ? 2 : 1);
    }
    damages.amount = Math.trunc(damages.amount);
    return Hooks.call("dnd5e.calculateDamage", this, damages, options) && damages;
  }

  async applyDamage(given: Damage[] | number, options: Data = {}): Promise<this> {
    if (typeof given === "number") options.ignore ??= true;
    const damages = this.calculateDamage(given, options);
    if (!damages) return this;
    const { amount } = damages;
    const { value, temp, tempmax, effectiveMax } = this.system.attributes.hp;
    const absorbed = Math.min(Number(temp), Math.max(amount, 0));
    const updates = {
      [`${HP}.temp`]: Number(temp) - absorbed,
      [`${HP}.tempmax`]: tempmax,
      [`${HP}.value`]: Math.min(Math.max(value - amount + absorbed, 0), effectiveMax),
    };
    if (!Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options)) return this;
    await this.update(updates);
    Hooks.callAll("dnd5e.applyDamage", this, amount, options);
    return this;
  }

  async longRest(): Promise<void> {
    await this.update({ [HP]: { value: this.system.attributes.hp.max, temp: 0, tempmax: 0 } }, { isRest: true });
    Hooks.callAll("dnd5e.restCompleted", this, { type: "long", longRest: true }, { type: "long" });
  }

  async #test(hooks: string[], roll: RollDetails, flavor: string, ...[config, dialog, message]: Required<Test>) {
    const rolls = [
      {
        parts: [this.system.abilities[String(config.ability)]?.mod ?? []].flat(),
        options: { halflingLucky: this.flags.dnd5e?.halflingLucky },
      },
    ];
    const speaker = ChatMessage.getSpeaker({ actor: this });
    const data = { flavor, speaker, ...rollData(roll) };
    const hookNames = [...(config.hookNames ?? []), ...hooks];
    const made = await buildD20(
      { ...config, hookNames, rolls, subject: this },
      dialog,
      mergeObject({ create: true, data }, message),
    );
    return made.length ? made : null;
  }

  async rollSavingThrow(...[config = {}, dialog = {}, message = {}]: Test): Promise<D20Roll[] | null> {
    const ability = config.ability as string | undefined;
    const flavor = `${DND5E.abilities[String(ability)]?.label ?? ""} Saving Throw`;
    const rolls = await this.#test(["SavingThrow"], { type: "save", ability }, flavor, config, dialog, message);
    if (rolls) Hooks.callAll("dnd5e.rollSavingThrow", rolls, { ability, subject: this });
    return rolls;
  }

  /** Athletics, the table's one skill. */
  async rollSkill(...[config = {}, dialog = {}, message = {}]: Test): Promise<D20Roll[] | null> {
    const [roll, flavor] = [{ type: "skill", skill: "ath", ability: "str" }, "Strength (Athletics) Check"] as const;
    const rolls = await this.#test(
      ["skill", "abilityCheck"],
      roll,
      flavor,
      { ...config, ability: "str" },
      dialog,
      message,
    );
    if (rolls) Hooks.callAll("dnd5e.rollSkill", rolls, { skill: "ath", subject: this });
    return rolls;
  }

  /** Changes the counters at once, and sets no status. Version 5 announces an end in a message, and 6 on the card. */
  async rollDeathSave(...[config = {}, dialog = {}, message = {}]: Test): Promise<D20Roll[] | null> {
    const { hp, death } = this.system.attributes;
    if (hp.value > 0 || death.success >= 3 || death.failure >= 3) {
      ui.notifications.warn("No death save is needed.");
      return null;
    }
    const data = { flavor: "Death Saving Throw", ...rollData({ type: "death" }) };
    const rolls = await this.rollSavingThrow(
      { target: 10, ...config, hookNames: ["deathSave"] },
      dialog,
      mergeObject({ data }, message),
    );
    const roll = rolls?.[0];
    if (!roll) return null;
    const cleared = { [`${DEATH}.success`]: 0, [`${DEATH}.failure`]: 0 };
    const failure = Math.min(death.failure + (roll.isFumble ? 2 : 1), 3);
    let result: { updates: Data; outcome?: keyof typeof ANNOUNCEMENTS };
    if (roll.isFailure)
      result = { updates: { [`${DEATH}.failure`]: failure }, outcome: failure > 2 ? "death" : undefined };
    else if (roll.isCritical) result = { updates: { ...cleared, [`${HP}.value`]: 1 }, outcome: "revive" };
    else if (death.success === 2) result = { updates: cleared, outcome: "stable" };
    else result = { updates: { [`${DEATH}.success`]: death.success + 1 } };
    const { updates, outcome } = result;
    const details = {
      updates,
      subject: this,
      ...(isSix() ? { outcome } : { chatString: outcome && ANNOUNCEMENTS[outcome] }),
    };
    if (!Hooks.call("dnd5e.rollDeathSave", rolls, details)) return rolls;
    await this.update(details.updates);
    let said: unknown;
    if (isSix()) {
      const actor = outcome === "revive" ? [{ keyPath: `${HP}.value`, delta: 1 }] : [];
      said = await (roll.parent as ChatMessage).update({ system: { outcome: outcome ?? null, deltas: { actor } } });
    } else if (outcome) {
      const content = `${escapeHTML(this.name)} ${ANNOUNCEMENTS[outcome]}.`;
      said = await this.#say(applyMode({ content }, message.rollMode ?? currentMode()));
    }
    Hooks.callAll("dnd5e.postRollDeathSave", rolls, { message: said, subject: this });
    return rolls;
  }

  #initiativeConfig(): NonNullable<RollConfig["rolls"]>[number] {
    const config = { parts: [this.system.abilities.dex?.mod ?? 0], data: {}, options: { flavor: "Initiative" } };
    Hooks.callAll("dnd5e.preConfigureInitiative", this, config);
    return config;
  }

  /** What `Combat#rollInitiative` throws: a copy of the dialog's roll, or one that has passed no roll hook. */
  getInitiativeRoll(): D20Roll {
    if (this._cachedInitiativeRoll) return this._cachedInitiativeRoll.clone();
    const { parts, options } = this.#initiativeConfig();
    return new D20Roll(["1d20", ...parts].join(" + "), {}, options);
  }

  async rollInitiativeDialog(_options: Data = {}, dialog: DialogConfig = {}): Promise<void> {
    const hookNames = ["initiativeDialog", "abilityCheck"];
    const [roll] = await buildD20(
      { evaluate: false, hookNames, rolls: [this.#initiativeConfig()], subject: this },
      dialog,
      {},
    );
    if (!roll) return;
    this._cachedInitiativeRoll = roll;
    const combatants = game.combat?.getCombatantsByActor(this) ?? [];
    const unrolled = combatants.filter(({ initiative }) => initiative === null).map(({ id }) => id);
    if (unrolled.length) await game.combat?.rollInitiative(unrolled);
    else ui.notifications.warn("There is no initiative to roll.");
    Hooks.callAll("dnd5e.rollInitiative", this, combatants);
    delete this._cachedInitiativeRoll;
  }
}

type Test = [config?: RollConfig, dialog?: DialogConfig, message?: MessageConfig];
