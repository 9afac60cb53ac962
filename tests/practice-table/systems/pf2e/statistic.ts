import { CONFIG, escapeHTML, game, type TokenDocument } from "../../client/index";
import type { ActorPF2e } from "./actor";
import { Check, type CheckCallback, type CheckContext, partyFlag, tag } from "./check";
import type { ItemPF2e } from "./item";
import { CheckModifier, Modifier, signed } from "./modifiers";
import type { CheckDC, Note, Party } from "./result";
import { type CheckRoll, DamageRoll } from "./rolls";

export interface RollParameters extends Omit<CheckContext, "dc" | "origin" | "target"> {
  dc?: CheckDC | number | null;
  origin?: ActorPF2e;
  target?: ActorPF2e;
  extraRollOptions?: string[];
  extraRollNotes?: Note[];
  callback?: CheckCallback;
}

/** Rolls are made by, and against, clones: what is written to one is lost. */
function cloned(actor: ActorPF2e, self = false): Party {
  const token = actor.getActiveTokens(true, true)[0] as TokenDocument | undefined;
  return { actor: actor.getContextualClone(), token, self };
}

/** A save, a skill, Perception, initiative or a flat check. */
export class Statistic {
  readonly modifiers: Modifier[];

  constructor(
    readonly actor: ActorPF2e,
    readonly slug: string,
    readonly label: string,
    readonly type: string,
    parts: Record<string, number> = {},
  ) {
    const all = Object.entries(parts);
    const shown =
      actor.type === "npc" && all.length ? [["Modifier", all.reduce((sum, [, n]) => sum + n, 0)] as const] : all;
    this.modifiers = shown.map(([name, modifier]) => new Modifier({ label: name, modifier }));
  }

  get mod(): number {
    return new CheckModifier(this.slug, this).totalModifier;
  }

  /** The roller of a save is its target; the roller of anything else is its origin. */
  roll({ dc, origin, target, extraRollOptions = [], extraRollNotes, callback, ...rest }: RollParameters = {}) {
    const self = cloned(this.actor, true);
    const saving = this.type === "saving-throw";
    const context: CheckContext = {
      title: saving ? `${this.label} Saving Throw` : `${this.label} Check`,
      ...rest,
      ...{ type: this.type, actor: self.actor, token: self.token, notes: extraRollNotes },
      origin: saving ? (origin ? cloned(origin) : null) : self,
      target: saving ? self : target ? cloned(target) : null,
      dc: typeof dc === "number" ? { value: dc } : dc,
      domains: [this.slug, this.type, ...(this.type === "flat-check" ? [] : ["check", "all"])],
      options: new Set([`check:statistic:${this.slug}`, ...extraRollOptions]),
    };
    return Check.roll(new CheckModifier(this.slug, this), context, null, callback);
  }
}

const currentTarget = (): ActorPF2e | undefined =>
  (game.user.targets.first()?.actor ?? undefined) as ActorPF2e | undefined;

/** An entry of `actor.system.actions`. */
export class Strike {
  constructor(
    readonly actor: ActorPF2e,
    readonly item: ItemPF2e,
  ) {}

  get identifier(): string {
    return `${this.item.id}.${this.item.slug}.melee`;
  }
  get statistic(): Statistic {
    return new Statistic(this.actor, "strike", this.item.name, "attack-roll", { Strength: 4, Trained: 3 });
  }

  roll({ target = currentTarget(), ...rest }: RollParameters = {}): Promise<CheckRoll | null> {
    return this.statistic.roll({
      ...{ title: `Melee Strike: ${this.item.name}`, traits: ["Attack"], target, item: this.item },
      ...{ action: "strike", damaging: true, identifier: this.identifier },
      dc: target && { scope: "attack", slug: "armor", value: target.system.attributes.ac.value },
      ...rest,
    });
  }

  /** The card says which button was clicked, and nothing of the attack. */
  async damage({ target = currentTarget() }: { target?: ActorPF2e } = {}, critical = false): Promise<DamageRoll> {
    const { dice = "1d4", damageType = "untyped" } = this.item.system;
    const formula = `${critical ? `(2 * (${dice} + 4))` : `(${dice} + 4)`}[${damageType}]`;
    const roll = new DamageRoll(formula, {}, { rollerId: game.user.id, degreeOfSuccess: critical ? 3 : 2 });
    const outcome = critical ? "criticalSuccess" : "success";
    const { actor, token } = cloned(this.actor);
    const context = {
      ...{ type: "damage-roll", sourceType: "attack", actor: actor.id, token: token?.id, outcome },
      ...{ target: partyFlag(target && cloned(target)), options: [`check:outcome:${outcome}`] },
    };
    const tags = [`${dice} ${damageType}`, `Strength ${signed(4)}`].map((text) => tag(text, "tag tag_transparent"));
    await roll.toMessage({
      speaker: CONFIG.ChatMessage.documentClass.getSpeaker({ actor, token }),
      flavor: `<h4 class="action"><strong>Damage Roll: ${escapeHTML(this.item.name)}</strong>
        <span class="subtitle degree-of-success">(<span class="${outcome}">${critical ? "Critical Hit" : "Hit"}</span>)</span></h4>
        <hr><div class="tags modifiers">${tags.join("")}</div>`,
      flags: {
        [game.system.id]: {
          context,
          origin: this.item.getOriginData(),
          strike: { actor: actor.uuid, index: 0, damaging: true, name: this.item.name },
        },
      },
    });
    return roll;
  }

  critical(parameters?: { target?: ActorPF2e }): Promise<DamageRoll> {
    return this.damage(parameters, true);
  }
}
