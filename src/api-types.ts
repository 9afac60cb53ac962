export type Tier = "minor" | "moderate" | "major" | "miraculous";
export type Shards = Record<Tier, number>;

export type EffectId =
  | "reroll"
  | "step"
  | "halveDamage"
  | "rollTwice"
  | "stride"
  | "negateDamage"
  | "rerollBest"
  | "extraAction"
  | "wardDeath"
  | "shiftResult"
  | "extraTurn"
  | "grantMajor"
  | "bonusBefore"
  | "bonusAfter"
  | "recoverHp"
  | "retrySave"
  | "cheatDeath"
  | "burnReroll"
  | "burnEnemyReroll"
  | "surge"
  | "mythicPower";

/** Why a request was refused. With `timeout` the outcome is not known yet, and the user is told when it is. */
export type Reason =
  | "no-gm"
  | "gm-permission"
  | "timeout"
  | "behind"
  | "gm-behind"
  | "expired"
  | "rate-limited"
  | "gone"
  | "vetoed"
  | "stuck"
  | "invalid"
  | RuleReason;

/** Why the rules said no to a request that reached them in good shape. */
export type RuleReason =
  | "not-allowed"
  | "rules-off"
  | "damaged"
  | "no-session"
  | "cannot-pay"
  | "locked"
  | "predestined"
  | "already-rerolled"
  | "closed"
  | "no-die"
  | "not-yours"
  | "wrong-roll"
  | "no-effect"
  | "no-hit"
  | "already-reduced"
  | "no-hp"
  | "full-hp"
  | "not-dying"
  | "not-dead"
  | "cannot-act"
  | "not-hp-damage"
  | "not-your-turn"
  | "already-tried"
  | "no-condition"
  | "mythic"
  | "not-mythic"
  | "at-cap"
  | "swap-pending"
  | "no-swap"
  | "pouch-short"
  | "already-seated"
  | "gm-miraculous"
  | "shard-drawn"
  | "deal-used"
  | "points-used"
  | "already-started"
  | "session-since"
  | "not-undoable";

/** `id` is the ledger entry. */
export type Result = { ok: true; id: string } | { ok: false; reason: Reason };

/** A Foundry Actor. */
export interface ActorLike {
  /** Foundry v14's types allow null, for an actor that has not been saved. Such an actor is refused. */
  readonly uuid: string | null;
}

/** A Foundry ChatMessage. */
export interface MessageLike {
  readonly id: string | null;
}

export interface UseOptions {
  /** The roll, and which of the card's d20s or damage rolls. Damage effects default to the latest hit. */
  message?: MessageLike;
  roll?: number;
  /** A hit other than the latest, by the id that its offer gave. */
  hit?: string;
  /** Who gets the effect, for a pair of shards. Implied when the roll is an ally's. */
  ally?: ActorLike;
  /** Arms `rollTwice` for an opponent's next roll against you. */
  against?: boolean;
  /** Arms for the next roll of one kind. */
  kind?: "attack" | "save" | "skill" | "flat";
  /** Defaults to the cheapest payment that works. Empty for a granted effect. */
  pay?: Tier[];
  narration?: string;
  /** Pays, locks and announces, and leaves the rest to the table. */
  byHand?: boolean;
  /** The face that a real die showed, for a reroll or a surge on an own roll. It takes the permission `MANUAL_ROLLS`. */
  face?: number;
  /** What a `stride` does. */
  mode?: "interrupt" | "follow";
  /** For `retrySave`: ids from `retryChoices`, and the DC, which only a GM may give. */
  condition?: string;
  save?: string;
  dc?: number;
}

export interface Offer {
  effect: EffectId;
  pay: Tier[];
  /** Why not now. */
  reason?: Reason;
  /** The chance of a better outcome, from 0 to 1, where this user may see the DC and the die. */
  odds?: number;
  /** The chance of a worse outcome, wherever `odds` is given. */
  risk?: number;
  /** The id of the hit that it would reduce, where that has landed. */
  hit?: string;
  /** Where it would leave its beneficiary, for an effect on hit points. Damage that is still to land is counted in. */
  leaves?: { hp: number; life: "up" | "stable" | "dying" | "dead" };
}

