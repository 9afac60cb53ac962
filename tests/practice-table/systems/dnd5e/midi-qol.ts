/**
 * Midi-QOL, set to roll and check attacks by itself. Its workflow rolls without posting, and writes each result into
 * the usage card as markup. It never reads the card back, and it stores its own list of rolls at every step.
 */
import { type ChatMessage, type Data, game, type Roll } from "../../client/index";
import { Activity } from "./activity";
import { isSix } from "./message-data";

async function show(card: ChatMessage, header: string, rolls: Roll[], isHit: boolean): Promise<void> {
  const sections = rolls.map(({ total }, i) => {
    const name = i ? "damage" : "attack";
    return `<div class="midi-qol-${name}-roll"><div class="midi-${name}-roll dice-roll"><h4 class="dice-total">${String(total)}</h4></div></div>`;
  });
  const content = `${header}<div class="midi-results">${sections.join("")}</div>`;
  const own: Data = isSix()
    ? { "system.midi.hasAttack": true }
    : { "flags.midi-qol": { messageType: "attack", isHit } };
  await card.update({ content, rolls, ...own });
}

async function runWorkflow(activity: Activity, card: ChatMessage): Promise<void> {
  const header = card.content;
  const quietly = [{ workflow: { itemCardUuid: card.uuid } }, { configure: false }, { create: false }] as const;
  const [attack] = await activity.rollAttack(...quietly);
  if (!attack) return;
  attack.options["midi-qol"] = { rollType: "attack" };
  const isHit = attack.isCritical || (attack.isSuccess && !attack.isFumble);
  await show(card, header, [attack], isHit);
  if (!isHit) return;
  const damage = await activity.rollDamage({ isCritical: attack.isCritical }, quietly[1], quietly[2]);
  await show(card, header, [attack, ...damage], isHit);
}

export function installMidi(): void {
  const defaults = { hideRollDetails: "none", autoCheckHit: "all" };
  game.settings.register("midi-qol", "ConfigSettings", {
    scope: "world",
    config: false,
    type: Object,
    default: defaults,
  });
  Activity.automation = { afterUse: runWorkflow };
}
