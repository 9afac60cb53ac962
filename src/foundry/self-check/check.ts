/** What a check is, and what checks are written with. */
import { MODULE_ID } from "../../util/module-id";

/** What the checks have made so far, for later ones to build on. */
export interface Cast {
  /** One of the world's characters, and its copy. */
  model?: Actor.Stored;
  hero?: Actor.Stored;
  /** The hero's token, and two unlinked tokens of one foe. */
  tokens?: { hero: TokenDocument.Implementation; foes: TokenDocument.Implementation[] };
  combat?: Combat.Stored;
  /** The messages that the scratch creatures would have posted. None reaches the chat log. */
  unposted: ChatMessage.Implementation[];
  /** The hero's saving throw, and the same card after a reroll. */
  save?: ChatMessage.Implementation;
  rerolled?: ChatMessage.Implementation;
}

/** Tries one assumption, and says whether it holds. It may throw to say why not. */
export type SelfCheck = (cast: Cast) => Promise<boolean> | boolean;

/** Thrown by a check that cannot be tried, such as one that builds on a check that failed. */
export class Skipped extends Error {}

/** Something that a check cannot do without. */
export function needed<T>(value: Found<T> | 0): T {
  if (!value) throw new Skipped();
  return value;
}

/** An error whose message is one of the self-check's own explanations. */
export const fault = (key: string, values: Record<string, string> = {}): Error =>
  new Error(game.i18n.format(`${MODULE_ID}.selfCheck.fault.${key}`, values));

type Found<T> = T | false | null | undefined;

const WAIT_MS = 4000;
const LOOK_EVERY_MS = 50;

/** Waits for something that nothing announces, such as a redraw. Undefined if it has not come after a few seconds. */
export async function eventually<T>(look: () => Promise<Found<T>> | Found<T>): Promise<T | undefined> {
  for (const end = Date.now() + WAIT_MS; ; await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS))) {
    const found = await look();
    if (found) return found;
    if (Date.now() > end) return undefined;
  }
}