/** Something about a damage roll that the module cannot be sure of, and that one click settles. */
export interface DamageChoice {
  /** Pass this to `settleDamage`. */
  id: string;
  /**
   * `reduced`: a typed loss was this roll, so its reduction applies. `deal`, `done`: the roll is dealt
   * now, with something or nothing left of it. `tie`, `untie`: a typed loss was this roll, or was not. `missed`,
   * `hits`: how a changed attack came out. `corrected`: the amount follows a changed critical hit or save.
   */
  kind: "reduced" | "done" | "missed" | "hits" | "corrected" | "deal" | "tie" | "untie";
  /** The victim's uuid, and the id of their hit, where it is about one. */
  actor?: string;
  hit?: string;
  /** The damage taken now, and afterwards. `to` is absent where dice are still to be thrown. */
  from?: number;
  to?: number;
  /** The ledger entry of a rescue that this choice undoes first, since it reaches back past it. */
  rescue?: string;
}

export interface HeroPoints {
  owned: number;
  available: number;
  mythic: null | { tier: number; perDay: number; left: number };
}

/** A creature, by its actor's uuid, or the GM (`gm`). Both fields are empty where this user may not know it. */
export interface Named {
  id: string;
  name: string;
}

/** One line of the ledger, as this user may see it. */
export interface LedgerLine {
  id: string;
  /** `use`, `arm`, `undo`, or the name of another command. */
  type: string;
  /** When, in milliseconds since 1970, and the id of the user who asked. */
  time: number;
  user: string;
  undone: boolean;
  effect?: EffectId;
  who?: Named;
  ally?: Named;
  pay?: Tier[];
  /** Hero points or mythic uses paid. */
  points?: number;
  /** Shards that entered (positive) or left each hand. */
  moves?: { who: Named; by: Shards }[];
  /** The hero points that a reward gave. */
  awards?: { who: Named; points: number }[];
  message?: string;
  dice?: { old: number; face: number; kept: number };
  /** The die was thrown by hand. */
  realDie?: boolean;
  /** What a use changed on its roll: the degree (0 to 3) of an attack or another check, or else the total. */
  turn?: { of: "attack" | "outcome" | "total"; from: number; to: number };
  text?: string;
}

/** What each character gets. */
export interface Reward {
  /** Drawn blind from the pouch. If that is too short for everyone, the reward is refused. */
  shards?: number;
  /** As many of these as fit under the cap. A mythic character gets none. */
  points?: number;
  /** Plain text, told to the table. */
  reason?: string;
}

/** New values, not differences. */
export interface Adjustment {
  /** They move to or from the pouch. */
  shards?: Partial<Shards>;
  /** The number owned. */
  heroPoints?: number;
  /** 0 ends mythic power. */
  mythicTier?: number;
  mythicBurned?: number;
}

/** A table's own version of the rules. Whatever is left out is as written; an empty name or picture is the module's. */
export interface RuleSet {
  /** What several are called, and what one is. */
  names?: { shards?: string; shard?: string; heroPoints?: string; heroPoint?: string };
  tiers?: Partial<Record<Tier, { name?: string; color?: string; picture?: string }>>;
  effects?: Partial<Record<EffectId, { off?: boolean; tier?: Tier; points?: number; bonus?: number }>>;
  /** A point is gained at `firstLevel`, and then every `everyLevels` levels. */
  heroPoints?: { first?: number; cap?: number; firstLevel?: number; everyLevels?: number };
  predestination?: boolean;
  lock?: boolean;
  /** Off, an effect for an ally takes one shard. */
  allyPair?: boolean;
  companionShards?: boolean;
  companionPoints?: boolean;
}

/** The rules that are kept in Foundry's settings, under these keys. Whatever is left out is as written. */
export interface DealSettings {
  draw?: number;
  gmDraw?: number;
  gmDrawPerSeat?: number;
  carry?: number;
  immediateLock?: boolean;
}

/** A chat message's source data. Whatever a system puts there is unknown until checked. */
export interface MessageData {
  _id: string;
  type?: string;
  /** The id of the user who posted it. */
  author?: string | null;
  content: string;
  flavor?: string;
  /** Each as JSON. */
  rolls: string[];
  flags: unknown;
  system?: unknown;
}

/** What d20 rolls and damage rolls have in common. */
export interface CardRoll {
  /** The uuids of the actors or tokens that it is against. The roller may be among them, and is ignored. */
  against?: string[];
  /** Any text that is the same on an attack, its damage and the saves against it. */
  action?: string;
  /** Tells the rolls of one card apart, in the user's language. */
  label?: string;
  /** Only GMs see this roll, whoever can see the rest of the card. */
  gmOnly?: boolean;
}

