import AxeBuilder from "@axe-core/playwright";
import { expect, type Seat } from "../../harness";
import { smallText } from "../support";

export const drawPanel = (seat: Seat) => seat.getByRole("region", { name: "Drawing shards" });
export const banners = (seat: Seat) => seat.locator(".fate-shards-banner");

/** The names of the sounds that a page has played, all of which must be on the interface channel. */
export async function sounds(seat: Seat) {
  const played = await seat.evaluate(() => practiceTable.soundsPlayed);
  expect(played.filter(({ channel }) => channel !== "interface")).toEqual([]);
  return played.map(({ src }) => /(\w+)\.wav$/.exec(src)?.[1]);
}

export const floated = (seat: Seat) => seat.evaluate(() => practiceTable.textsScrolled);

/** A browser plays nothing before its user's first gesture. */
export const touch = (seat: Seat) => seat.keyboard.press("Shift");

export async function expectAccessible(seat: Seat, selector = ".fate-shards-stage") {
  expect((await new AxeBuilder({ page: seat }).include(selector).analyze()).violations).toEqual([]);
  expect(await smallText(seat)).toEqual([]);
}
