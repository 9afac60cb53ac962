import type { Context, Noting, Refusal } from "../model/context";
import { rollOf } from "../damage/reductions";
import type { Decision } from "../decide";
import { noteRecords } from "../hero/backup";
import { eventsOf, heroOf, heroWrite, knownOf, milestonesAt } from "../hero/hero";
import { keepPointsUnder } from "../hero/hero-commands";
import type { EntryCommon } from "../model/entry";
import { settingsWrites } from "../model/writes";
import { addDeeds, isSound, move, pouchOf, seatOf } from "../pouch/pouch";
import { plus, shardsBy, size } from "../model/shards";
import type { Table } from "../model/records";
import { GM } from "../model/fields";
import { rulesOf } from "../model/rule-set";
import type { Creature } from "../model/world";
import { type Campaign, charactersOf } from "./campaign";
import type { Character } from "./match";

/** Gives a character who is in both the file and this world the file's record, under this world's name and player. */
function takeOver({ table, entry }: Noting, creature: Creature, campaign: Campaign): Refusal | undefined {
  const { home, player, hero } = creature;
  const hand = seatOf(table, home.id);
  const seat = table.session.seats.find(({ id }) => id === home.id);
  if (hand) Object.assign(hand, { who: home, player });
  if (seat) seat.player = player;
  if (hero === "damaged") return "damaged";
  const events = campaign.heroes.find(({ id }) => id === home.id)?.record.events ?? [];
  const differs = JSON.stringify(events) !== JSON.stringify(eventsOf(creature));
  if (hero && differs) entry.writes.push(heroWrite(creature, events, eventsOf(creature)));
  return undefined;
}

/** The table keeps a copy of each record in the file, so that of a character who is not here can be given out later. */
function keepRecord({ table }: Noting, { id, name }: Character, { heroes }: Campaign): void {
  const record = heroes.find((hero) => hero.id === id)?.record.events ?? [];
  const known = knownOf(table, id);
  if (known) Object.assign(known, { name, record });
  else if (record.length) table.known.push({ id, name, record, points: 0, at: 0, cards: [] });
}

/** Seats a hand from the table that is replaced at the new one. The game grows by the shards that its pouch lacks. */
function keepHand(table: Table, { who, shards, player }: Table["hands"][number], former: Table): void {
  const pouch = pouchOf(table);
  const lacking = shardsBy((tier) => (tier === "miraculous" ? 0 : Math.max(0, shards[tier] - pouch[tier])));
  table.stock = plus(table.stock, lacking);
  const deeds = former.deeds.filter(({ holder }) => holder === who.id).map(({ name }) => name);
  const inPouch = table.deeds.filter(({ holder }) => !holder).map(({ name }) => name);
  for (const deed of deeds) {
    if (inPouch.includes(deed)) inPouch.splice(inPouch.indexOf(deed), 1);
    else addDeeds(table, [deed]);
  }
  move(table, who, { ...shards }, deeds);
  Object.assign(seatOf(table, who.id) ?? {}, { player });
}

/** Those whom the file does not mention keep their shards, and their points even if its rules would give fewer. */
function keepOthers(importing: Noting, former: Table, mentioned: Set<string>): void {
  const { table, world } = importing;
  const isOther = (id: string): boolean => id !== GM && !mentioned.has(id);
  for (const hand of former.hands) if (isOther(hand.who.id) && size(hand.shards)) keepHand(table, hand, former);
  const theirs = former.known.filter(({ id }) => isOther(id));
  table.known = [...table.known.filter(({ id }) => !theirs.some((one) => one.id === id)), ...structuredCopy(theirs)];
  if (JSON.stringify(rulesOf(table).heroPoints) === JSON.stringify(rulesOf(former).heroPoints)) return;
  const party = (): Creature[] => world.party().filter(({ home }) => isOther(home.id));
  keepPointsUnder({ ...importing, world: { ...world, party } }, rulesOf(former));
}

const structuredCopy = <T>(data: T): T => JSON.parse(JSON.stringify(data)) as T;

/** A character's level here may not be the one they had in the file's world. That is no milestone to announce. */
function recount(importing: Noting, creature: Creature): void {
  const known = knownOf(importing.table, creature.home.id);
  if (!known || !creature.hero) return;
  known.points = heroOf(importing, creature, known.record).owned;
  known.at = milestonesAt(creature.vitals.level, importing.table);
}

/** What an import needs to know beside the file. */
interface ImportRequest {
  id: string;
  time: number;
  /** The ledger that the file's will replace. */
  book: string;
  /** This world's settings, of which the file's replace those with the same name. */
  settings: Campaign["settings"];
}

/** Decides the import of a campaign whose characters already have this world's ids. Nothing handed in is changed. */
export function decideImport(context: Context, campaign: Campaign, request: ImportRequest): Decision | Refusal {
  const { id, time, book } = request;
  const table = structuredCopy(campaign.table);
  const writes = settingsWrites(request.settings, campaign.settings);
  const entry: EntryCommon = { id, time, user: context.user.id, session: table.session.id, writes, touches: [] };
  const importing = { ...context, table, entry };
  const characters = charactersOf(campaign);
  for (const character of characters) {
    keepRecord(importing, character, campaign);
    const creature = context.world.creature(character.id);
    if (!creature) continue;
    const refusal = takeOver(importing, creature, campaign);
    if (refusal) return refusal;
    recount(importing, creature);
  }
  keepOthers(importing, context.table, new Set(characters.map((character) => character.id)));
  // Without its roll and its hits, a reduction that has done its work would seem to be owed its price back.
  table.pendingReductions = table.pendingReductions.filter((pending) => rollOf(context, pending));
  noteRecords(importing);
  if (!isSound(table)) return "invalid:stock";
  return { table, entry: { ...entry, type: "import", replaced: { table: context.table, book } } };
}