/** One d20 roll on a card. */
export interface CardD20 extends CardRoll {
  /** A roll against dying is `death`. A bare d20 that could be anything is `unknown`. */
  kind: "attack" | "save" | "skill" | "check" | "initiative" | "flat" | "death" | "unknown";
  /** The evaluated roll, as Foundry stores it: JSON, or the same as an object. */
  data: string | object;
  /** The outcome with this face and total: 1 for a failure, 2 for a success, 3 for a critical hit. Absent without a DC. */
  degree?: (natural: number, total: number) => number;
  /** Every player can see the DC and the outcome, so they are told the odds. */
  shown?: boolean;
  /** Every player can see the outcome, though perhaps not the DC. */
  outcomeShown?: boolean;
  /** Players are shown its total but not its die. */
  veiled?: boolean;
}

/** One roll of damage on a card. Healing is not damage. */
export interface CardDamage extends CardRoll {
  total: number;
  /** It was rolled as a critical hit. */
  critical?: boolean;
  /** The index of its attack among the d20s of the same card. */
  attack?: number;
}

/** One d20 with all that has been bought for it. */
export interface ChangedD20 {
  /** Which of the card's d20s it is. */
  index: number;
  /** The whole roll with its new dice and bonuses. `JSON.stringify` makes it an entry of `rolls`. */
  data: { formula: string; total: number };
  /** The face that now counts. */
  natural: number;
  /** The outcome, which Shift Result may have moved from what the total gives. Null without a DC. */
  degree: number | null;
}

/** Dotted paths to an actor's numbers. An empty one says that the system has no such thing. */
export type ActorPaths = Partial<Record<"hp" | "maxHp" | "tempHp" | "level" | "conScore" | "conMod" | "saves", string>>;

/** A Foundry Actor, as an adapter is given it. */
export interface SystemActor extends ActorLike {
  readonly name: string;
  readonly type: string;
  readonly system: unknown;
}

/** What a game system tells the module. Whatever it leaves out is done as for any d20 system. */
export interface SystemAdapter<Actor = SystemActor> {
  /** Whether this is a player's character, who has hero points. */
  isHero(actor: Actor): boolean;
  /** The defaults of the GM's path settings. Hit points are read and written there. */
  paths?: ActorPaths;
  /** Where the panel goes on a character sheet: at the first selector that matches. */
  mounts: readonly (readonly [selector: string, position: "beforebegin" | "afterbegin" | "beforeend" | "afterend"])[];
  /** What a card holds. Undefined leaves it to be read as plain rolls. It is asked of every message, and changes nothing. */
  read(message: MessageData): { d20s: CardD20[]; damage: CardDamage[] } | undefined;
  /**
   * The fields, by dotted path, that make a card show a changed d20. `message` is the card before any change of that d20, so
   * an undo needs no code. Without a patch, a note gives the new result.
   */
  rewrite(message: MessageData, change: ChangedD20): { patch?: Record<string, unknown> };
  /** The saving throws that Retry a Save offers. */
  saves(actor: Actor): { id: string; label: string }[];
  /** Rolls one of those and posts it, in public, with no dialog and no prompt for physical dice. */
  rollSave(actor: Actor, save: string, dc?: number): Promise<unknown>;
  /** How far a creature walks in one move, in a scene's `units`. Undefined where that is not known. */
  speed?(actor: Actor, units: string): number | undefined;
}

/** `game.modules.get("fate-shards").api`. A refusal resolves, never throws, and changes nothing. */
export interface Api {
  pouch(): Shards;
  rules(): RuleSet;
  /** Reserved shards included. */
  hand(holder: ActorLike | "gm"): Shards;
  heroPoints(actor: ActorLike): HeroPoints;
  /** With a message, the effects that act on it; without, those that need none. */
  offers(actor: ActorLike, options?: UseOptions): Offer[];
  /** Oldest first. */
  ledger(): LedgerLine[];
  /** The actor's latest open d20, ready to pass to `use`. */
  latestRoll(actor: ActorLike): { message: MessageLike; roll: number } | undefined;
  /** Empty unless this user owns the actor or is a GM. */
  retryChoices(actor: ActorLike): Record<"conditions" | "saves", { id: string; label: string }[]>;
  /** What this user can settle about one of a message's damage rolls. With `ties`, also `tie` and `untie`. */
  damageChoices(message: MessageLike, roll?: number, options?: { ties?: boolean }): DamageChoice[];

