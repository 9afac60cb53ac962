/** The party as the GM has it: what everyone sees, with the session above it and the GM's buttons beside each portrait. */
import { adapter } from "../../foundry/documents";
import { playedCombat } from "../../foundry/read/encounters";
import { characterOf } from "../../foundry/read/players";
import type { Snapshot } from "../../foundry/read/snapshot";
import { isFalling } from "../../rules/damage/falls";
import { size } from "../../rules/model/shards";
import type { Who } from "../../rules/model/table";
import type { Creature } from "../../rules/model/world";
import { seatOf } from "../../rules/pouch/pouch";
import { overLimit, shortfall, undealtHolders } from "../../rules/pouch/session";
import { distinct, isOutsider, same } from "../../rules/sides";
import type { FormState } from "../controls/form-state";
import { render } from "../controls/templates";
import { swapsOf } from "../draw/swaps";
import { locksOn } from "../holdings/lasting";
import { inPlay, type MemberView, memberView, sharedView } from "../party/party-view";
import { EVERYONE, type RewardView, rewardView } from "../party/rewards";
import { plural, shownName, t } from "../words/text";
import { absentOnes } from "./absent";
import { candidates, tickedCharacters, ticksOf, warningsBeforeStart } from "./next-deal";

interface Member extends MemberView {
  /** Whether they would be dealt to. Only while a deal is at hand. */
  tick?: { on: boolean };
  /** The token or actor that is locked or down. */
  body: string;
  down?: string;
  deathToConfirm: boolean;
  /** The label of the button that deals a latecomer in. */
  dealIn?: string;
  /** The same player's last character, whose shards can be carried over. */
  former?: { id: string; label: string };
  reward?: RewardView;
}

/** A player who has changed character is offered the shards of the last one. */
function formerOf(context: Snapshot, { home, player }: Creature): Member["former"] {
  const { table, settings } = context;
  const user = game.users.get(player ?? "");
  if (!settings.shards || !user || characterOf(user)?.uuid !== home.id) return undefined;
  const hand = table.hands.find((other) => other.player === player && other.who.id !== home.id && size(other.shards));
  return hand && { id: hand.who.id, label: t("pouch.carry", { who: shownName(context, hand.who) }) };
}

/** The GM trades a Miraculous shard away before anyone else draws. Until it is out of the pouch, nothing here tells of it. */
const canDealLate = (context: Snapshot): boolean => context.table.session.open && !swapsOf(context).length;

function dealInLabel(context: Snapshot, { home, player }: Creature): string | undefined {
  const { table, settings } = context;
  const isPlaying = table.session.seats.some((seat) => seat.id === home.id || (player && seat.player === player));
  if (isPlaying || !canDealLate(context) || (!settings.shards && seatOf(table, home.id))) return undefined;
  const short = settings.shards ? shortfall(context, 1, "late") : 0;
  return short ? plural("pouch.dealInShort", short) : t("pouch.dealIn");
}

function memberOf(context: Snapshot, form: FormState, character: Creature): Member {
  const creature = inPlay(context, character);
  const fall = isFalling(context, creature) ? creature.vitals.life : undefined;
  return {
    ...memberView(context, character),
    body: creature.who.id,
    down: fall && t(fall === "dead" ? "party.dead" : "party.dying"),
    deathToConfirm: fall === "dead",
    dealIn: dealInLabel(context, character),
    former: formerOf(context, character),
    reward: isOutsider(context.table, character) ? undefined : rewardView(context, form, character.home.id),
  };
}

const addableCharacters = (listed: Creature[]): { uuid: string; name: string }[] =>
  game.actors
    .filter((actor) => adapter().isHero(actor) || actor.hasPlayerOwner)
    .filter(({ uuid }) => !listed.some(({ home }) => home.id === uuid))
    .map(({ uuid, name }) => ({ uuid, name }));

function lockedFoes(context: Snapshot, characters: Creature[]): Who[] {
  const { world } = context;
  const fighters = world.encounter(playedCombat()?.id ?? "")?.fighters ?? [];
  return distinct(fighters.flatMap(({ creature }) => world.creature(creature ?? "") ?? []))
    .filter(({ fight }) => fight && locksOn(context, fight).includes("shard"))
    .filter((creature) => !characters.some((character) => same(character, creature)))
    .map(({ who }) => who);
}

/** What the pouch lacks for a deal to these players; or else for those who have not drawn, or a latecomer who is here. */
function shortageOf(
  context: Snapshot,
  players: number | undefined,
  undealt: number,
  members: Member[],
): string | undefined {
  if (!context.settings.shards) return undefined;
  const latecomers = undealt || Number(members.some(({ dealIn, player, away }) => dealIn && player && !away));
  const short = players === undefined ? 0 : shortfall(context, players);
  const lacking = short || shortfall(context, latecomers, "late");
  return lacking ? plural(short || undealt ? "pouch.short" : "pouch.lateShort", lacking) : undefined;
}

export function drawPartyTab(context: Snapshot, form: FormState): string {
  const { table, settings } = context;
  const { open, number } = table.session;
  const ticks = ticksOf(form);
  const [characters, ticked] = [candidates(context, ticks), tickedCharacters(context, ticks)];
  const [warning] = warningsBeforeStart(context, ticks);
  // While a session runs, the next deal matters only once it is asked for.
  const aboutToDeal = form.confirming === "start" || warning !== "again";
  const members = characters.map((character) => ({
    ...memberOf(context, form, character),
    tick: aboutToDeal ? { on: ticked.includes(character) } : undefined,
  }));
  // Shards may have been turned on in the middle of the session.
  const undealt = settings.shards && canDealLate(context) ? undealtHolders(table).length : 0;
  return render("pouch/party-tab", {
    ...sharedView(context),
    open,
    status: t(open ? "pouch.running" : "pouch.closed", { n: number }),
    start: { confirm: warning && t(`pouch.${warning}`), primary: aboutToDeal },
    aboutToDeal,
    members,
    everyone: rewardView(context, form, EVERYONE),
    adding: form.get("adding") ? { others: addableCharacters(characters) } : undefined,
    short: shortageOf(context, aboutToDeal ? ticked.length : undefined, undealt, members),
    overLimit: (settings.shards && aboutToDeal ? overLimit(context) : []).map(({ who, count }) =>
      plural("pouch.givesBack", count, { who: shownName(context, who), limit: settings.carry }),
    ),
    swaps: swapsOf(context),
    undealt,
    absent: absentOnes(context, characters),
    lockedFoes: lockedFoes(context, characters),
  });
}
