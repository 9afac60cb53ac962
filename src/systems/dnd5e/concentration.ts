/** The system asks for a concentration save as soon as a hit lands. If the hit is then reduced, that prompt follows. */
import type { Write } from "../../rules/model/writes";
import { MODULE_ID } from "../../util/module-id";
import { isObject, type Patch } from "../../util/patch";
import { at, isSetAt, listAt } from "../../util/unknown";
import type { HitReport, Services } from "../adapter";
import { noteElement } from "../common/note";
import { systemSetting } from "../common/settings";

type Message = ChatMessage.Implementation;

const HIT = `flags.${MODULE_ID}.concentration.hit`;
const NEEDLESS = `flags.${MODULE_ID}.concentration.needless`;

/** How far back in chat the prompt of a hit is looked for. */
const RECENT_MESSAGES = 100;

/** Version 6 draws the prompt from these. */
const buttonsOf = (message: Message): Patch[] => listAt(message._source, "system.buttons").filter(isObject);

const asksForConcentration = (message: Message): boolean =>
  message.content.includes('data-action="concentration"') ||
  buttonsOf(message).some(({ type }) => type === "concentration");

/** Ties a prompt, as it is posted, to the hit that has just landed on its speaker. */
export function notePrompt(services: Services, message: Message): void {
  const actor = asksForConcentration(message) ? message.speakerActor : null;
  const hit = actor?.statuses.has("concentrating") ? services.lastHit(actor) : undefined;
  if (hit) message.updateSource({ flags: { [MODULE_ID]: { concentration: { hit: hit.id } } } });
}

const dcFor = (damage: number): number =>
  Math.max(10, Math.min(Math.floor(damage / 2), systemSetting("rulesVersion") === "modern" ? 30 : Infinity));

/** Version 5 stores the DC twice in the prompt's markup: on the button, and as the only number in its label. */
function contentWithDc(content: string, dc: number): string {
  return content
    .replace(/data-dc="\d+"/, `data-dc="${dc}"`)
    .replace(/(class="visible-dc">(?:<[^>]*>|[^<\d])*)\d+/, (_, before: string) => `${before}${dc}`);
}

/** The write that makes a hit's prompt ask for what is now left of the hit. */
export function promptWrites(hit: HitReport): Write[] {
  const recent = game.messages.contents.slice(-RECENT_MESSAGES);
  const message = recent.find((other) => at(other, HIT) === hit.id);
  if (!message) return [];
  const stored = buttonsOf(message);
  const fields = (needless: boolean, buttons: object[], content: string): Patch => ({
    [NEEDLESS]: needless,
    ...(buttons.length ? { "system.buttons": buttons } : { content }),
  });
  const dc = dcFor(hit.taken);
  const buttons = stored.map((button) => (button.type === "concentration" ? { ...button, dc } : button));
  const to = fields(!hit.taken, buttons, contentWithDc(message.content, dc));
  const from = fields(isSetAt(message, NEEDLESS), stored, message.content);
  return JSON.stringify(to) === JSON.stringify(from) ? [] : [{ type: "patch", doc: message.uuid, to, from }];
}

/** A prompt whose hit now deals no damage says so in place of its button. */
export function drawPrompt(message: Message, card: HTMLElement): void {
  if (!isSetAt(message, NEEDLESS)) return;
  card.querySelector(".message-content")?.replaceChildren(noteElement("noConcentrationSave"));
}
