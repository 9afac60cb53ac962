import type { CardD20, CardDamage, ChangedD20, MessageData, SystemAdapter } from "../api-types";
import type { Hp, Marks, Step } from "../rules/model/hit-points";
import type { Write } from "../rules/model/writes";
import type { Condition, DamageFacts, RollKind, Sheet, Twice } from "../rules/model/world";
import type { RollData } from "./d20/roll-data";
import { type Patch } from "../util/patch";

export type { MessageData };

/** One d20 roll on a card. Its natural and total are read from `data`. */
export interface D20Reading extends CardD20 {
  data: RollData;
  /** The weapon that it was made with. Damage that names no one attack has this for its `action`. */
  item?: string;
  /** No die was thrown: Take 10, Assurance. */
  fixed?: boolean;
  /** The system's own reroll was used on it. */
  rerolled?: boolean;
  /** The ids of `ArmedEffects` that went into it. */
  armed?: string[];
  /** The roller turned off an armed effect in the roll's dialog, so none is added afterwards. */
  declined?: boolean;
  /** The system's own fortune and misfortune cancelled, so it takes no second die afterwards either. */
  cancelled?: boolean;
  /** The lowest and highest outcome. By default it fails or succeeds, and an attack can be a critical success too. */
  range?: readonly [number, number];
  /** For a roll against dying: its outcome, from 0 to 3, with this natural and this `degree`. */
  deathSave?: (natural: number, degree: number) => number;
  /** Whether this face alone tells the outcome to anyone who sees it, as a natural 20 does on an attack. */
  givesOutcomeAway?: (natural: number) => boolean;
  /** The ids of the players who see a veiled die all the same. */
  dieShownTo?: string[];
  /** It no longer matters, given the card's d20s as they now stand, so it is closed: a lost threat's confirmation. */
  moot?: (edits: readonly Edit[]) => boolean;
  /** Who rolled it, as an actor's or token's uuid, where that is not the speaker: a save on the card of a spell. */
  roller?: string;
  /**
   * The dotted path in the message under which all of this roll is kept, where the card's rolls are kept apart. If
   * another module then replaces one of them, what was bought for the others still stands. New rolls must be read last.
   */
  storedAt?: string;
  /** A selector for the element of the drawn card that its tray goes into. Without a match, it goes under the card. */
  mount?: string;
}

/** One roll of damage on a card. Healing is not damage. */
export interface DamageReading extends CardDamage, DamageFacts {
  /** The index of the d20 on the same card that confirms its attack's critical hit. */
  confirmation?: number;
  /** When it is applied, the system does not say which card it came from. */
  appliedUnnamed?: boolean;
}

/** What a card holds. */
export interface ParsedMessage {
  d20s: D20Reading[];
  damage: DamageReading[];
  /** The `action` of which this card begins a new use, as a spell's card does. No roll before it is part of that use. */
  begins?: string;
  /** The dotted path of the card's list of rolls, where that is not `rolls`. */
  rollsAt?: string;
}

/** All that has been bought for one d20, taken together. */
export interface Edit extends ChangedD20 {
  /** How it read before any change. */
  reading: D20Reading;
  data: RollData;
  /** Steps of outcome bought. */
  shift: number;
  /** The roller's side has no reroll left, not even the system's own. */
  rerolled: boolean;
  bonuses: { label: string; amount: number }[];
}

/** What is left to do after another module has acted on the old outcome. Only those who see the outcome are told which. */
type LeftToDo = `left.${"nothing" | "hit" | "miss" | "critical" | "plainHit" | "saved" | "failed"}`;

/** Something that could not follow a changed roll, said on its card. */
export type Caveat =
  | LeftToDo
  | "concentration"
  | "threat"
  | "threatLost"
  | "notes"
  | "healing"
  | "crafting"
  | "misfire"
  | "outcome"
  | "automation"
  | "announced"
  | "stable";

/** What is about to be rolled. `twice` is the system's own advantage or fortune. */
export interface Pending {
  roller: string;
  against: string[];
  kind: RollKind;
  twice: Twice;
}

/** The armed effects that go into a roll. Save `ids` with the roll, so that `read` can report them. */
export interface ArmedEffects {
  ids: string[];
  /** Those of the ids that give the bonus. The others change how many dice are thrown. */
  bonusIds?: string[];
  /** How to roll, the system's own advantage counted in. */
  twice: Twice;
  bonus: number;
  label: string;
  /** Call this if no die is thrown after all. */
  release(): void;
}

/** What a system knows of damage that is about to land. */
export interface Incoming {
  /** What got past saves and resistances, overkill included. Healing is below 0. */
  amount?: number;
  /** The damage roll that it comes from. Give this only where it is certain, since a reduction then changes the loss. */
  message?: string;
  index?: number;
  /** What the roll was multiplied by before resistances: 0.5 for a successful save, 2 for a critical hit. Never for a typed number. */
  multiplier?: number;
  kind?: string;
  /** It kills whomever it leaves with no hit points. */
  kills?: "outright" | "deathEffect";
  /** The pools that it drains, in order. The default is `temp`, `buffer`, `value`. */
  drains?: (keyof Hp)[];
  /** The update is no hit at all, such as a change of maximum. */
  ignore?: boolean;
  /** The update is no hit, but hands back the hit points that this transformed copy had left. */
  revertsFrom?: Actor.Implementation;
  /** The update is the system's own undo of this hit. */
  reverts?: string;
}

