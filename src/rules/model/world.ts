import type { CardD20 } from "../../api-types";
import type { Blow, Health, Hit, Hp, Life, Marks } from "./hit-points";
import type { RollRef } from "./places";
import type { Clock, FollowUp, Who } from "./table";
import type { HeroEvent, ThrownDie, Write, WriteOf } from "./writes";

export type RollKind = CardD20["kind"];

/** Rolled twice for the better (1), for the worse (-1), or once. */
export type Twice = -1 | 0 | 1;

/** What a creature's sheet says of its body. */
export interface Sheet {
  /** Null where the module cannot read or change hit points. */
  hp: Hp | null;
  /** The most that `value` and `buffer` can hold, where the system says. */
  max?: number;
  maxBuffer?: number;
  /** Hit points move with the maximum, even when they are full. */
  followsMax?: boolean;
  /** Hit points cannot go below 0. */
  floor: boolean;
  level: number;
  /** Null where the system has no Constitution score. */
  conScore: number | null;
  conMod: number;
  /** The statuses and counts of being down or dead. */
  marks: Marks;
  /** Any other numbers that the system's step goes by. */
  stats?: Record<string, number>;
  /** The system does not say when a fall is a death, so Cheat Death opens at 0 hit points. */
  deathUnknown?: boolean;
  /** Its nonlethal damage, which healing cures as much of. Curing it refills the `buffer` pool. */
  nonlethal?: number;
  /** The mythic tier that the system itself records. */
  mythicTier?: number;
}

/** A creature's sheet, and the life that its list comes to. */
export interface Vitals extends Sheet {
  life: Life;
}

/** One of the things that `retrySave` lets its user pick. */
export interface Labelled {
  id: string;
  label: string;
}

/** A condition that `retrySave` can shake off. */
export interface Condition extends Labelled {
  dc?: number;
  remove: Write[];
}

/** A hit with the blow that it now is. */
export interface StandingHit extends Hit, Blow {
  /** The rescue that came after it, and has closed it. */
  rescue?: string;
}

/** A hit, with where it stands in the game now. */
export interface OpenHit extends StandingHit {
  /** How many messages have been posted since. */
  age: number;
  /** It is of this session. */
  current: boolean;
  /** Effects can still be used on it. */
  open: boolean;
}

export interface Creature {
  who: Who;
  /** The character whose sheet keeps its hand and hero points: itself, or the base of a player's unlinked token. */
  home: Who;
  side: "party" | "foe" | "neutral";
  /** The players who own it. */
  owners: string[];
  /** The player whose character it is. */
  player?: string;
  /** The character whose familiar or companion it is, where the system records one. */
  master?: string;
  /** Null for a creature that has no hero points. */
  hero: HeroEvent[] | "damaged" | null;
  vitals: Vitals;
  health: Health;
  /** The hits on its list, oldest first. */
  hits: OpenHit[];
  /** For a form with hit points of its own, the character as they will be when it ends. */
  original?: Creature;
  conditions: Condition[];
  saves: Labelled[];
  /** The encounter that it is in, and its own place there. */
  fight?: Fight;
}

export interface Fight {
  encounter: Encounter;
  fighter: Fighter;
}

export interface Fighter {
  id: string;
  creature?: string;
  /** The character that it stands for, which two unlinked tokens of a player's can share. */
  home?: string;
  /** The tracker skips it. */
  down: boolean;
  clock: Clock;
}

/** A combat that has started, or is rolling initiative (round 0). */
export interface Encounter {
  id: string;
  round: number;
  turn: number;
  fighters: Fighter[];
}

/** What d20 rolls and damage rolls have in common. */
export interface Posted extends RollRef {
  /** Absent for a roll that the GM made as nobody. */
  roller?: string;
  /** Empty where no target is known. */
  against: string[];
  /** The users who can see it, where not everyone. */
  audience?: string[];
  /** It is recent enough for a player to act on. */
  open: boolean;
}

