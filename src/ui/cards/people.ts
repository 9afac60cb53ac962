import { actorAt } from "../../foundry/documents";
import { playedCombat, scenesOfPlay } from "../../foundry/read/encounters";
import { onlyUnlinkedCopy } from "../../foundry/read/forms";
import { characterOf, presentCharacters } from "../../foundry/read/players";
import type { Snapshot } from "../../foundry/read/snapshot";
import { controls, distinct, same } from "../../rules/sides";
import type { Creature, Encounter } from "../../rules/model/world";
import { uuidOf } from "../../util/uuid";
import type { Picker } from "../controls/picker";
import { shownName, t } from "../words/text";

/** The id under which a creature takes damage: that of the token that is fighting, or of its only unlinked one. */
const idInPlay = ({ fight, who }: Creature): string =>
  fight?.fighter.creature ?? uuidOf(onlyUnlinkedCopy(scenesOfPlay(), actorAt(who.id))) ?? who.id;

/** Creatures by id, each once, as the token that is in play where there is one. */
export const creatures = ({ world }: Snapshot, ids: (string | undefined)[]): Creature[] =>
  distinct(
    ids
      .flatMap((id) => (id && world.creature(id)) || [])
      .map((creature) => world.creature(idInPlay(creature)) ?? creature),
  );

/** The actors of the tokens that this user has selected. */
export const selected = (): (string | undefined)[] =>
  canvas.tokens?.controlled.map((token) => uuidOf(token.actor)) ?? [];

/** Who is at the table tonight: the seats, and the characters of those who are connected. */
export const party = (context: Snapshot): Creature[] =>
  creatures(context, [
    ...context.table.session.seats.map(({ id }) => id),
    ...presentCharacters().map((actor) => uuidOf(actor)),
  ]);

/** The characters that a player can pay with, their own first. */
export const mine = (context: Snapshot): Creature[] =>
  creatures(context, [uuidOf(characterOf(game.user)), ...context.table.hands.map(({ who }) => who.id)]).filter(
    (creature) => controls(context, creature),
  );

/** The encounter being played. */
export const encounterOf = ({ world }: Snapshot): Encounter | undefined => world.encounter(playedCombat()?.id ?? "");

/** Creatures as the options of a picker. `words` is the key of a string that names `{who}`. */
export const optionsOf = (context: Snapshot, words: string, listed: Creature[], chosen?: Creature): Picker["options"] =>
  listed.map((creature) => ({
    value: creature.who.id,
    label: t(words, { who: shownName(context, creature.who) }),
    selected: same(creature, chosen),
  }));
