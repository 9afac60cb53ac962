import { type Campaign, type Character, forReading } from "../../rules/import/campaign";
import { allOf } from "../../rules/model/history";
import { MODULE_ID } from "../../util/module-id";
import { asciiJson } from "../../util/text";
import { adapter, rawFlag } from "../documents";
import { storedEvents } from "../read/creatures";
import { partyActors } from "../read/players";
import { snapshot } from "../read/snapshot";
import { tableSettings } from "../storage/table-settings";
import { formatOf } from "../storage/migrations";
import { intact } from "../storage/problems";
import { history, saved } from "../storage/store";

/** Actors with the names of their players, as characters are told apart across worlds. */
export function asCharacters(actors: { uuid: string; name: string }[]): Character[] {
  const { world } = snapshot();
  return actors.map(({ uuid, name }) => ({
    id: uuid,
    name,
    player: game.users.get(world.creature(uuid)?.player ?? "")?.name,
    level: world.creature(uuid)?.vitals.level,
  }));
}

/** Every actor that a character from a file or from the past could be. */
export const possibleCharacters = (): Character[] =>
  asCharacters([...new Set([...partyActors(), ...game.actors.filter((actor) => adapter().isHero(actor))])]);

/** The records on the actors. Where an actor is gone, or its record is wiped or damaged, the table's copy stands in. */
function heroRecords(): Campaign["heroes"] {
  const onActors = game.actors
    .filter((actor) => !!rawFlag(actor, "hero"))
    .map((actor) => ({ id: actor.uuid, name: actor.name, events: intact(storedEvents(actor)) }))
    .filter(({ events }) => events);
  const copies = saved()
    .table.known.filter(({ id }) => !onActors.some((hero) => hero.id === id))
    .map(({ id, name = "", record }) => ({ id, name, events: record }));
  return [...onActors, ...copies].flatMap(({ id, name, events }) =>
    events?.length ? { id, name, record: { format: formatOf("hero"), events } } : [],
  );
}

/** Everything that the module has saved, as JSON. */
export function exportTable(): string {
  const heroes = heroRecords();
  const recorded = game.actors.filter(({ uuid }) => heroes.some(({ id }) => id === uuid));
  return asciiJson({
    module: MODULE_ID,
    format: formatOf("export"),
    system: game.system.id,
    settings: tableSettings(),
    users: game.users.map(({ id, name }) => ({ id, name })),
    characters: asCharacters([...new Set([...partyActors(), ...recorded])]),
    table: saved().table,
    heroes,
    ledger: allOf(history()).map(forReading),
  });
}
