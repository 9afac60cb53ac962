import { api } from "../../api";
import { adapter } from "../../foundry/documents";
import { characterOf, presentCharacters } from "../../foundry/read/players";
import type { Snapshot } from "../../foundry/read/snapshot";
import { handOf, pouchOf, seatOf } from "../../rules/pouch/pouch";
import { overLimit, shortfall, undealtHolders } from "../../rules/pouch/session";
import { size, TIERS } from "../../rules/model/shards";
import { GM } from "../../rules/model/fields";
import type { Creature } from "../../rules/model/world";
import { defaultOf, type Field } from "../controls/fields";
import { swapsOf } from "../draw/swaps";
import { isDrawing } from "../draw/follow-deals";
import { isIdle } from "./idle";
import { uuidOf } from "../../util/uuid";
import { gemsOf, percent, plural, shownName, t } from "../words/text";

type Gems = ReturnType<typeof gemsOf>;

/** Whom the GM has ticked or unticked for the next deal, by the character's uuid. */
export type Ticks = ReadonlyMap<string, boolean>;

interface PlayerRow {
  id: string;
  name: string;
  player?: string;
  away: boolean;
  ticked: boolean;
  gems: Gems;
  drawing: boolean;
  /** The label of the button that deals a latecomer in. */
  dealIn?: string;
  /** The same player's last character, whose shards can be carried over. */
  former?: { id: string; label: string };
}

interface DeedRow {
  name: string;
  /** The name of its field, which stays the same while other deeds come and go. */
  field: string;
  label: string;
  /** Who has its shard, unless that is in the pouch. */
  held?: string;
  holder?: string;
}

export interface SessionView {
  shards: boolean;
  open: boolean;
  status: string;
  players: PlayerRow[];
  /** The GM has asked for the `others`: the characters that can be added to the list. */
  adding: boolean;
  others: { uuid: string; name: string }[];
  start: { confirm?: string; primary: boolean };
  /** The warning that the next deal would be short. */
  short?: string;
  /** Who would have to give shards back at the next deal. */
  overLimit: string[];
  pouch: (Gems[number] & { odds: string })[];
  empty: boolean;
  gmGems: Gems;
  swaps: ReturnType<typeof swapsOf>;
  gmDrawing: boolean;
  /** The warning that a latecomer, or those who have not drawn, would be dealt too few. */
  lateShort?: string;
  /** Shards were turned on in the middle of the session. */
  undealt: boolean;
  deeds: DeedRow[];
}

/** The party, and any other character whom the GM has added to the list. */
export function candidates({ world }: Snapshot, ticks: Ticks): Creature[] {
  const others = [...presentCharacters().map((actor) => uuidOf(actor)), ...ticks.keys()];
  return [...new Set([...world.party(), ...others.flatMap((id) => world.creature(id) ?? [])])];
}

/** Who would be dealt to if the session started now. Connected players' characters are, until the GM says otherwise. */
export function tickedCharacters(context: Snapshot, ticks: Ticks): Creature[] {
  const present = presentCharacters();
  return candidates(context, ticks).filter(
    ({ home }) => ticks.get(home.id) ?? present.some(({ uuid }) => uuid === home.id),
  );
}

/** What the GM is warned of before a session starts, as keys under `pouch`. Any of it asks for a second click. */
export function warningsBeforeStart(context: Snapshot, ticks: Ticks): ("again" | "nobody" | "anyway" | "overLimit")[] {
  const players = tickedCharacters(context, ticks).length;
  const applies = {
    again: context.table.session.open && !isIdle(),
    nobody: !players,
    anyway: context.settings.shards && shortfall(context, players) > 0,
    overLimit: context.settings.shards && overLimit(context).length > 0,
  };
  return (["again", "nobody", "anyway", "overLimit"] as const).filter((warning) => applies[warning]);
}

/** A player who has changed character is offered the shards of the last one. */
function formerOf(context: Snapshot, { home, player }: Creature): PlayerRow["former"] {
  const { table, settings } = context;
  const user = game.users.get(player ?? "");
  if (!settings.shards || !user || characterOf(user)?.uuid !== home.id) return undefined;
  const hand = table.hands.find((other) => other.player === player && other.who.id !== home.id && size(other.shards));
  return hand && { id: hand.who.id, label: t("pouch.carry", { who: shownName(context, hand.who) }) };
}

/** The GM trades a Miraculous shard away before anyone else draws. */
const canDealLate = ({ table, settings }: Snapshot): boolean =>
  table.session.open && !(settings.shards && handOf(table, GM).miraculous);

