/** Files that come from another table, or from another day. */
import { expect, type Seat, test } from "../../harness";
import { api, must, NO_SHARDS, setHands } from "../../module";
import { button, click, pouch } from "../support";
import { openEditor, pickFile, preview, previewImport, remake, undoOffer } from "./support";

const PICTURE = "https://pictures.example/chip.svg";

/** Answers in that site's place, and lists what it is asked for. */
async function standInForSite(...seats: Seat[]) {
  const asked: string[] = [];
  for (const seat of seats) {
    await seat.route("https://pictures.example/**", (route) => {
      asked.push(route.request().url());
      const body = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>';
      return route.fulfill({ contentType: "image/svg+xml", body });
    });
  }
  return asked;
}

const pictureOf = async (seat: Seat) => (await api(seat, "rules")).tiers.minor.picture;

test("a picture that a file names on another site is fetched by nobody until the GM agrees", async ({ openTable }) => {
  const table = await openTable();
  const [gm, player] = [await table.join("Gamemaster"), await table.join("Player 1")];
  const asked = await standInForSite(gm, player);
  await setHands(gm, { Maren: { minor: 1 } });
  const rules = { tiers: { minor: { name: "White", picture: PICTURE } } };
  const exported = JSON.parse(await api(gm, "exportData"));
  const file = JSON.stringify({ ...exported, table: { ...exported.table, rules } });

  const script = { tiers: { minor: { picture: "javascript:alert(1)//.png" } } };
  expect(await api(gm, "setRules", script)).toEqual({ ok: false, reason: "invalid" });
  await gm.evaluate(() => ui.notifications.clear());
  await must(gm, "undo", await must(gm, "importData", file));
  const window = await previewImport(table, gm, file);
  await expect(window).toContainText("pictures on pictures.example");
  await click(table, button(window, "Use these pictures"));
  await expect(window).toContainText(PICTURE);
  await click(table, button(window, "Leave them out after all"), button(window, "Import"));
  await expect(preview(gm)).toHaveCount(0);
  await gm.evaluate(() => ui.notifications.clear());

  const editor = await openEditor(table, gm);
  const shared = JSON.stringify({ module: "fate-shards", rulesFormat: 1, rules: { ...rules, lock: false } });
  await pickFile(editor.getByLabel("Load a file"), shared);
  await expect(editor).toContainText("pictures on pictures.example");
  await table.settle();
  expect([asked, await pictureOf(player)]).toEqual([[], ""]);

  await click(table, button(editor, "Use these pictures"), button(editor, "Save changes"));
  await expect.poll(() => pictureOf(player)).toBe(PICTURE);
  await expect(editor).not.toContainText("pictures on");
  expect(asked).toContain(PICTURE);

  await must(gm, "setRules", {});
  await must(gm, "importData", file, { webPictures: true });
  expect(await pictureOf(gm)).toBe(PICTURE);
});

test("a backup that is imported to the wrong character, and then to the right one, leaves one hand", async ({
  openTable,
}) => {
  const table = await openTable({ users: ["Player 5"] });
  const gm = await table.join("Gamemaster");
  await must(gm, "addMiraculous", "Held the bridge");
  await setHands(gm, { Maren: { minor: 2, miraculous: 1 }, Oswin: { major: 1 } });
  await must(gm, "setRules", {
    heroPoints: { cap: 5 },
    effects: { extraTurn: { off: true }, step: { tier: "major" } },
  });
  const backup = JSON.parse(await api(gm, "exportData"));
  const characters = backup.characters.filter(({ name }) => name !== "Oswin");
  const hands = backup.table.hands.filter(({ who }) => who.name !== "Oswin");
  const file = JSON.stringify({ ...backup, characters, table: { ...backup.table, hands } });
  await must(gm, "setRules", {});
  await remake(gm, "Maren");
  await gm.evaluate(async () => void (await game.actors.getName("Maren").update({ "system.details.level": 4 })));
  const handsNow = () =>
    gm.evaluate(() =>
      ["Maren", "Oswin"].map((name) => game.modules.get("fate-shards").api.hand(game.actors.getName(name))),
    );
  const [marens, oswins] = [
    { ...NO_SHARDS, minor: 2, miraculous: 1 },
    { ...NO_SHARDS, major: 1 },
  ];

  const first = await previewImport(table, gm, file);
  await expect(first).toContainText("Level 1 in the file, 4 here");
  await expect(first).toContainText(/Most points\s*3\s*5/);
  await expect(first).toContainText(/Step: price\s*Minor\s*Major/);
  await first.getByLabel("Who Maren").selectOption("Oswin (Player 5)");
  await button(first, "Import").dblclick();
  await expect(preview(gm)).toHaveCount(0);
  expect(await handsNow()).toEqual([NO_SHARDS, marens]);
  await gm.evaluate(() => ui.notifications.clear());

  const second = await previewImport(table, gm, file);
  await expect(second.getByRole("row", { name: /^Nobody Oswin/ })).toContainText(/1 Miraculous.*1 Major/s);
  await click(table, button(second, "Import"));
  await expect.poll(handsNow).toEqual([marens, oswins]);
  expect(await api(gm, "pouch")).toEqual({ minor: 22, moderate: 12, major: 5, miraculous: 0 });

  await gm.evaluate(() => ui.notifications.clear());
  await click(table, undoOffer(pouch(gm)));
  await expect.poll(handsNow).toEqual([NO_SHARDS, marens]);
});
