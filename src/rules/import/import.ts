import { rollOf } from "../damage/reductions";
import { noteHero, replaceRecord, withMissingCopies } from "../hero/backup";
import { heroOf, knownOf, milestonesAt } from "../hero/hero";
import { eventsForChange, noteRulesChanged } from "../hero/rule-changes";
import type { Context, Decision, Noting, Refusal } from "../model/context";
import type { EntryCommon } from "../model/entry";
import { GM } from "../model/fields";
import { copyOf, type Holdings, type Table } from "../model/table";
import { rulesOf } from "../model/rule-set";
import { plus, shardsBy, size } from "../model/shards";
import type { Creature } from "../model/world";
import { type HeroEvent, settingsWrites } from "../model/writes";
import { addDeeds, isSound, move, pouchOf, seatOf } from "../pouch/pouch";
import { deedsInPouch } from "../pouch/stock";
import { type Campaign, type Character, charactersOf, withIds } from "./campaign";
import { holdingsNow, ownHoldings } from "./own-holdings";

/** Gives a character who is in both the file and this world the file's record, under this world's name and player. */
function settleIn(importing: Noting, creature: Creature, record: HeroEvent[]): void {
  const { table } = importing;
  const { home, player, hero, vitals } = creature;
  const hand = seatOf(table, home.id);
  const seat = table.session.seats.find(({ id }) => id === home.id);
  const known = knownOf(table, home.id);
  if (hand) Object.assign(hand, { who: home, player });
  if (seat) seat.player = player;
  replaceRecord(importing, creature, record);
  if (!known || !hero) return;
  // Their level here may not be the one they had in the file's world. That is no milestone to announce.
  known.points = heroOf(importing, creature, record).owned;
  known.at = milestonesAt(vitals.level, table);
}

/** The table keeps a copy of each record in the file, so that of a character who is not here can be given out later. */
function keepRecord(table: Table, { id, name }: Character, record: HeroEvent[]): void {
  const known = knownOf(table, id);
  if (known) Object.assign(known, { name, record });
  else if (record.length) table.known.push({ id, name, record, points: 0, at: 0, cards: [] });
}

/**
 * Seats a hand from the table that is replaced at the new one. The game grows by the shards that its pouch lacks, but a
 * deed was done once: if the file has its shard in someone's hand, that is where it is.
 */
function keepHand(table: Table, { who, player }: Pick<Creature, "who" | "player">, own: Holdings): void {
  const held = table.deeds.filter(({ holder, name }) => holder && name).map(({ name }) => name);
  const inPouch = deedsInPouch(table);
  const deeds = own.deeds.filter((deed) => inPouch.includes(deed) || !held.includes(deed));
  const shards = { ...own.shards, miraculous: deeds.length };
  if (!size(shards)) return;
  const pouch = pouchOf(table);
  const lacking = shardsBy((tier) => (tier === "miraculous" ? 0 : Math.max(0, shards[tier] - pouch[tier])));
  table.stock = plus(table.stock, lacking);
  for (const deed of deeds) {
    if (inPouch.includes(deed)) inPouch.splice(inPouch.indexOf(deed), 1);
    else addDeeds(table, [deed]);
  }
  move(table, who, shards, deeds);
  Object.assign(seatOf(table, who.id) ?? {}, { player });
}

/** Those who are taken for none of the file's characters keep what is their own, and their points whatever its rules would give. */
function keepOthers(importing: Noting, before: Context, own: Map<string, Holdings>, matched: Set<string>): void {
  const { table, world } = importing;
  const former = before.table;
  const isOther = (id: string): boolean => id !== GM && !matched.has(id);
  const theirs = former.known.filter(({ id }) => isOther(id));
  table.known = [...table.known.filter(({ id }) => !theirs.some((one) => one.id === id)), ...copyOf(theirs)];
  for (const id of new Set([...former.hands.map(({ who }) => who.id), ...own.keys()].filter(isOther))) {
    const [creature, left] = [world.creature(id), own.get(id)];
    const holder = seatOf(former, id) ?? (creature && { who: creature.home, player: creature.player });
    if (holder) keepHand(table, holder, left ?? holdingsNow(before, id));
    if (left && creature) {
      replaceRecord(importing, creature, left.record);
      noteHero(importing, creature).record = left.record;
    } else if (left) {
      table.known = table.known.filter((known) => known.id !== id);
      keepRecord(table, { id, name: holder?.who.name ?? "" }, left.record);
    }
  }
  noteRulesChanged(importing, rulesOf(former), isOther);
}

/** What someone had of their own, as it would have been had the import left them alone. */
function setAside(importing: Noting, before: Context, id: string, own: Holdings): Holdings {
  const creature = before.world.creature(id);
  const former = rulesOf(before.table).heroPoints;
  const change = creature?.hero ? eventsForChange(importing, creature, own.record, former) : [];
  return { ...own, record: [...own.record, ...change] };
}

/** A campaign without its ledger, or the notes on those who have left it with nothing, whose ids may be in use here. */
function withoutPast(file: Campaign): Campaign {
  const ids = charactersOf(file).map(({ id }) => id);
  return {
    ...file,
    ledger: [],
    table: { ...file.table, known: file.table.known.filter(({ id }) => ids.includes(id)) },
  };
}

/** What an import needs to know beside the file. */
interface ImportRequest {
  id: string;
  time: number;
  /** The ledger that the file's will replace. */
  book: string;
  /** This world's settings, of which the file's replace those with the same name. */
  settings: Campaign["settings"];
  /** For each id in the file that is another here, that other. */
  ids: ReadonlyMap<string, string>;
}

/** Decides the import of a campaign. Nothing handed in is changed. */
export function decideImport(context: Context, file: Campaign, request: ImportRequest): Decision | Refusal {
  const { id, time, book, ids } = request;
  const campaign = withIds(withoutPast(file), ids);
  const { table } = campaign;
  const writes = settingsWrites(request.settings, campaign.settings);
  const entry: EntryCommon = { id, time, user: context.user.id, session: table.session.id, writes, touches: [] };
  const importing = { ...context, table, entry };
  const characters = charactersOf(campaign);
  const own = ownHoldings(context, file);
  const written = [...characters.map((character) => character.id), ...own.keys()];
  if (written.some((one) => context.world.creature(one)?.hero === "damaged")) return "damaged";
  for (const character of characters) {
    const record = campaign.heroes.find((hero) => hero.id === character.id)?.record.events ?? [];
    const creature = context.world.creature(character.id);
    keepRecord(table, character, record);
    if (creature) settleIn(importing, creature, record);
  }
  keepOthers(importing, context, own, new Set(characters.map((character) => character.id)));
  const matched = charactersOf(file).map(({ id: from }) => {
    const to = ids.get(from) ?? from;
    return { from, to, own: setAside(importing, context, to, own.get(to) ?? holdingsNow(context, to)) };
  });
  // Without its roll and its hits, a reduction that has done its work would seem to be owed its price back.
  table.pendingReductions = table.pendingReductions.filter((pending) => rollOf(context, pending));
  if (!isSound(table)) return "invalid:stock";
  const replaced = { table: context.table, book };
  return { table: withMissingCopies(importing, writes), entry: { ...entry, type: "import", matched, replaced } };
}
