import { expect, it } from "vitest";
import { deflateIfLong, inflateIfDeflated } from "../../../src/foundry/storage/deflated";

const card = JSON.stringify({ content: "<li>Straße nach Kraków 龍 🐉</li>".repeat(500) });

it("a long card is stored in a fraction of its size, and comes back whole", async () => {
  const packed = await deflateIfLong(card);
  expect(packed.length).toBeLessThan(card.length / 20);
  expect(inflateIfDeflated(packed)).toBe(card);
});

it("short text is stored as it is", async () => {
  expect(await deflateIfLong('{"content":"13"}')).toBe('{"content":"13"}');
  expect(inflateIfDeflated('{"content":"13"}')).toBe('{"content":"13"}');
});

it("text that is broken, or claims to be huge, is not unpacked", async () => {
  const base64 = (await deflateIfLong(card)).split(":")[2];
  for (const text of [
    "deflated:",
    "deflated:10:not Base64!",
    `deflated:9000000000:${base64}`,
    `deflated:0:${base64}`,
  ]) {
    expect(inflateIfDeflated(text)).toBe(text);
  }
});
