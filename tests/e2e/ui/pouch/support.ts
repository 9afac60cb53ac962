/** The GM's windows, as a person finds them. */
import { readFileSync } from "node:fs";
import type { Locator } from "@playwright/test";
import type { Seat, Table } from "../../harness";
import { button, click, openPouch, pouch } from "../support";

export const preview = (gm: Seat) => gm.locator("#fate-shards-import");
export const editor = (gm: Seat) => gm.locator("#fate-shards-rules-editor");
export const lossNotice = (gm: Seat) => gm.locator(".fate-shards-losses");

/** The Undo that a window or a panel offers for the change that was just made. */
export const undoOffer = (surface: Locator) => button(surface.locator(".fate-shards-last-change"), "Undo");

export const pickFile = (field: Locator, content: string | Buffer) =>
  field.setInputFiles({ name: "file.json", mimeType: "application/json", buffer: Buffer.from(content) });

export async function downloadFrom(gm: Seat, trigger: Locator) {
  const [file] = await Promise.all([gm.waitForEvent("download"), trigger.click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Picks a file to import, and returns the window that shows what would change. */
export async function previewImport(table: Table, gm: Seat, content: string | Buffer) {
  await pickFile((await openPouch(table, gm, "Manage")).getByLabel("Import from a file"), content);
  return preview(gm);
}

export async function openEditor(table: Table, gm: Seat) {
  await click(table, button(await openPouch(table, gm, "Manage"), "Edit the rules"));
  await editor(gm).waitFor();
  await gm.evaluate(async () => void (await foundry.applications.instances.get("fate-shards-pouch").close()));
  await pouch(gm).waitFor({ state: "detached" });
  return editor(gm);
}

/** Deletes a character and makes them anew from the same data, without what modules had stored on them. */
export const remake = (gm: Seat, name: string) =>
  gm.evaluate(async (name) => {
    const old = game.actors.getName(name);
    const { _id, flags, ...data } = old.toObject();
    const player = game.users.find((user) => user.character === old);
    await old.delete();
    await player.update({ character: (await Actor.create(data)).id });
  }, name);

/** What a character importer does to an actor's flags: it puts its own in their place. */
export const wipeFlags = (gm: Seat, name: string) =>
  gm.evaluate(async (name) => {
    const flags = game.release.generation > 13 ? { flags: _replace({}) } : { "==flags": {} };
    await game.actors.getName(name).update(flags);
  }, name);
