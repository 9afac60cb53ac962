import { applyMode, CONFIG, ChatMessage, currentMode, type Data, game, Hooks, Item } from "../../client/index";
import type { ActorPF } from "./actor";
import { D20RollPF, DamageRoll, prompt, RollPF, stored } from "./dice";
import { actionHtml, type StoredAttack, type StoredRoll } from "./markup";

interface ActionData {
  _id: string;
  /** The attack bonus of each attack in a full attack. */
  attacks?: number[];
  ability?: { critRange: number; critMult: number };
  critConfirmBonus?: string;
  isCombatManeuver?: boolean;
  damage: { formula: string; type: string };
  nonlethal?: boolean;
  save?: { type: string; dc: number };
}

export type ItemAction = ActionData & { item: ItemPF; actor: ActorPF };

/** One object serves every attack and confirmation of a use. */
interface RollData extends Data {
  d20?: string;
  attackCount?: number;
}

async function rollAttack(
  action: ItemAction,
  data: RollData,
  extraParts: string[],
  flavor: string,
): Promise<D20RollPF> {
  const [config, parts] = [{}, extraParts.filter(Boolean)];
  const options = { critical: action.ability?.critRange };
  Hooks.call("pf1PreAttackRoll", action, config, data, options, parts, []);
  const formula = [data.d20?.length ? data.d20 : "1d20", ...parts].join(" + ");
  const roll = await new D20RollPF(formula, data, options).evaluate();
  Hooks.call("pf1AttackRoll", action, roll, config);
  roll.options.flavor = flavor;
  return roll;
}

async function rollDamage({ damage }: ItemAction): Promise<StoredRoll> {
  return stored(await new DamageRoll(damage.formula, {}, { damageType: [damage.type], type: "normal" }).evaluate());
}

/** Dice are thrown in this order: the attack, its confirmation, the damage, the critical damage. */
async function chatAttack(action: ItemAction, data: RollData, parts: string[], label: string): Promise<StoredAttack> {
  const attack = await rollAttack(action, data, parts, label);
  const multiplier = action.ability?.critMult ?? 1;
  if (!attack.isCrit || action.isCombatManeuver || multiplier < 2) {
    return { attack: stored(attack), damage: [await rollDamage(action)] };
  }
  const confirm = game.settings.get("pf1", "critConfirm")
    ? await rollAttack(action, data, [...parts, action.critConfirmBonus ?? ""], "Critical Confirmation")
    : new RollPF("15", {}, { flavor: "Critical" }).evaluateSync();
  const damage = [await rollDamage(action)];
  const critDamage = [];
  for (let extra = 1; extra < multiplier; extra++) critDamage.push(await rollDamage(action));
  return { attack: stored(attack), damage, critConfirm: stored(confirm), critDamage };
}

const actions = new WeakMap<ItemPF, ItemAction>();

export class ItemPF extends Item {
  declare system: { actions?: ActionData[] };

  get defaultAction(): ItemAction | undefined {
    const data = this.system.actions?.[0];
    if (!data) return undefined;
    const action = Object.assign(actions.get(this) ?? {}, data, { item: this, actor: this.actor as ActorPF });
    actions.set(this, action);
    return action;
  }

  async use({ skipDialog = false, fullAttack = true } = {}): Promise<unknown> {
    const action = this.defaultAction;
    if (!action) return undefined;
    const { actor, save, nonlethal } = action;
    const rollData: RollData = {};
    const use = { action, item: this, actor, shared: { rollData } };
    Hooks.callAll("pf1CreateActionUse", use);
    const answer = skipDialog
      ? { label: fullAttack ? "Full Attack" : "Single Attack", dice: "", bonus: "" }
      : await prompt(this.name, ["Single Attack", "Full Attack"]);
    if (!answer) return undefined;
    rollData.d20 = answer.dice;
    const tokens = [...game.user.targets];
    Object.assign(use.shared, { targets: tokens });

    const attacks: StoredAttack[] = action.attacks ? [] : [{ attack: null, damage: [await rollDamage(action)] }];
    for (const bonus of action.attacks?.slice(0, answer.label === "Full Attack" ? undefined : 1) ?? []) {
      rollData.attackCount = attacks.length;
      const parts = [`${bonus}[Base Attack Bonus]`, answer.bonus];
      attacks.push(await chatAttack(action, rollData, parts, `Attack #${attacks.length + 1}`));
    }
    if (!Hooks.call("pf1PreActionUse", use)) return undefined;

    const targets = tokens.map(({ document }) => {
      const target = document.actor as ActorPF;
      return { uuid: document.uuid, img: target.img, ac: target.system.attributes.ac.normal.total };
    });
    const system = {
      ...{ actor: actor.uuid, item: { id: this.id }, action: { id: action._id }, rolls: { attacks }, save },
      targets: targets.length ? targets.map(({ uuid }) => uuid) : undefined,
      config: { critMult: attacks.at(-1)?.critConfirm ? action.ability?.critMult : 1 },
    };
    const content = actionHtml({ name: this.name, attacks, targets, save, nonlethal });
    const data = { type: "action", speaker: ChatMessage.getSpeaker({ actor }), content, system };
    const message = await CONFIG.ChatMessage.documentClass.create(applyMode(data, currentMode()));
    Hooks.callAll("pf1PostActionUse", use, message ?? null);
    return use;
  }
}
