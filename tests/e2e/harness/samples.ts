/** Posts stored chat messages: our own look-alikes, or real ones from a folder that is not part of the repository. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import type { Config } from "../../practice-table/client/state";
import { HEROES, idFor, SCENE_ID, uuidsOf } from "../../practice-table/shared/cast";
import { type Data, getProperty, mergeObject } from "../../practice-table/shared/objects";
import { SAMPLES_DIR } from "../../samples";
import type { Seat } from "./seat";
import type { Table } from "./table";

declare const CONFIG: Config;

export interface SampleOptions {
  /** The cast member who rolled. Default: the poster's character, or Foe 1 for a GM. */
  speaker?: string;
  /** Stands in for everyone else that the message names. Default: Foe 1, or the first hero when a foe speaks. */
  target?: string;
  /** Merged over the message before it is posted. */
  changes?: Data;
}

/** Skips the running test, with a notice, where the samples are absent. */
export function readSample(file: string): Data {
  test.skip(!existsSync(SAMPLES_DIR), `Real chat messages were not found in ${SAMPLES_DIR}.`);
  return JSON.parse(readFileSync(join(SAMPLES_DIR, file), "utf8")) as Data;
}

const REFERENCE = /Scene\.\w{16}\.Token\.(\w{16})(\.Actor\.\w{16})?|(?<![.\w])Actor\.(\w{16})/g;

function repoint(sample: Data, speaker: string, target: string): Data {
  const { token = null, actor = null } = (sample.speaker ?? {}) as Record<string, string | null | undefined>;
  let json = JSON.stringify(sample).replace(REFERENCE, (_, tokenId?: string, ofToken?: string, actorId?: string) => {
    const uuids = uuidsOf(tokenId === token || actorId === actor ? speaker : target);
    return tokenId && !ofToken ? uuids.token : uuids.actor;
  });
  if (token) json = json.replaceAll(token, idFor("token", speaker));
  if (actor) json = json.replaceAll(actor, idFor("actor", speaker));
  const ids = { scene: SCENE_ID, token: idFor("token", speaker), actor: idFor("actor", speaker) };
  return { ...(JSON.parse(json) as Data), speaker: { ...ids, alias: speaker } };
}

/** A stored message as that seat's user would have written it on this table. */
function asWrittenBy(table: Table, seat: Seat, sample: Data, options: SampleOptions): Data {
  const isHero = (name: string) => HEROES.some((hero) => hero.name === name);
  const speaker = options.speaker ?? HEROES.find(({ player }) => player === seat.peer.user)?.name ?? "Foe 1";
  const target = options.target ?? (isHero(speaker) ? "Foe 1" : (HEROES[0]?.name ?? ""));
  const author = idFor("user", seat.peer.user);
  const pointed = repoint(sample, speaker, target);
  const oldAuthor = sample.author ?? sample.user;
  const json = JSON.stringify(pointed);
  const data = JSON.parse(typeof oldAuthor === "string" ? json.replaceAll(oldAuthor, author) : json) as Data;

  const whisper = getProperty(sample, "whisper.length") ? [idFor("user", "Gamemaster")] : [];
  Object.assign(data, { author, whisper, timestamp: Date.now(), user: undefined, _stats: undefined });
  if (table.system === "sf2e") mergeObject(data, { "flags.sf2e": getProperty(data, "flags.pf2e") });
  if (table.system === "sf2e") delete (data.flags as Data).pf2e;
  mergeObject(data, options.changes);
  return data;
}

/** A plain roll carries the default class of the system that it was made in, which this table may not have. */
const FOREIGN_ROLL_CLASS = /"class":"(BasicRoll|RollPF)"/g;

/**
 * Posts a message's data from a seat, as that user's own, with its speaker and targets pointed at the cast.
 * Returns the message's id.
 */
export async function postMessage(table: Table, seat: Seat, stored: object, options: SampleOptions = {}) {
  const data = asWrittenBy(table, seat, stored as Data, options);
  const known = await seat.evaluate(() => CONFIG.Dice.rolls.map(({ name }) => name));
  const withKnownClass = (roll: string) =>
    roll.replace(FOREIGN_ROLL_CLASS, (text, name: string) => (known.includes(name) ? text : '"class":"Roll"'));
  data.rolls = (data.rolls as string[] | undefined)?.map(withKnownClass);
  const id = await seat.evaluate(
    async (json) => (await CONFIG.ChatMessage.documentClass.create(JSON.parse(json) as Data))?.id,
    JSON.stringify(data),
  );
  if (!id) throw new Error("A hook vetoed the message.");
  await table.settle();
  return id;
}

/** The same for a real message, such as `pf2e/attack-1.json`. Skips the running test where those are absent. */
export const postSample = (table: Table, seat: Seat, file: string, options?: SampleOptions): Promise<string> =>
  postMessage(table, seat, readSample(file), options);
