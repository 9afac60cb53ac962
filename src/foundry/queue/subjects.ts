import type { Command } from "../../rules/commands";
import type { Entry } from "../../rules/model/entry";
import type { History } from "../../rules/model/history";
import { stringAt } from "../../util/unknown";
import type { Subjects } from "../election/freshness";

/** A request that names many documents is checked for only this many, since each is read from the server. */
const MOST = 24;

const CREATURE = /^(Actor|Scene)\.\w{16}(\.[\w.]+)?$/;

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

/** The creatures and the message that a command or an entry names. */
export function subjectsIn(named: Command | Entry): Subjects {
  const message = stringAt(named, "message");
  const creatures = stringsIn(named).filter((text) => CREATURE.test(text));
  return [...new Set(message ? [`ChatMessage.${message}`, ...creatures] : creatures)].slice(0, MOST);
}

/** The documents that a command rests on: those that it names, and those of the earlier entry that it is about. */
export function subjectsOf(command: Command, history: History): Subjects {
  const id = stringAt(command, "id");
  const earlier = id ? history.get(id) : undefined;
  return [...new Set([...subjectsIn(command), ...(earlier ? subjectsIn(earlier) : [])])];
}