function dealInLabel(context: Snapshot): string | undefined {
  const short = context.settings.shards ? shortfall(context, 1, "late") : 0;
  return canDealLate(context) ? (short ? plural("pouch.dealInShort", short) : t("pouch.dealIn")) : undefined;
}

function deedRows(context: Snapshot): DeedRow[] {
  const { table } = context;
  return table.deeds.map(({ name, holder }, index) => {
    const namesakesBefore = table.deeds.slice(0, index).filter((other) => other.name === name).length;
    const held = holder && t("pouch.heldBy", { who: shownName(context, seatOf(table, holder)?.who) });
    const field = `${namesakesBefore} ${JSON.stringify(name)}`;
    return { name, field, label: t("pouch.deedName", { n: index + 1 }), held, holder };
  });
}

/** Renames the deeds whose fields were edited, and stops at the first refusal. */
export async function renameDeeds(edited: Field[]): Promise<{ ok: boolean }> {
  for (const field of edited) {
    const { value, dataset } = field;
    const name = defaultOf(field);
    if (value.trim() === name) continue;
    const { ok } = await api.renameDeed(name, value, dataset.holder);
    if (!ok) return { ok };
  }
  return { ok: true };
}

function playerRow(context: Snapshot, creature: Creature, ticked: boolean): PlayerRow {
  const { table, settings } = context;
  const { home, player } = creature;
  const user = game.users.get(player ?? "");
  const playing = table.session.seats.some((seat) => seat.id === home.id || (player && seat.player === player));
  return {
    id: home.id,
    name: home.name,
    player: user?.name,
    away: !user?.active,
    ticked,
    gems: settings.shards && !isDrawing(home.id) ? gemsOf(handOf(table, home.id)) : [],
    drawing: isDrawing(home.id),
    dealIn: !playing && (settings.shards || !seatOf(table, home.id)) ? dealInLabel(context) : undefined,
    former: formerOf(context, creature),
  };
}

const addableCharacters = (listed: PlayerRow[]): SessionView["others"] =>
  game.actors
    .filter((actor) => (adapter().isHero(actor) || actor.hasPlayerOwner) && !listed.some(({ id }) => id === actor.uuid))
    .map(({ uuid, name }) => ({ uuid, name }));

/** Who plays tonight, starting and ending, and what the pouch holds. */
export function sessionView(context: Snapshot, ticks: Ticks, state: { adding: boolean; asked: boolean }): SessionView {
  const { table, settings } = context;
  const { open, number } = table.session;
  const pouch = pouchOf(table);
  const ticked = tickedCharacters(context, ticks);
  const players = candidates(context, ticks).map((creature) => playerRow(context, creature, ticked.includes(creature)));
  const [warning] = warningsBeforeStart(context, ticks);
  // While a session runs, the next deal matters only once it is asked for.
  const aboutToDeal = state.asked || warning !== "again";
  const short = settings.shards && aboutToDeal ? shortfall(context, ticked.length) : 0;
  const undealt = settings.shards && canDealLate(context) ? undealtHolders(table).length : 0;
  const latecomers = undealt || Number(players.some(({ dealIn, away }) => dealIn && !away));
  const lateShort = settings.shards ? shortfall(context, latecomers, "late") : 0;
  const drawing = isDrawing(GM) || players.some((player) => player.drawing);
  return {
    shards: settings.shards,
    open,
    status: t(open ? "pouch.running" : "pouch.closed", { n: number }),
    players,
    adding: state.adding,
    others: state.adding ? addableCharacters(players) : [],
    start: { confirm: warning && t(`pouch.${warning}`), primary: aboutToDeal },
    short: short ? plural("pouch.short", short) : undefined,
    overLimit: (settings.shards && aboutToDeal ? overLimit(context) : []).map(({ who, count }) =>
      plural("pouch.givesBack", count, { who: shownName(context, who), limit: settings.carry }),
    ),
    pouch: gemsOf(pouch, TIERS).map((gem) => ({ ...gem, odds: percent(gem.count / (size(pouch) || 1)) })),
    empty: !size(pouch),
    gmGems: gemsOf(handOf(table, GM)),
    gmDrawing: isDrawing(GM),
    swaps: swapsOf(context),
    lateShort: lateShort && !short ? plural(undealt ? "pouch.short" : "pouch.lateShort", lateShort) : undefined,
    undealt: !!undealt,
    // A deed's holder would give away a draw that is still going on.
    deeds: settings.shards
      ? deedRows(context).map((deed) => (drawing && deed.held ? { ...deed, held: t("draw.drawing") } : deed))
      : [],
  };
}
