import { Actor, ChatMessage, type Data, getProperty, Hooks, mergeObject } from "../../client/index";
import { type D20Options, d20Roll } from "./dice";
import { SAVES } from "./markup";

/** The statuses that a condition's effect carries besides its own. */
const SECONDARY: Record<string, string[] | undefined> = {
  disabled: ["staggered"],
  unconscious: ["helpless"],
  sleep: ["helpless", "unconscious"],
  petrified: ["helpless", "unconscious"],
};

const NAMES = "Dead Dying Stable Disabled Unconscious Sleep Petrified Helpless Staggered Shaken Stunned Prone";

export const CONDITIONS = new Map(
  NAMES.split(" ").map((name) => {
    const id = name.toLowerCase();
    const texture = `icons/svg/${id === "dead" ? "skull" : "daze"}.svg`;
    return [id, { id, name, texture, statuses: SECONDARY[id] ?? [] }];
  }),
);
const DYING_TRACK = ["dead", "dying", "stable", "disabled"];

interface HitPoints {
  offset: number;
  temp: number | null;
  nonlethal: number;
  value: number;
  max: number;
}

interface ActorData {
  attributes: { hp: HitPoints; naturalAC: number; ac: { normal: { total: number } }; hd: { total: number } };
  abilities: { con: { value: number | null; total: number | null; mod: number } };
  details: { level: { value: number }; mythicTier: number };
}

export interface DamageOptions extends Data {
  ratio?: number;
  reduction?: number;
  asNonlethal?: boolean;
}

export class ActorPF extends Actor {
  declare system: ActorData;

  override prepareDerivedData(): void {
    const { attributes, abilities, details } = this.system;
    const classes = (this.itemTypes.class ?? []).map(
      (item) => item.system as { subType: string; level: number; hp?: number },
    );
    const levels = (...subTypes: string[]) =>
      classes.reduce((sum, { subType, level }) => sum + (subTypes.includes(subType) ? level : 0), 0);
    details.level = { value: levels("base") };
    details.mythicTier = levels("mythic");
    attributes.hd = { total: levels("base", "racial") };
    attributes.ac = { normal: { total: 10 + attributes.naturalAC } };
    attributes.hp.max = classes.reduce((sum, { hp = 0 }) => sum + hp, 0);
    attributes.hp.value = attributes.hp.max + attributes.hp.offset;
    abilities.con.total = abilities.con.value;
    abilities.con.mod = Math.floor(((abilities.con.value ?? 10) - 10) / 2);
  }

  /** Runs before the `preUpdateActor` hook, which therefore never sees `hp.value`. */
  override _preUpdate(changes: Data): unknown {
    const hp = getProperty(changes, "system.attributes.hp") as Partial<HitPoints> | undefined;
    if (hp?.value !== undefined) hp.offset ??= hp.value - this.system.attributes.hp.max;
    delete hp?.value;
    return undefined;
  }

  /** A negative value heals. No condition is set, however low the hit points go. */
  async applyDamage(value: number, given: DamageOptions = {}): Promise<unknown> {
    const options = { ratio: 1, reduction: 0, ...given, value };
    Hooks.callAll("pf1ApplyDamage", this, options);
    let net = Math.floor(options.value * options.ratio);
    if (net > 0) net = Math.max(net - options.reduction, 0);
    if (!net) return undefined;
    const { hp } = this.system.attributes;
    const nonlethal = options.asNonlethal ? Math.min(hp.max - hp.nonlethal, net) : 0;
    const absorbed = Math.max(Math.min(hp.temp ?? 0, net - nonlethal), 0);
    const lethal = net - nonlethal - absorbed;
    const changes: Partial<HitPoints> = {};
    if (nonlethal) changes.nonlethal = Math.max(hp.nonlethal + nonlethal, 0);
    if (absorbed) changes.temp = (hp.temp ?? 0) - absorbed;
    if (lethal) changes.value = Math.min(hp.value - lethal, hp.max);
    return this.update({ "system.attributes.hp": changes });
  }

  /** Ending a condition deletes the first effect that has its status, even as a secondary one. */
  async setConditions(given: Record<string, boolean>): Promise<void> {
    const wanted = { ...given };
    const chosen = DYING_TRACK.find((id) => wanted[id]);
    if (chosen) for (const id of DYING_TRACK) wanted[id] = id === chosen;
    const [remove, create]: [string[], Data[]] = [[], []];
    for (const [id, on] of Object.entries(wanted)) {
      const condition = CONDITIONS.get(id);
      const effect = this.effects.find(({ statuses }) => statuses.has(id));
      if (!condition) console.error("Unrecognized condition:", id);
      else if (on && !effect)
        create.push({ name: condition.name, img: condition.texture, statuses: [id, ...condition.statuses] });
      else if (!on && effect) remove.push(effect.id);
    }
    if (remove.length) await this.deleteEmbeddedDocuments("ActiveEffect", remove);
    if (create.length) await this.createEmbeddedDocuments("ActiveEffect", create);
  }

  rollSavingThrow(id: keyof typeof SAVES, options: D20Options = {}): Promise<unknown> {
    const parts = ["2[Base]", ...(id === "fort" ? [`${this.system.abilities.con.mod}[Constitution]`] : [])];
    return this.rollCheck("Save", id, { ...options, parts, flavor: `${SAVES[id]} Saving Throw` });
  }
  rollSkill(id: string, options: D20Options = {}): Promise<unknown> {
    return this.rollCheck("Skill", id, { ...options, parts: ["3[Ranks]"], flavor: "Perception Check" });
  }
  async rollCheck(kind: "Save" | "Skill", id: string, given: D20Options): Promise<unknown> {
    if (!this.isOwner) return undefined;
    const options = {
      ...given,
      subject: { [kind.toLowerCase()]: id },
      speaker: ChatMessage.getSpeaker({ actor: this }),
    };
    if (!Hooks.call(`pf1PreActorRoll${kind}`, this, options, id)) return undefined;
    const message = await d20Roll(options);
    if (message ?? kind !== "Skill") Hooks.callAll(`pf1ActorRoll${kind}`, this, message, id);
    return message;
  }

  async performRest(given: Data = {}): Promise<void> {
    const options = mergeObject({ restoreHealth: true, restoreDailyUses: true, longTermCare: false, hours: 8 }, given);
    const { hp, hd } = this.system.attributes;
    const healed = { "system.attributes.hp": { value: Math.min(hp.value + hd.total, hp.max), nonlethal: 0 } };
    if (options.restoreHealth) await this.update(healed, { pf1: { action: "rest" } });
    Hooks.callAll("pf1ActorRest", this, options, healed, []);
  }
}