/** A hit as it now stands: what was dealt, what fate has left of that, and what this took from each pool. */
export interface HitReport {
  id: string;
  amount: number;
  taken: number;
  cost: Hp;
}

/** A roll against dying that has just been made. */
export interface DeathSave {
  /** The id of its card. */
  message: string;
  /** From 0, a critical failure, to 3. */
  outcome: number;
  /** The system leaves it to the table to mark the result. */
  unmarked?: boolean;
  /** It takes the place of the last one, which the system has rerolled. */
  again?: boolean;
}

/** What the module lends to a system's hooks. */
export interface Services {
  /** Takes the armed effects that apply to a roll about to be made on this client. */
  takeArmed(pending: Pending): ArmedEffects | undefined;
  /** The last hit that landed on an actor. */
  lastHit(actor: Actor.Implementation): HitReport | undefined;
  /** The changes to an actor that record a death save. Send them with the system's own, or by themselves. */
  deathSave(actor: Actor.Implementation, save: DeathSave): Patch;
  /** The actor has had a night's rest. */
  rested(actor: Actor.Implementation): void;
  /** Draws the sheet panel inside `slot` and keeps it current, for sheets that place content themselves. */
  panel(actor: Actor.Implementation, slot: HTMLElement): void;
  /** Draws a message's notes and trays in `element`, for rows that are added to a card after it has been drawn. */
  redraw(message: ChatMessage.Implementation, element: HTMLElement): void;
}

/**
 * One game system. Other packages get the members of `SystemAdapter`. The rest are for the module's own adapters, and change
 * with it. Methods that take message data are pure and may not assume any field.
 */
export interface Adapter extends Omit<SystemAdapter<Actor.Implementation>, "paths"> {
  read(message: MessageData): ParsedMessage | undefined;
  rewrite(message: MessageData, edit: Edit): { patch?: Patch; caveats?: Caveat[] };
  /** Writes for what else hangs on a changed roll, such as a critical hit's confirmation. Initiative is already seen to. */
  follow?(message: ChatMessage.Implementation, before: Edit, after: Edit, d20: () => number): Write[];

  /** The character whom a familiar or companion serves, where the system records that. */
  masterOf?(actor: Actor.Implementation): Actor.Implementation | undefined;
  /** The actor that this one is a transformed copy of, as in Wild Shape. */
  originalOf?(actor: Actor.Implementation): Actor.Implementation | undefined;
  /** Whether such a copy goes on with the hit points of the original, and hands them back when it reverts. */
  keepsHp?(form: Actor.Implementation): boolean;
  /** Players may not know this creature's name. Hidden tokens are already seen to. */
  hidesName?(actor: Actor.Implementation, token?: TokenDocument.Implementation): boolean;
  /** What the actor's sheet says of its hit points and statuses. */
  vitals(actor: Actor.Implementation): Sheet;
  /** The system's rules of life and death: the marks and life that follow from one loss, gain, death save, rescue or edit. */
  step: Step;
  /** Where each pool of hit points is written, and the value that stands for an amount. */
  hpPatch(actor: Actor.Implementation, hp: Hp): Patch;
  /** The hit points that an update would leave, if it touches them in a way that could be a hit. */
  hpAfter(actor: Actor.Implementation, changes: object): Hp | undefined;
  /** Options for the module's own updates of hit points. */
  hpOptions?: object;
  /** Makes the given keys of `marks` so. `defeated` is already seen to. Safe to repeat. */
  setState(actor: Actor.Implementation, marks: Marks): Promise<void>;
  /** Where hit points rise and the state changes with them, `setState` must come first. */
  wakesBeforeHealing?: boolean;
  /** Called for each update of hit points, on the client that makes it, just before it is sent. */
  incoming?(actor: Actor.Implementation, options: object, changes?: object): Incoming | undefined;
  /** What gets past an actor's defenses when a card's damage is applied at this multiple. Null if only the table can tell. */
  getsPast?(actor: Actor.Implementation, message: MessageData, multiplier: number): number | null;
  /** For a system that cannot say that: whether the actor has anything that may change a card's damage. */
  hasDefenses?(actor: Actor.Implementation, message: MessageData): boolean;
  /** Writes that keep the system's own cards true after a hit has changed. */
  hitChanged?(hit: HitReport): Write[];
  /** A damage card that has just been deleted may be about to come back as part of another (see `parts`). */
  repostsDamage?(): boolean;

  conditions(actor: Actor.Implementation): Condition[];

  /** The hook `(message, element)` that follows the system's own changes to a card, if core's does not. */
  renderHook?: string;
  /** Makes a card that the system has just drawn agree with what was bought. It also runs on the page `/stream`. */
  correctCard?: (message: ChatMessage.Implementation, card: HTMLElement, redraw: Services["redraw"]) => void;
  /** Set where the system's major version is not one that the adapter was written for. */
  unknownVersion?: boolean;
  /** The global paths that the adapter relies on. The self-check looks for each. */
  needs?: string[];
  /** The set of rules that was written for this system. */
  recommendedRules?: "shards" | "heroPoints";
  /**
   * Only for a system that has hero points of its own: keeps them off its sheets and menus whenever `hidden` says so.
   * Their number is not changed. Called once, during `setup`.
   */
  hideOwnHeroPoints?(hidden: () => boolean): void;
  /** Installs the system's hooks. Called once, during `setup`, but not on the page `/stream`. */
  install?(services: Services): void;
}