export interface D20Roll extends Posted {
  kind: RollKind;
  /** Null where no die was thrown. */
  natural: number | null;
  total: number;
  twice: Twice;
  /** The system's own fortune and misfortune cancelled, so it takes no second die. */
  cancelled?: boolean;
  /** The system's own reroll was used on it. */
  rerolled: boolean;
  /** The armed effects that went in before the die was thrown. */
  armed: string[];
  /** Its lowest and highest degree of success. */
  range: readonly [number, number];
  /** Degrees of outcome already bought. */
  shift: number;
  /** Players can see the DC and the outcome. */
  shown: boolean;
  /** Players can see the outcome, though perhaps not the DC. */
  outcomeShown?: boolean;
  /** Whether its face, or another, decides the outcome whatever the DC, as a natural 20 may. */
  dieTellsOutcome?(face?: number): boolean;
  /** Players can see its total but not its die. */
  dieHidden?: boolean;
  /** The players who see a hidden die all the same. */
  dieShownTo?: string[];
  /** How a new die is thrown for it, with the old one's own modifiers. Without this it is a plain d20. */
  newDie?: {
    /** The faces that can count, all equally likely. A face that is more likely than another is listed more often. */
    faces(): number[];
    throw(d20: () => number): ThrownDie;
  };
  /** The outcome before any shift, with another face or a further bonus. Null without a DC. */
  degree(face?: number, bonus?: number): number | null;
}

/** What a game system says of a damage roll. */
export interface DamageFacts {
  total: number;
  /** Its main damage type, such as `fire`. */
  kind?: string;
  /** It is a plain roll that may not be damage at all, so it is pressed only on those whom it is known to concern. */
  unsure?: boolean;
  /** It was rolled as a critical hit. */
  critical?: boolean;
  /**
   * What it would be as a critical hit or, if it is one, as a plain hit: a number, and the faces of any dice to throw
   * and add. The default is double or half. Null where only rolling it again can tell.
   */
  otherTotal?: { fixed: number; dice?: number[] } | null;
  /** The share of it that a successful save leaves. The default is half. */
  onSave?: number;
  /** It is dealt on a miss too, though not on a critical miss, and a critical hit does not change it. */
  splash?: boolean;
  /** Resistances and weaknesses multiply it. By default they subtract or add. */
  defensesMultiply?: boolean;
  /**
   * The rolls that it is made of, by ids that stay the same when another module merges or splits their cards.
   * On a merged card each has the `action` that it had on its own.
   */
  parts?: { id: string; total: number; action?: string }[];
}

export interface DamageRoll extends Posted, DamageFacts {
  /** How many messages have been posted since. */
  age: number;
  /** The system says so when it is applied, so that a reduction can come off by itself. */
  canBeTied?: boolean;
  /** Set on a card that reports damage which has landed. */
  hit?: string;
}

/** A damage roll that hangs on a d20, and what the d20 is to it. */
export interface Hanging {
  roll: DamageRoll;
  role: FollowUp["role"];
  /** It may as well be the damage of another attack that was rolled before it. */
  inDoubt?: boolean;
}

/** The facts outside the table's own record. Ids are opaque to the rules. */
export interface World {
  creature(id: string): Creature | undefined;
  /** The players' characters. */
  party(): Creature[];
  /** Everyone who has hero points, with a player or not. */
  characters(): Creature[];
  /** The combat with this id, if it is the one being played. */
  encounter(id: string): Encounter | undefined;
  /** Every combat that is under way, also those that were left open or set aside. */
  combats(): Encounter[];
  hasMessage(message: string): boolean;
  roll(message: string, index: number): D20Roll | undefined;
  damage(message: string, index: number): DamageRoll | undefined;
  /** The save that was rolled for a `retrySave`. */
  retry(use: string): D20Roll | undefined;
  /** The attack that a damage roll came from, or all that it may have, and this victim's save against it, where known. */
  causes(message: string, index: number, victim: string): D20Roll[];
  /** The damage rolls at the end of the chat log, newest first. */
  damageRolls(): Iterable<DamageRoll>;
  /** The damage rolls that hang on a d20, or may. */
  damageFrom(d20: D20Roll): Hanging[];
  /** Those whom a damage roll was meant for, or who have taken it. */
  victims(roll: DamageRoll): Creature[];
  /** What gets past a victim's resistances, immunities and weaknesses of this much of a roll. Null if only the table can tell. */
  getsPast(roll: DamageRoll, victim: string, applied: number): number | null;
  /** The outcome that a d20 will have once these writes are made. Null without a DC. */
  outcomeAfter(d20: D20Roll, writes: WriteOf<"roll">[]): number | null;
  /** The same for a roll against dying, from 0 to 3 in every system. Null for any other roll. */
  deathSaveAfter(d20: D20Roll, writes: WriteOf<"roll">[]): number | null;
}