  // For the actor's owner, or a GM.
  /** Makes one of the choices that `damageChoices` gave this user. */
  settleDamage(message: MessageLike, choice: string, roll?: number): Promise<Result>;
  use(actor: ActorLike, effect: EffectId, options?: UseOptions): Promise<Result>;
  /** Takes the id that arming gave, or an actor to disarm what they armed last. */
  disarm(armed: string | ActorLike): Promise<Result>;
  narrate(id: string, text: string): Promise<Result>;
  /** Ends the extra turn that the use `id` gave. */
  endTurn(id: string): Promise<Result>;
  rest(actor: ActorLike): Promise<Result>;

  // For a GM.
  /** Seats the connected players' characters, unless told otherwise. */
  startSession(options?: { seats?: ActorLike[] }): Promise<Result>;
  endSession(): Promise<Result>;
  dealIn(actor: ActorLike): Promise<Result>;
  /** Deals to those who sat down while shards were turned off. */
  dealShards(): Promise<Result>;
  /** Rewards each of these characters once, during a session, in one ledger entry. */
  reward(actors: ActorLike[], reward: Reward): Promise<Result>;
  addMiraculous(deed: string): Promise<Result>;
  /** Where several deeds have one name, `holder` says whose it is. */
  renameDeed(deed: string, to: string, holder?: ActorLike | string): Promise<Result>;
  /** Its shard must be in the pouch, and leaves the game. */
  removeDeed(deed: string): Promise<Result>;
  /** Replaces the rules whole. `{}` is the rules as written. With `deal`, those settings are replaced too. */
  setRules(rules: RuleSet, deal?: DealSettings): Promise<Result>;
  /** Gives an actor what the ledger kept of a character whose actor was wiped or deleted. Without `to`, forgets it. */
  restoreCharacter(from: ActorLike | string, to?: ActorLike): Promise<Result>;
  /** Hands back one point that was spent this session. */
  returnPoint(actor: ActorLike): Promise<Result>;
  swapMiraculous(tier: Tier): Promise<Result>;
  setStock(stock: Partial<Shards>): Promise<Result>;
  undo(id: string): Promise<Result>;
  adjust(holder: ActorLike | "gm", to: Adjustment): Promise<Result>;
  /** Several adjustments, all or none. Miraculous shards that the pouch lacks join the stock. */
  adjustAll(changes: (Adjustment & { holder: ActorLike | string })[]): Promise<Result>;
  /** Gives a hand to another character, or returns it to the pouch. A deleted character is named by its uuid. */
  moveHand(from: ActorLike | string, to?: ActorLike): Promise<Result>;
  unlock(actor: ActorLike): Promise<Result>;
  confirmDeath(actor: ActorLike): Promise<Result>;
  /** Without `id` it adds an injury. */
  setInjury(actor: ActorLike, injury: { id?: string; text?: string; cure?: string; remove?: boolean }): Promise<Result>;
  /** Says whether the save of the `retrySave` use `id` succeeded. */
  judgeSave(id: string, success: boolean): Promise<Result>;
  outOfRange(id: string): Promise<Result>;
  /** Applies an armed effect to a roll that it could not be sure of. */
  applyArmed(id: string, message: MessageLike, roll?: number): Promise<Result>;
  /** Everything that the module has saved, as JSON. Undefined for a player, or while the table is unreadable. */
  exportData(): string | undefined;
  /**
   * Characters are matched by id, then by name and player. `matches` corrects that: by a character's uuid in the file,
   * the actor here that they are, or null for nobody. New pictures on other sites are left out, unless `webPictures`.
   */
  importData(
    json: string,
    options?: { matches?: Record<string, ActorLike | string | null>; webPictures?: boolean },
  ): Promise<Result>;

  /** As `startSession`, but asks first if one is running, nobody is connected or the pouch is short. Undefined for a no. */
  askToStartSession(): Promise<Result | undefined>;
  openPouch(): void;
  openHand(): void;
  /** Call it from the hook `fate-shards.init`. */
  registerAdapter(system: string, adapter: Partial<SystemAdapter>): void;
}
