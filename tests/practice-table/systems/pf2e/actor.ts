import {
  Actor,
  type Collection,
  type Data,
  game,
  getProperty,
  isV14,
  setProperty,
  track,
  type User,
} from "../../client/index";
import { applyDamage, type AppliedDamage, type DamageParameters, HP, undoDamage } from "./damage";
import type { CombatantPF2e } from "./encounter";
import { capitalised, CONDITIONS, conditionSource, type ItemPF2e } from "./item";
import { OUTCOMES } from "./result";
import type { CheckRoll } from "./rolls";
import { settings } from "./settings";
import { type RollParameters, Statistic, Strike } from "./statistic";

interface Meter {
  value: number;
  max: number;
}

interface ActorSystem {
  attributes: Record<"dying" | "wounded" | "doomed", Meter> & {
    hp: Meter & { temp: number; unrecoverable: number; sp?: Meter };
    ac: { value: number };
    resistances?: { type: string; value: number }[];
  };
  details: { level: { value: number }; alliance: string | null };
  abilities: { con: { mod: number } } | null;
  build?: { hp: number; con: number };
  resources?: { heroPoints: Meter };
  actions: Strike[];
}

const RECOVERY = ["critFailure", "failure", "success", "critSuccess"];

export class ActorPF2e extends Actor {
  declare system: ActorSystem;
  declare items: Collection<ItemPF2e>;

  override prepareDerivedData(): void {
    const { attributes, build } = this.system;
    const { hp } = attributes;
    if (build) {
      hp.max = build.hp;
      this.system.abilities = { con: { mod: build.con } };
    }
    // The stamina variant is read on each preparation here; the system asks for a reload when it is switched.
    if (build && settings.variants.stamina) hp.sp = { value: hp.sp?.value ?? 0, max: 8 };
    else delete hp.sp;
    hp.unrecoverable = 0;
    const level = (slug: string): number => this.getCondition(slug)?.value ?? 0;
    attributes.doomed = { value: level("doomed"), max: 3 };
    attributes.dying = { value: level("dying"), max: 4 - level("doomed") };
    attributes.wounded = { value: level("wounded"), max: 3 };
    const weapons = this.items.filter(({ type }) => type === "weapon" || type === "melee");
    this.system.actions = weapons.map((item) => new Strike(this, item));
  }

  get level(): number {
    return this.system.details.level.value;
  }
  get alliance(): string | null {
    return this.system.details.alliance;
  }
  get combatant(): CombatantPF2e | null {
    return (game.combat?.getCombatantsByActor(this)[0] as CombatantPF2e | undefined) ?? null;
  }
  /** True of a character who has just dropped, until somebody adds Dying. */
  get isDead(): boolean {
    return (
      this.statuses.has("dead") || (!this.system.attributes.hp.value && !this.hasCondition("dying", "unconscious"))
    );
  }
  getContextualClone(): this {
    return this.clone({}, { keepId: true }) as this;
  }

  get saves(): Record<"fortitude" | "reflex" | "will", Statistic> {
    const save = (slug: string, parts: Record<string, number>): Statistic =>
      new Statistic(this, slug, capitalised(slug), "saving-throw", { ...parts, Trained: 3 });
    return {
      fortitude: save("fortitude", { Constitution: this.system.abilities?.con.mod ?? 0 }),
      reflex: save("reflex", { Dexterity: 2 }),
      will: save("will", { Wisdom: 1 }),
    };
  }
  get skills(): Record<"athletics" | "crafting" | "medicine" | "stealth", Statistic> {
    return {
      athletics: new Statistic(this, "athletics", "Athletics", "skill-check", { Strength: 4, Trained: 3 }),
      crafting: new Statistic(this, "crafting", "Crafting", "skill-check", { Trained: 3 }),
      medicine: new Statistic(this, "medicine", "Medicine", "skill-check", { Wisdom: 1, Trained: 3 }),
      stealth: new Statistic(this, "stealth", "Stealth", "skill-check", { Dexterity: 2, Trained: 3 }),
    };
  }
  get perception(): Statistic {
    return new Statistic(this, "perception", "Perception", "perception-check", { Wisdom: 1, Trained: 3 });
  }
  get initiative(): { roll: (parameters?: RollParameters) => Promise<CheckRoll | null> } {
    const statistic = new Statistic(this, "initiative", "Initiative", "initiative", { Wisdom: 1, Trained: 3 });
    return {
      roll: async (parameters) => {
        const roll = await statistic.roll({ title: "Initiative: Perception", ...parameters });
        if (roll) await this.combatant?.parent?.setInitiative(this.combatant.id, Number(roll.total));
        return roll;
      },
    };
  }
  rollFlat(dc: number): Promise<CheckRoll | null> {
    return new Statistic(this, "flat", "Flat", "flat-check").roll({ dc: { value: dc, visible: true } });
  }
  /** Only says what happens: Dying is left for the table to change. */
  async rollRecovery(): Promise<CheckRoll | null> {
    const { value } = this.system.attributes.dying;
    const extraRollNotes = OUTCOMES.map((outcome, degree) => ({
      text: game.i18n.localize(`PF2E.Recovery.${String(RECOVERY[degree])}`),
      outcome: [outcome],
    }));
    const statistic = new Statistic(this, "dying-recovery", "Recovery", "flat-check");
    return value ? statistic.roll({ dc: { value: 10 + value, visible: true }, extraRollNotes }) : null;
  }

