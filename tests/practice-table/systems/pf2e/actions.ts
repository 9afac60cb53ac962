/** Actions that do more with their check's outcome than show it, and a spell that asks for a save. */
import { type ChatMessage, CONFIG, type Data, escapeHTML, game, mergeObject, track } from "../../client/index";
import type { ActorPF2e } from "./actor";
import type { ItemPF2e } from "./item";
import { DamageRoll } from "./rolls";

const messages = (): typeof ChatMessage => CONFIG.ChatMessage.documentClass;
const label = (key: string): string => game.i18n.localize(`PF2E.Actions.TreatWounds.Rolls.${key}`);

/** Each result is a card of its own, with a copy of the check's flags. */
export async function postTreatment(check: ChatMessage, outcome: string | null, bonus: number, risky = false) {
  const flags = mergeObject(check.toObject().flags as Data, { [game.system.id]: { origin: { messageId: check.id } } });
  const post = async (formula: string, flavor: string) =>
    messages().create({ flags, flavor, speaker: check.speaker, rolls: [await new DamageRoll(formula).evaluate()] });
  if (risky) await post("1d8[slashing]", "<strong>Risky Surgery</strong>");
  const result = game.i18n.localize(`PF2E.Check.Result.Degree.Check.${String(outcome)}`);
  const dice = { success: "2d8", criticalSuccess: "4d8" }[String(outcome)];
  if (dice) await post(`(${dice} + ${String(bonus)})[healing]`, `<strong>${label("TreatWounds")}</strong> (${result})`);
  if (outcome === "criticalFailure") await post("1d8", `<strong>${label("TreatWoundsCriticalFailure")}</strong>`);
}

/** The check is marked with its bonus only after it is posted. */
export function treatWounds(actor: ActorPF2e, { bonus = 0, risky = false } = {}): Promise<unknown> {
  return actor.skills.medicine.roll({
    dc: { value: 15, visible: true },
    extraRollOptions: ["action:treat-wounds"],
    async callback(_roll, outcome, check) {
      void track(check.update({ [`flags.${game.system.id}.treatWoundsMacroFlag`]: { bonus } }, { render: false }));
      await postTreatment(check, outcome, bonus, risky);
    },
  });
}

function craftingResult(item: string, degree: number | null): string {
  if (degree === 1) return "";
  const button = degree
    ? '<button type="button" data-action="pay-crafting-costs">Pay for materials</button>'
    : '<button type="button" data-action="lose-materials">Lose materials</button>';
  const saving = degree ? `<p>Each further day saves ${degree === 3 ? "3" : "2"} sp.</p>` : "";
  return `<div class="pf2e chat-card" data-item-uuid="Item.crafted" data-crafting-quantity="1">
    <div class="card-content"><p>1 x ${escapeHTML(item)}</p>${saving}</div><div class="card-buttons">${button}</div></div>`;
}

/** Posts the card itself, with the costs at the end of its flavor. After a failure, nothing on it names the item. */
export function craft(actor: ActorPF2e, item = "Lantern"): Promise<unknown> {
  return actor.skills.crafting.roll({
    dc: { value: 15, visible: true },
    extraRollOptions: ["action:craft"],
    createMessage: false,
    callback(roll, _outcome, draft) {
      draft.updateSource({ flavor: draft.flavor + craftingResult(item, roll.degreeOfSuccess) });
      void track(messages().create(draft.toObject()));
    },
  });
}

export const SPELL_DC = 15;

/** A spell's card. It holds no roll. */
export function castSpell(actor: ActorPF2e, spell: ItemPF2e): Promise<unknown> {
  return messages().create({
    speaker: messages().getSpeaker({ actor }),
    content: `<div class="pf2e chat-card item-card"><h3>${escapeHTML(spell.name)}</h3><div class="card-buttons">
      <button type="button" data-action="spell-save">Basic Reflex save</button>
      <button type="button" data-action="spell-damage">Roll damage</button></div></div>`,
    flags: { [game.system.id]: { context: { type: "spell-cast" }, origin: spell.getOriginData() } },
  });
}

export function rollSpellDamage(actor: ActorPF2e, spell: ItemPF2e): Promise<unknown> {
  const context = {
    type: "damage-roll",
    sourceType: "save",
    actor: actor.id,
    target: null,
    outcome: null,
    options: [],
  };
  return new DamageRoll(`${String(spell.system.dice)}[${String(spell.system.damageType)}]`).toMessage({
    speaker: messages().getSpeaker({ actor }),
    flavor: `<h4 class="action"><strong>${escapeHTML(spell.name)}</strong></h4>`,
    flags: { [game.system.id]: { context, origin: spell.getOriginData() } },
  });
}
