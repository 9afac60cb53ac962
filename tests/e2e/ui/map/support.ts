import type { Seat, Table } from "../../harness";
import { hand } from "../support";

export const piece = (seat: Seat, name: string) => seat.getByRole("button", { name: `${name} on the map` }).first();
export const counter = (seat: Seat) => hand(seat).locator(".fate-shards-move > b");
export const hud = (seat: Seat) => seat.locator("#token-hud .fate-shards-token-hud");

export async function openHud(table: Table, seat: Seat, name: string) {
  await piece(seat, name).click({ button: "right" });
  await table.settle();
  return hud(seat);
}

/** Drags a token by so many spaces. */
export async function drag(table: Table, seat: Seat, name: string, right: number, down = 0) {
  await piece(seat, name).hover();
  const { x, y, width } = await piece(seat, name).boundingBox();
  await seat.mouse.down();
  await seat.mouse.move(x + width * (right + 0.5), y + width * (down + 0.5));
  await seat.mouse.up();
  await table.settle();
}

/** Presses keys on a token, without waiting in between. */
export async function walk(table: Table, seat: Seat, name: string, ...keys: string[]) {
  await piece(seat, name).focus();
  for (const key of keys) await seat.keyboard.press(key);
  await table.settle();
}

/** Moves a token by so many spaces, as a macro would. */
export async function shift(table: Table, seat: Seat, name: string, right: number, down = 0) {
  await seat.evaluate(
    async ([name, right, down]) => {
      const token = canvas.scene.tokens.getName(name);
      const { size } = canvas.scene.grid;
      await token.update({ x: token.x + right * size, y: token.y + down * size });
    },
    [name, right, down] as const,
  );
  await table.settle();
}