  /** What a persistent damage condition's own `rollRecovery` does. Only the first result ends it. */
  async rollPersistentRecovery(): Promise<void> {
    const condition = this.getCondition("persistent-damage");
    if (!condition) return;
    const parameters = { dc: { value: 15, visible: true }, extraRollOptions: [`item:id:${condition.id}`] };
    const roll = await new Statistic(this, "pd-recovery", "Recovery", "flat-check").roll(parameters);
    if (Number(roll?.total) >= 15) void track(condition.delete());
  }

  get conditions(): ItemPF2e[] {
    return this.items.filter(({ type }) => type === "condition");
  }
  getCondition(slug: string): ItemPF2e | null {
    return this.conditions.find((condition) => condition.slug === slug) ?? null;
  }
  hasCondition(...slugs: string[]): boolean {
    return slugs.some((slug) => this.getCondition(slug));
  }
  /** Adds to a value that is already there, and does nothing where a condition without one is. A granted one does not count. */
  async increaseCondition(slug: string, { value = 1, max = Infinity } = {}): Promise<void> {
    const existing = this.conditions.find((condition) => condition.slug === slug && !condition.grantedBy);
    if (!existing) await this.createEmbeddedDocuments("Item", [conditionSource(slug, Math.min(value, max))]);
    else if (existing.value) await existing.update({ "system.value.value": Math.min(existing.value + value, max) });
  }
  async decreaseCondition(slug: string, { forceRemove = false } = {}): Promise<void> {
    const existing = this.getCondition(slug);
    const left = forceRemove ? 0 : (existing?.value ?? 1) - 1;
    await (left ? existing?.update({ "system.value.value": left }) : existing?.delete());
  }
  async toggleCondition(slug: string, { active = !this.hasCondition(slug) } = {}): Promise<undefined> {
    if (!active) await this.decreaseCondition(slug, { forceRemove: true });
    else if (!this.hasCondition(slug)) await this.increaseCondition(slug);
  }
  override toggleStatusEffect(...[id, options]: Parameters<Actor["toggleStatusEffect"]>) {
    return id in CONDITIONS ? this.toggleCondition(id, options) : super.toggleStatusEffect(id, options);
  }

  /** What the system does when hit points reach or leave 0. */
  async setDefeated(defeated: boolean): Promise<void> {
    if (this.combatant) await this.combatant.update({ defeated });
    if (this.statuses.has("dead") !== defeated) await this.toggleStatusEffect("dead", { overlay: true });
  }

  applyDamage(parameters: DamageParameters): Promise<this> {
    return applyDamage(this, parameters).then(() => this);
  }
  undoDamage(applied: AppliedDamage): Promise<void> {
    undoDamage(this, applied);
    return Promise.resolve();
  }

  /** Clamps hit points, and gives a player's own edit of them a `damageTaken` too. */
  override _preUpdate(...[changes, options]: [changes: Data, options: Data, user: User]): unknown {
    const { value: now, max } = this.system.attributes.hp;
    const given = getProperty(changes, `${HP}.value`);
    if (typeof given !== "number") return undefined;
    const value = Math.min(Math.max(given, 0), options.allowHPOverage ? Infinity : max);
    setProperty(changes, `${HP}.value`, value);
    if (!options.damageTaken && this.hasPlayerOwner && now && value !== now) options.damageTaken = now - value;
    return undefined;
  }

  /** Hit points regained end death, by a toggle that nothing awaits. In version 7 any `damageTaken` holds that back. */
  override _onUpdate(...[changed, options, userId]: [changed: Data, options: Data, userId: string]): void {
    const isHeldBack = isV14() ? Number(options.damageTaken) > 0 : Boolean(options.damageTaken);
    const healed = !isHeldBack && Number(getProperty(changed, `${HP}.value`)) > 0;
    if (healed && this.isDead && userId === game.user.id) void track(this.setDefeated(false));
  }
}
