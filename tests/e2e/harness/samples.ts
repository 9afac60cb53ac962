/** Real chat messages, from a folder that is not part of the repository. */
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
  const { token = null, actor = null } = sample.speaker as Record<string, string | null | undefined>;
  let json = JSON.stringify(sample).replace(REFERENCE, (_, tokenId?: string, ofToken?: string, actorId?: string) => {
    const uuids = uuidsOf(tokenId === token || actorId === actor ? speaker : target);
    return tokenId && !ofToken ? uuids.token : uuids.actor;
  });
  if (token) json = json.replaceAll(token, idFor("token", speaker));
  if (actor) json = json.replaceAll(actor, idFor("actor", speaker));
  const ids = { scene: SCENE_ID, token: idFor("token", speaker), actor: idFor("actor", speaker) };
  return { ...(JSON.parse(json) as Data), speaker: { ...ids, alias: speaker } };
}

/** Posts a sample such as `pf2e/attack-1.json` from a seat, as that user's own. Returns the message's id. */
export async function postSample(table: Table, seat: Seat, file: string, options: SampleOptions = {}): Promise<string> {
  const sample = readSample(file);
  const isHero = (name: string) => HEROES.some((hero) => hero.name === name);
  const speaker = options.speaker ?? HEROES.find(({ player }) => player === seat.peer.user)?.name ?? "Foe 1";
  const target = options.target ?? (isHero(speaker) ? "Foe 1" : (HEROES[0]?.name ?? ""));
  const author = idFor("user", seat.peer.user);
  const pointed = repoint(sample, speaker, target);
  const data = JSON.parse(JSON.stringify(pointed).replaceAll(String(sample.author ?? sample.user), author)) as Data;

  const whisper = getProperty(sample, "whisper.length") ? [idFor("user", "Gamemaster")] : [];
  Object.assign(data, { author, whisper, timestamp: Date.now(), user: undefined, _stats: undefined });
  if (table.system === "sf2e") mergeObject(data, { "flags.sf2e": getProperty(data, "flags.pf2e") });
  if (table.system === "sf2e") delete (data.flags as Data).pf2e;
  mergeObject(data, options.changes);

  const id = await seat.evaluate(
    async ([json, isCore]) => {
      const message = JSON.parse(json) as Data & { rolls?: string[] };
      // A plain roll carries the default class of the system it was made in.
      const known = CONFIG.Dice.rolls.map(({ name }) => name);
      const adapt = (roll: string) =>
        roll.replace(/"class":"(BasicRoll|RollPF)"/g, (text, name: string) =>
          known.includes(name) ? text : '"class":"Roll"',
        );
      if (isCore) message.rolls = message.rolls?.map(adapt);
      return (await CONFIG.ChatMessage.documentClass.create(message))?.id;
    },
    [JSON.stringify(data), file.startsWith("core/")] as const,
  );
  if (!id) throw new Error(`A hook vetoed ${file}.`);
  await table.settle();
  return id;
}
