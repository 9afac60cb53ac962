/**
 * Midi-QOL, set to roll and check attacks and saves by itself. Its workflow rolls without posting, and writes each result
 * into the usage card as markup. It never reads the card back, and it stores its own list of rolls at every step.
 */
import {
  canvas,
  type ChatMessage,
  type Data,
  element,
  game,
  getProperty,
  Hooks,
  query,
  type Roll,
  track,
} from "../../client/index";
import { Activity } from "./activity";
import { Actor5e } from "./actor";
import { DamageRoll } from "./dice";
import { isSix, originData } from "./message-data";

const ID = "midi-qol";
const QUICK = { configure: false };

const DEFAULTS = { gmAttackDisplay: "full", gmDamageDisplay: "full", autoCheckHit: "all", autoCheckSaves: "all" };

/** With `saveMessages`, each save is also posted on its own. */
const settings = () => ({ ...DEFAULTS, ...(game.settings.get(ID, "ConfigSettings") as { saveMessages?: boolean }) });

function tagged<T extends Roll>(roll: T, rollType: string, more: Data = {}): T {
  roll.options[ID] = { rollType, ...more };
  return roll;
}

async function show(card: ChatMessage, header: string, rolls: Roll[]): Promise<void> {
  const sections = rolls.map((roll) => {
    const name = roll instanceof DamageRoll ? "damage" : String(getProperty(roll.options, `${ID}.rollType`));
    return `<div class="midi-qol-${name}-roll"><div class="midi-${name}-roll dice-roll"><h4 class="dice-total">${String(roll.total)}</h4></div></div>`;
  });
  const content = `${header}<div class="midi-results">${sections.join("")}</div>`;
  await card.update({
    content,
    rolls,
    ...(isSix() ? { "system.midi.state": {} } : { [`flags.${ID}.messageType`]: "attack" }),
  });
}

async function rollDamage(activity: Activity, isCritical = false): Promise<Roll[]> {
  const rolls = await activity.rollDamage({ isCritical }, QUICK, { create: false });
  return rolls.map((roll) => tagged(roll, "defaultDamage"));
}

async function runAttack(activity: Activity, card: ChatMessage): Promise<void> {
  const header = card.content;
  const [attack] = await activity.rollAttack({ workflow: { itemCardUuid: card.uuid } }, QUICK, { create: false });
  if (!attack) return;
  await show(card, header, [tagged(attack, "attack")]);
  const isHit = attack.isCritical || (attack.isSuccess && !attack.isFumble);
  if (isHit) await show(card, header, [attack, ...(await rollDamage(activity, attack.isCritical))]);
}

/** Each target's save joins the rolls of the caster's card, tagged with the target's token. */
async function runSaves(activity: Activity, card: ChatMessage): Promise<void> {
  const header = card.content;
  const rolls = await rollDamage(activity);
  await show(card, header, rolls);
  const config = { ability: activity.data.save?.ability, target: activity.data.save?.dc };
  for (const { actor, document } of game.user.targets) {
    const message = { create: settings().saveMessages === true, data: originData(card.id) };
    const [save] = (actor instanceof Actor5e ? await actor.rollSavingThrow(config, QUICK, message) : null) ?? [];
    if (save) rolls.push(tagged(save, "save", { targetUuid: document.uuid }));
  }
  await show(card, header, rolls);
}

/** Midi's own way to apply a card's damage goes to the selected tokens, and names no card. */
function addApplyButton(card: ChatMessage, html: HTMLElement): void {
  const rolls = card.type === "usage" ? card.rolls.filter((roll) => roll instanceof DamageRoll) : [];
  if (!game.user.isGM || !rolls.length) return;
  const damages = rolls.map(({ total = 0, options }) => ({ value: total, type: String(options.type) }));
  const apply = () =>
    canvas.tokens.controlled.map(({ actor }) => (actor as Actor5e).applyDamage(damages, { multiplier: 1 }));
  const button = element('<button type="button" class="midi-apply">Apply</button>');
  button.addEventListener("click", () => void track(Promise.all(apply())));
  query(html, ".message-content").append(button);
}

function maskForPlayers(card: ChatMessage, html: HTMLElement): void {
  if (game.user.isGM) return;
  const { gmAttackDisplay, gmDamageDisplay } = settings();
  const mask = (selector: string) => {
    for (const total of html.querySelectorAll(selector)) total.textContent = "--";
  };
  if (getProperty(card.flags, `${ID}.obscureRoll`)) mask(".dice-total, .dice-roll .total, .d20die");
  if (!card.author?.isGM) return;
  if (!["full", "hideFormula", "attackTotal"].includes(gmAttackDisplay)) mask(".midi-attack-roll .dice-total");
  if (gmDamageDisplay === "hidden") mask(".midi-damage-roll .dice-total");
}

export function installMidi(): void {
  game.settings.register(ID, "ConfigSettings", { scope: "world", config: false, type: Object, default: DEFAULTS });
  Activity.automation = { afterUse: (activity, card) => (activity.data.save ? runSaves : runAttack)(activity, card) };
  Hooks.on("dnd5e.renderChatMessage", addApplyButton);
  Hooks.on("dnd5e.renderChatMessage", maskForPlayers);
}
