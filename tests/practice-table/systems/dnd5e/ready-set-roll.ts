/** Ready Set Roll 3.5. It rolls without posting, adds the rolls to the usage card, and draws them on each render. */
import { type ChatMessage, Die, element, game, getProperty, Hooks, query, track } from "../../client/index";
import { Activity } from "./activity";
import type { ChatMessage5e } from "./chat";
import { D20Roll, DamageRoll } from "./dice";

const ID = "ready-set-roll-5e";
const QUIETLY = [{ configure: false }, { create: false, data: { flags: { rsr5e: { quickRoll: true } } } }] as const;

const flag = (card: ChatMessage, key: string): unknown => getProperty(card.flags, `rsr5e.${key}`);

/** Its option to always roll several dice adds one that counts too, on a die that has lost its options. */
function addSpareDie(roll: D20Roll): void {
  const spare = { result: new Die({ faces: 20 }).randomFace(), active: true };
  roll.terms[0] = new Die({ number: 2, faces: 20, results: [...(roll.d20?.results ?? []), spare] });
  roll._total = roll._evaluateTotal();
  roll.resetFormula();
}

async function rollAttack(activity: Activity, card: ChatMessage): Promise<void> {
  const [attack] = await activity.rollAttack({}, ...structuredClone(QUIETLY));
  if (!attack) return;
  const { isCritical } = attack;
  await card.update({ rolls: [attack], "flags.rsr5e": { processed: true, isCritical } });
  if (!game.settings.get(ID, "alwaysRollMulti") || attack.options.advantageMode) return;
  addSpareDie(attack);
  await card.update({ rolls: [attack], "flags.rsr5e.dual": true });
}

/** Its button for manual damage goes by the card's own flag, not by the attack. */
async function rollDamage(card: ChatMessage5e): Promise<void> {
  const item = card.getAssociatedItem();
  const config = { isCritical: flag(card, "isCritical") };
  const damage = item ? await new Activity(item).rollDamage(config, ...structuredClone(QUIETLY)) : [];
  await card.update({ rolls: [...card.rolls, ...damage], "flags.rsr5e.renderDamage": true });
}

/** One total for each d20 that was not rerolled. */
function totalsOf(roll: D20Roll): string {
  const bonus = Number(roll.total) - Number(roll.d20?.total);
  const standing = roll.d20?.results.filter(({ rerolled }) => !rerolled) ?? [];
  const totals = standing.map(
    ({ result, discarded }) => `<h4 class="dice-total${discarded ? " ignored" : ""}">${String(result + bonus)}</h4>`,
  );
  return totals.join("");
}

function draw(card: ChatMessage5e, html: HTMLElement): void {
  const attack = card.rolls.find((roll) => roll instanceof D20Roll);
  if (!flag(card, "processed") || !attack) return;
  const damage = card.rolls.find((roll) => roll instanceof DamageRoll);
  const below = damage
    ? `<div class="rsr-damage"><h4 class="dice-total">${String(damage.total)}</h4></div>`
    : '<button type="button" data-action="rsr-damage">Damage</button>';
  const section = element(`<div><div class="rsr-multiroll">${totalsOf(attack)}</div>${below}</div>`);
  section.querySelector("button")?.addEventListener("click", () => void track(rollDamage(card)));
  query(html, ".card-buttons").replaceWith(section);
}

export function installReadySetRoll(): void {
  game.settings.register(ID, "alwaysRollMulti", { scope: "client", config: false, type: Boolean, default: false });
  Activity.automation = { cardData: { flags: { rsr5e: { quickRoll: true, processed: false } } }, afterUse: rollAttack };
  Hooks.on("dnd5e.renderChatMessage", draw);
}
