/**
 * RSReforged 4.1, the successor of Ready Set Roll. It rolls without posting, keeps the rolls in a flag of the usage card,
 * and draws them on each render. Its buttons apply damage to the selected tokens, and name no card.
 */
import {
  canvas,
  type ChatMessage,
  type Data,
  Die,
  element,
  game,
  getProperty,
  Hooks,
  query,
  Roll,
  track,
} from "../../client/index";
import { Activity } from "./activity";
import type { Actor5e } from "./actor";
import type { ChatMessage5e } from "./chat";
import { D20Roll, DamageRoll } from "./dice";

const ID = "rsreforged";
const QUIETLY = [{ configure: false }, { create: false, data: { flags: { [ID]: { quickRoll: true } } } }] as const;

const flag = (card: ChatMessage, key: string): unknown => getProperty(card.flags, `${ID}.${key}`);

const rollsOf = (card: ChatMessage): Roll[] =>
  ((flag(card, "rolls") ?? []) as Data[]).map((data) => Roll.fromData(data));

const store = (card: ChatMessage, rolls: Roll[], flags: Data = {}): Promise<unknown> =>
  card.update({ [`flags.${ID}`]: { ...flags, rolls: JSON.parse(JSON.stringify(rolls)) as unknown } });

/** Its option to always roll several dice adds one that counts too, on a die that has lost its options. */
function addSpareDie(roll: D20Roll): void {
  const spare = { result: new Die({ faces: 20 }).randomFace(), active: true };
  roll.terms[0] = new Die({ number: 2, faces: 20, results: [...(roll.d20?.results ?? []), spare] });
  roll._total = roll._evaluateTotal();
  roll.resetFormula();
}

const rollDamage = (activity: Activity, isCritical: unknown): Promise<Roll[]> =>
  activity.rollDamage({ isCritical }, ...structuredClone(QUIETLY));

/** Damage is rolled along with the attack, hit or miss, unless the world has asked for a button. */
async function rollAll(activity: Activity, card: ChatMessage): Promise<void> {
  const [attack] = activity.data.save ? [] : await activity.rollAttack({}, ...structuredClone(QUIETLY));
  const isCritical = attack?.isCritical ?? false;
  const damage = game.settings.get(ID, "manualDamageMode") ? [] : await rollDamage(activity, isCritical);
  const rolls = [attack ?? [], damage].flat();
  await store(card, rolls, { processed: true, isCritical });
  if (!attack || !game.settings.get(ID, "alwaysRollMulti") || attack.options.advantageMode) return;
  addSpareDie(attack);
  await store(card, rolls, { dual: true });
}

/** That button goes by the card's own flag, not by the attack. */
async function addDamage(card: ChatMessage5e): Promise<void> {
  const item = card.getAssociatedItem();
  if (item) await store(card, [...rollsOf(card), ...(await rollDamage(new Activity(item), flag(card, "isCritical")))]);
}

function applyDamage({ total = 0, options }: DamageRoll): Promise<unknown> {
  const damages = [{ value: total, type: String(options.type) }];
  return Promise.all(
    canvas.tokens.controlled.map(({ actor }) => (actor as Actor5e).applyDamage(damages, { multiplier: 1 })),
  );
}

/** One total for each d20 that was not rerolled. */
function totalsOf(roll: D20Roll): string {
  const bonus = Number(roll.total) - Number(roll.d20?.total);
  const standing = roll.d20?.results.filter(({ rerolled }) => !rerolled) ?? [];
  const totals = standing.map(
    ({ result, discarded }) => `<h4 class="dice-total${discarded ? " ignored" : ""}">${String(result + bonus)}</h4>`,
  );
  return `<div class="rsr-multiroll">${totals.join("")}</div>`;
}

function draw(card: ChatMessage5e, html: HTMLElement): void {
  if (!flag(card, "processed")) return;
  const attack = rollsOf(card).find((roll) => roll instanceof D20Roll);
  const damage = rollsOf(card).find((roll) => roll instanceof DamageRoll);
  const below = damage
    ? `<div class="rsr-damage"><h4 class="dice-total">${String(damage.total)}</h4></div>
      <button type="button" data-action="rsr-apply-damage">Apply</button>`
    : '<button type="button" data-action="rsr-damage">Damage</button>';
  const section = element(`<div>${attack ? totalsOf(attack) : ""}${below}</div>`);
  query(section, "button").addEventListener("click", () => void track(damage ? applyDamage(damage) : addDamage(card)));
  for (const button of html.querySelectorAll('[data-action="rollAttack"], [data-action="rollDamage"]')) button.remove();
  query(html, ".card-buttons").before(section);
}

export function installRsReforged(): void {
  game.settings.register(ID, "alwaysRollMulti", { scope: "client", config: false, type: Boolean, default: false });
  game.settings.register(ID, "manualDamageMode", { scope: "world", config: false, type: Number, default: 0 });
  Activity.automation = { cardData: { flags: { [ID]: { quickRoll: true, processed: false } } }, afterUse: rollAll };
  Hooks.on("dnd5e.renderChatMessage", draw);
}
