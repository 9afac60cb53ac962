/** The checks of the game system's own chat card. It is drawn off the page, and never posted. */
import type { Bought } from "../../systems/changes";
import { patched } from "../../util/patch";
import { adapter } from "../documents";
import { type Message, openMessage, rewrite, sourceOf } from "../read/messages";
import { eventually, needed, type SelfCheck } from "./check";
import { scratchId } from "./leftovers";

/** A copy of a message with exactly these changes to its rolls. */
function withBought(message: Message, bought: Bought[]): Message {
  const { patch } = rewrite(message, openMessage(message).original, bought);
  const data: object = { ...patched(sourceOf(message), patch), _id: scratchId(), whisper: [], blind: false };
  return new CONFIG.ChatMessage.documentClass(data);
}

/** The numbers that the game system shows on a card, without those in the module's own notes. */
async function numbersShown(message: Message): Promise<number[]> {
  const content = (await message.renderHTML()).querySelector(".message-content");
  if (!content) return [];
  const numbers: number[] = [];
  const texts = content.ownerDocument.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement, textContent } = texts.currentNode;
    if (!parentElement?.closest(".fate-shards")) numbers.push(...(textContent?.match(/\d+/g) ?? []).map(Number));
  }
  return numbers;
}

const totalOf = (message: Message): number => openMessage(message).edits[0]?.data.total ?? NaN;

const showsItsTotal = async (message: Message): Promise<boolean> =>
  (await numbersShown(message)).includes(Math.abs(totalOf(message)));

export const systemSaveIsRead: SelfCheck = async (cast) => {
  const hero = needed(cast.hero);
  cast.unposted.length = 0;
  await adapter().rollSave(hero, adapter().saves(hero)[0]?.id ?? "");
  const message = await eventually(() => cast.unposted[0]);
  if (!message || openMessage(message).parsed.d20s[0]?.kind !== "save") return false;
  cast.save = withBought(message, []);
  return message.speakerActor?.id === hero.id;
};

/** The new die brings a total that the card does not show yet, so that showing it afterwards means something. */
export const cardIsRewritten: SelfCheck = async (cast) => {
  const save = needed(cast.save);
  const shown = await numbersShown(save);
  const rerollTo = (face: number): Message =>
    withBought(save, [{ id: scratchId(), index: 0, change: { type: "die", face, keep: "new", reroll: true } }]);
  const rerolls = Array.from({ length: 18 }, (_, i) => rerollTo(19 - i));
  cast.rerolled = rerolls.find((message) => !shown.includes(Math.abs(totalOf(message))));
  return !!cast.rerolled && showsItsTotal(cast.rerolled);
};

export const cardIsRestored: SelfCheck = async ({ save, rerolled }) => {
  const restored = withBought(needed(rerolled), []);
  const before = await numbersShown(needed(save));
  return (await showsItsTotal(restored)) && (await numbersShown(restored)).join() === before.join();
};
