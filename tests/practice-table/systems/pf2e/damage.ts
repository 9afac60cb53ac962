import { CONFIG, type Data, escapeHTML, game, getProperty, type TokenDocument, track } from "../../client/index";
import type { ActorPF2e } from "./actor";
import type { ItemPF2e } from "./item";
import type { DamageRoll } from "./rolls";
import { setting } from "./settings";

export const HP = "system.attributes.hp";

export interface DamageParameters {
  /** A negative number heals. Only a roll meets resistances. */
  damage: number | DamageRoll;
  token: TokenDocument;
  item?: ItemPF2e | null;
  rollOptions?: Set<string>;
}

export interface AppliedDamage {
  uuid: string;
  isHealing: boolean;
  isReverted?: boolean;
  updates: { path: string; value: number }[];
}

function pastResistances(actor: ActorPF2e, roll: DamageRoll): number {
  const { resistances = [] } = actor.system.attributes;
  return roll.instances.reduce((sum, { total = 0, type }) => {
    return sum + Math.max(total - (resistances.find((resistance) => resistance.type === type)?.value ?? 0), 0);
  }, 0);
}

/** Temporary hit points go first, then stamina, then hit points, which stop at 0. */
function poolsAfter(actor: ActorPF2e, amount: number): Record<string, number> {
  const { value, max, temp, sp } = actor.system.attributes.hp;
  const fromTemp = Math.min(temp, Math.max(amount, 0));
  const fromStamina = Math.min(sp?.value ?? 0, Math.max(amount - fromTemp, 0));
  return {
    ...(fromTemp > 0 && { [`${HP}.temp`]: temp - fromTemp }),
    ...(sp && amount > 0 && { [`${HP}.sp.value`]: sp.value - fromStamina }),
    [`${HP}.value`]: Math.min(Math.max(value - amount + fromTemp + fromStamina, 0), max),
  };
}

/** Adds and removes no condition. Its card is worked out from what it meant to write, and so omits overkill. */
export async function applyDamage(
  actor: ActorPF2e,
  { damage, token, item, rollOptions }: DamageParameters,
): Promise<void> {
  const amount = typeof damage === "number" ? damage : pastResistances(actor, damage);
  const { max, sp } = actor.system.attributes.hp;
  const pools = poolsAfter(actor, amount);
  const updates = Object.entries(pools)
    .map(([path, value]) => ({ path, value: Number(getProperty(actor, path)) - value }))
    .filter(({ value }) => value);
  const massive = pools[`${HP}.value`] === 0 && amount >= 2 * (max + (sp?.max ?? 0));

  if (amount) {
    const updated = await actor.update({ ...pools }, { damageTaken: amount });
    const rule = setting("automation.actorsDeadAtZero");
    const dies = actor.type === "npc" ? rule !== "neither" : rule === "both" && massive;
    const { combatant } = token;
    if (dies && updated?.isDead && combatant?.isDefeated === amount < 0) await updated.setDefeated(amount > 0);
  }

  const what = amount < 0 ? `is healed for ${String(-amount)}` : `takes ${amount ? String(amount) : "no"}`;
  const undo = `<button type="button" class="revert-damage" data-action="revertDamage" aria-label="Undo damage"><i class="fa-solid fa-rotate-left"></i></button>`;
  const appliedDamage = { uuid: actor.uuid, isHealing: amount < 0, shield: null, persistent: [], updates };
  const context = { type: "damage-taken", domains: ["damage-received"], options: [...(rollOptions ?? [])] };
  const Message = CONFIG.ChatMessage.documentClass;
  const secret = setting("metagame_secretDamage") && !actor.hasPlayerOwner;
  await Message.create({
    speaker: Message.getSpeaker({ token }),
    content: `<section class="damage-taken"><span class="statements"><span class="target-name">${escapeHTML(token.name)}</span>
      ${what} damage.${massive ? " It is enough to kill outright." : ""}</span>${amount ? undo : ""}</section>`,
    flags: {
      [game.system.id]: { appliedDamage: amount ? appliedDamage : null, context, origin: item?.getOriginData() },
    },
    whisper: secret ? Message.getWhisperRecipients("GM").map(({ id }) => id) : [],
  });
}

/** Pays out whenever it is called, without awaiting its update, and leaves Dying and death alone. */
export function undoDamage(actor: ActorPF2e, { updates }: AppliedDamage): void {
  const changes: Data = {};
  for (const { path, value } of updates) changes[path] = Number(getProperty(actor, path)) + value;
  const damageTaken = -(updates.find(({ path }) => path === `${HP}.value`)?.value ?? 0);
  if (updates.length) void track(actor.update(changes, { damageTaken, damageUndo: true }));
}
