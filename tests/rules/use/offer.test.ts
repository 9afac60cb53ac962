import { expect, test } from "vitest";
import { offersFor } from "../../../src/rules/use/offer";
import { playing } from "../game";

const offered = (game, options) =>
  offersFor(game.context("p1"), game.creature("ann"), options)
    .map(({ use }) => use.effect)
    .join(" ");

test("a d20, a damage roll and the hand each have their own effects", () => {
  const game = playing();
  const card = game.post([{ roller: "ann" }], [{ roller: "orc" }, { roller: "orc" }]);
  expect(offered(game, game.roll("ann", 5))).toBe(
    "reroll stride rerollBest shiftResult bonusAfter burnReroll burnEnemyReroll surge",
  );
  expect(offered(game, { ...card, roll: 1 })).toBe("halveDamage stride negateDamage");
  expect(offered(game)).toBe(
    "step halveDamage rollTwice stride negateDamage extraAction wardDeath extraTurn grantMajor " +
      "bonusBefore recoverHp retrySave cheatDeath mythicPower",
  );
});

test("an offer carries its price, and the reason if it cannot be taken", () => {
  const game = playing({ ann: "moderate" });
  const roll = game.roll("ann", 5);
  const all = offersFor(game.context("p1"), game.creature("ann"), roll);
  expect(all[0].use).toMatchObject({ type: "use", actor: "ann" });
  expect(all.map(({ pay, refusal }) => `${pay} ${refusal ?? "ok"}`)).toEqual([
    ...["moderate ok", "moderate wrong-roll", "major cannot-pay", "miraculous cannot-pay"],
    ...[" ok", " ok", " not-yours", " not-mythic"],
  ]);
});

test("B6 every effect is offered by hand", () => {
  const game = playing();
  expect(offered(game, { byHand: true }).split(" ")).toHaveLength(21);
  expect(offered(game, { byHand: true, ...game.damage("orc") }).split(" ")).toHaveLength(21);
});

test("B5 nothing is offered on a roll that the viewer cannot see", () => {
  const game = playing({ ann: "minor" });
  expect(offered(game, game.roll("ann", 5, { audience: ["gm"] }))).toBe("");
  expect(offered(game, game.damage("orc", { audience: ["gm"] }))).toBe("");
  expect(offered(game, game.damage("orc", { audience: ["gm", "p1"] }))).toBe("halveDamage stride negateDamage");
});

test("a set of rules that is turned off offers nothing and allows nothing", () => {
  const game = playing({ ann: "minor" });
  const roll = game.roll("ann", 5);
  game.settings.shards = false;
  expect(offered(game, roll)).toBe("bonusAfter burnReroll burnEnemyReroll surge");
  expect(game.try("ann", "reroll", roll)).toBe("rules-off");
  Object.assign(game.settings, { shards: true, heroPoints: false });
  expect(offered(game, roll)).toBe("reroll stride rerollBest shiftResult");
  expect(game.try("ann", "bonusAfter", roll)).toBe("rules-off");
});

test("an effect that does not apply says so before its price does", () => {
  expect(playing().try("ann", "wardDeath")).toBe("not-dying");
});
