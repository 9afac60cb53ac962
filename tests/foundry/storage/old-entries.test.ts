/** The way of an old entry: shrunk to its line, saved in short, and read back. */
import { readFileSync } from "node:fs";
import * as v from "valibot";
import { expect, test } from "vitest";
import { entryInText, textOfEntry } from "../../../src/foundry/storage/entry-text";
import { migrate } from "../../../src/foundry/storage/migrations";
import { lineOf } from "../../../src/rules/ledger/line";
import { lineOnly, recentIds } from "../../../src/rules/ledger/old-entries";
import { Entry } from "../../../src/rules/model/entry";
import { historyOf } from "../../../src/rules/model/history";
import { Game, stored } from "../../rules/game";

function ledgerOf(name: string): Entry[] {
  const { documents } = JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), "utf8"));
  return documents.JournalEntry[0].pages
    .flatMap(({ flags }) => Object.entries(migrate("ledger", flags["fate-shards"].ledger).entries))
    .map(([id, text]) => v.parse(Entry, entryInText(id, text)));
}

const savedAndRead = (entry: Entry) => v.parse(Entry, entryInText(entry.id, textOfEntry(entry)));

test.each(["world-format-1", "world-1.1.0", "world-1.2.0"])(
  "every line of %s reads the same once it is old",
  (name) => {
    const whole = ledgerOf(name);
    const old = whole.map(lineOnly).map(savedAndRead);
    expect(whole.map(savedAndRead)).toEqual(whole);
    expect(old).toEqual(whole.map(lineOnly));
    for (const user of [true, false].map((gm) => ({ id: "userPlayer1xxxxx", gm }))) {
      const linesOf = (entries: Entry[]) => {
        const context = { ...new Game().context(), user, history: historyOf(entries) };
        return stored(entries.map((entry) => lineOf(context, entry)));
      };
      expect(linesOf(old)).toEqual(linesOf(whole));
    }
  },
);

test("an old use stores nothing that follows from the rest of it", () => {
  const use = ledgerOf("world-1.2.0").find(({ effect }) => effect === "reroll");
  const fields = Object.keys(JSON.parse(textOfEntry(lineOnly(use))));
  expect(fields.sort().join(" ")).toBe("dice effect index message pay session time type user who");
});

test("B8: an entry stays whole for as long as undoing a start could bring it back in reach", () => {
  const game = new Game();
  const edit = game.adjust("ann", { heroPoints: 1 });
  const isWhole = ({ id }) => recentIds(game.context().history).has(id);
  const [first, second] = [game.start("ann"), game.start("ann")];
  expect(isWhole(edit)).toBe(true);
  game.undo(game.start("ann"));
  expect(isWhole(edit)).toBe(true);
  game.start("ann");
  expect([edit, first, second].map(isWhole)).toEqual([false, true, true]);
  game.do({ type: "endSession" });
  expect([edit, first, second].map(isWhole)).toEqual([false, false, true]);
});
