import { describe, expect, test } from "vitest";
import { Game } from "../game";

describe("milestones", () => {
  const told = ({ mode, amount }) => [mode, amount];

  test("H1 are announced once, as a gain or as lost to the cap", () => {
    const game = new Game();
    expect(game.level("ann", 3)).toBe("no-effect");
    const [gain, cap] = [game.level("ann", 4), game.level("ann", 8)];
    expect([told(gain), told(cap), game.documents.cards]).toEqual([
      ["gain", 1],
      ["cap", 0],
      [gain.id, cap.id],
    ]);
    expect(gain).toMatchObject({
      who: { id: "ann" },
      heroes: [{ points: 3, tier: 0 }],
      writes: [{ type: "card", doc: "" }],
    });
    expect(game.send({ type: "milestone", actor: "ann", from: 0 })).toBe("no-effect");
  });

  test("H2 a level that is set back withdraws only the announcements above it", () => {
    const game = new Game();
    const [bob, ann] = [game.level("bob", 4), game.level("ann", 4)];
    game.level("ann", 8);
    expect([told(game.level("ann", 7)), game.documents.cards]).toEqual([
      ["back", 0],
      [bob.id, ann.id],
    ]);
    expect(game.level("ann", 3)).toMatchObject({ mode: "back", amount: -1, writes: [{ data: { _id: ann.id } }] });
    expect(game.documents.cards).toEqual([bob.id]);
    expect(game.table.known).toMatchObject([
      { id: "bob", points: 3, at: 1 },
      { id: "ann", points: 2, at: 0, cards: [] },
    ]);
  });

  test("H2 one that the GM's figure already counted is not announced again", () => {
    const game = new Game();
    game.actors.ann.level = 4;
    game.adjust("ann", { heroPoints: 1 });
    game.level("ann", 3);
    expect([game.level("ann", 4), game.hero("ann").owned]).toMatchObject([{ mode: "back", writes: [] }, 1]);
  });

  test("H1 the gain is counted from the last milestone", () => {
    const game = new Game();
    game.actors.ann.level = 8;
    game.adjust("ann", { heroPoints: 0 });
    expect([told(game.level("ann", 12)), told(game.level("ann", 20))]).toEqual([
      ["gain", 1],
      ["gain", 2],
    ]);
  });
});
