import { expect, test } from "vitest";
import { matchCharacters } from "../../../src/rules/import/match";

/** Characters written as "id name player". */
const cast = (...lines: string[]) =>
  lines.map((line) => line.split(" ")).map(([id, name, player]) => ({ id, name: name.replaceAll("_", " "), player }));

test.each([
  ["an id counts before a name", ["a Maren Jo"], ["a Wren Jo", "b Maren Jo"], { a: "a" }],
  [
    "namesakes are told apart by their players",
    ["a Maren Jo", "b Maren Al"],
    ["x Maren Al", "y Maren Jo"],
    { a: "y", b: "x" },
  ],
  ["capitals, spaces and the encoding of accents do not count", ["a Zoe\u0308_Lee Jo"], ["x _ZOË__lee jo"], { a: "x" }],
  ["a player may go by another name here", ["a Maren Jo"], ["x Maren Joanna"], { a: "x" }],
  ["a file need not name the players", ["a Maren"], ["x Maren Jo"], { a: "x" }],
  ["a character may not have a player yet", ["a Maren Jo"], ["x Maren", "y Wren Jo"], { a: "x" }],
  ["another player's namesake is not taken", ["a Maren Jo"], ["x Maren Al", "y Wren Jo"], {}],
  ["a player's other character is not taken", ["a Maren Jo"], ["y Wren Jo"], {}],
  ["two that fit equally are not guessed at", ["a Maren Jo"], ["x Maren Jo", "y Maren Jo"], {}],
  ["nor is one that two would fit", ["a Maren", "b Maren"], ["x Maren Jo"], {}],
  ["nobody is matched twice", ["x Wren Jo", "a Maren Jo"], ["x Maren Jo"], { x: "x" }],
])("%s", (_, sought, candidates, expected) => {
  expect(Object.fromEntries(matchCharacters(cast(...sought), cast(...candidates)))).toEqual(expected);
});
