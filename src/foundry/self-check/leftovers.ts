import { MODULE_ID } from "../../util/module-id";
import { rawFlag } from "../documents";
import { isScratch, isScratchMessage, scratchId } from "../scratch";

/** The setting that holds the scratch table while a self-check runs. */
export const SCRATCH_SETTING = "selfCheckTable";

declare global {
  interface SettingConfig {
    "fate-shards.selfCheckTable": object;
  }
}

/** The id of the scratch character. It is the first document to be made and the last to be removed. */
export const SCRATCH_HERO = scratchId("Hero000");

/** The flag on that character that holds the id of the user who made it. */
export const RUNNER_FLAG = "selfCheckBy";

/** The user who is running a self-check, or whose self-check was cut short. */
export function runner(): User.Stored | undefined {
  const hero = game.actors.get(SCRATCH_HERO);
  return hero && game.users.get(String(rawFlag(hero, RUNNER_FLAG)));
}

/** Another GM, who may be running a self-check at this moment. */
export function otherRunner(): User.Stored | undefined {
  const user = runner();
  return user?.active && !user.isSelf ? user : undefined;
}

interface Removable {
  id: string | null;
  delete(): Promise<unknown>;
}

/** Every scratch document in the world, each before those that it refers to. */
export function scratchDocuments(): Removable[] {
  const scratchAmong = (documents: Removable[]): Removable[] => documents.filter(({ id }) => isScratch(id));
  const setting = (game.settings.storage.get("world") as unknown as foundry.documents.collections.WorldSettings).find(
    ({ key }) => key === `${MODULE_ID}.${SCRATCH_SETTING}`,
  );
  const actors = game.actors.filter(({ id }) => isScratch(id) && id !== SCRATCH_HERO);
  const hero = game.actors.get(SCRATCH_HERO);
  return [
    ...scratchAmong(game.combats.contents),
    ...game.messages.filter(isScratchMessage),
    ...scratchAmong(game.scenes.contents),
    ...scratchAmong(game.journal.contents),
    ...(setting ? [setting] : []),
    ...actors,
    ...(hero ? [hero] : []),
  ];
}

/** Deletes them all. One that cannot be deleted does not keep the others. */
export async function removeScratchDocuments(): Promise<void> {
  for (const document of scratchDocuments()) await document.delete().catch(console.warn);
}
