import type { EffectId } from "./effect-ids";

/**
 * Keys name what entries can have in common. An entry depends on an earlier one if it needs a key that the earlier one
 * changed. Those of rolls and locks are in `history.ts`, which finds entries by them.
 */

/** All that there is. */
export const EVERYTHING = "everything";
/** Which session it is, and whether it is running. */
export const SESSION = "session";
/** What the end of a session settles: who is dealt in, who is locked, who has a free effect and who has fallen. */
export const PLAY = "play";
/** Who has a seat at this session. */
export const SEATS = "seats";
/** Who has sat down since the session started. */
export const LATECOMERS = "latecomers";
/** Which creatures without a player have a hand, and so are on the party's side. */
export const SIDES = "sides";
/** The exact numbers of the stock, of the pouch, and of the Miraculous shards in it. */
export const STOCK = "stock";
export const POUCH = "pouch";
export const MIRACULOUS = "miraculous";
/** Which character each record belongs to. */
export const RECORDS = "records";
/** Whether the GM has a Miraculous shard to trade. */
export const SWAP = "swap";

/** The exact contents of a hand. */
export const handKey = (holder: string): string => `hand:${holder}`;
/** What a late deal gave a holder. */
export const dealtKey = (holder: string): string => `dealt:${holder}`;
/** That a deed was given this name after it was added. */
export const renamedKey = (name: string): string => `renamed:${name}`;
export const deedKey = (name: string): string => `deed:${name}`;
/** A character's exact points and mythic uses. */
export const pointsKey = (character: string): string => `points:${character}`;
/** The points that a character owns, as burns and the GM's edits leave them. */
export const ownedKey = (character: string): string => `owned:${character}`;
export const injuriesKey = (character: string): string => `injuries:${character}`;
/** The points and mythic uses that a character has been given to pay with. */
export const allowanceKey = (character: string): string => `allowance:${character}`;
/** What the GM has ruled about a hit, or about what a roll dealt to one victim. */
export const rulingsKey = (...about: string[]): string => `rulings:${about.join()}`;
/** Which rolls the GM has said that a creature's losses came from. */
export const tiesKey = (victim: string): string => `ties:${victim}`;
/** One part of the table's rules. `play` is the locks, predestination, allies and companions. */
export const ruleKey = (part: EffectId | "play" | "deal" | "heroPoints"): string => `rule:${part}`;
