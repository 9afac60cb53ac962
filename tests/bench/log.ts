import { must, setHands } from "../e2e/module";
import { inTurn, median, openTable, playUses, ratioRow } from "./kit";

async function drawLog(seat) {
  const time = await seat.evaluate(async () => {
    const log = document.querySelector("#chat .chat-log");
    const start = performance.now();
    const elements = [];
    for (const message of game.messages.contents.slice(-1000)) elements.push(await message.renderHTML());
    log.replaceChildren(...elements);
    await ui.chat.scrollBottom();
    return performance.now() - start;
  });
  // Its painting must not take time from the other page.
  await seat.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50))));
  return time;
}

/** Posts talk and rolls in turn, by three players' characters and a foe. */
const chatter = (gm, count) =>
  gm.evaluate(async (count) => {
    const data = [];
    for (let i = 0; i < count; i++) {
      const speaker = ChatMessage.getSpeaker({
        actor: game.actors.getName(["Isolde", "Tobrin", "Foe 1", "Maren"][(i >> 1) % 4]),
      });
      const roll = i % 2 && (await new Roll("1d20 + 5").evaluate());
      data.push(roll ? { speaker, rolls: [roll], content: String(roll.total) } : { speaker, content: "Table talk." });
    }
    await ChatMessage.createDocuments(data);
  }, count);

/** Makes the HTML of the latest 500 messages, and lays none of it out. */
const renderHtml = (seat) =>
  seat.evaluate(async () => {
    const start = performance.now();
    for (const message of game.messages.contents.slice(-500)) await message.renderHTML();
    return performance.now() - start;
  });

/** Two pages that do the very same work can differ by a tenth for as long as they are open, so one pair is too few. */
const PAIRS = 5;

/** Times something on Maren's page with the module on and off, turn about, and gives the pair with the median ratio. */
async function compare(browser, on, rounds, time) {
  await on.settle();
  const messages = on.world().ChatMessage;
  const off = await openTable(browser, { modules: [], seed: (world) => void (world.ChatMessage = messages) });
  const pairs = [];
  for (let i = 0; i < PAIRS; i++) {
    const seats = [await on.join("Player 1"), await off.join("Player 1")];
    pairs.push((await inTurn(seats, rounds, time)).map(median));
    await Promise.all([on.leave(seats[0]), off.leave(seats[1])]);
  }
  await off.close();
  return pairs.sort((a, b) => a[0] / a[1] - b[0] / b[1])[PAIRS >> 1];
}

export async function log(browser) {
  const table = await openTable(browser);
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession");
  for (let i = 0; i < 25; i++) {
    await playUses(gm, 2);
    await chatter(gm, 38);
  }
  await setHands(gm, { Maren: { minor: 1, moderate: 1, major: 1 } });
  const html = await compare(browser, table, 91, renderHtml);
  const mixed = await compare(browser, table, 25, drawLog);
  await gm.selectToken("Maren");
  for (let i = 0; i < 10; i++) await gm.act("Skill");
  const full = await compare(browser, table, 25, drawLog);
  await table.close();
  return [
    ratioRow("The HTML of 500 messages, half of them rolls, against the module off", ...html, 1.3),
    ratioRow("Drawing and laying out a log of 1,000 messages, against the module off", ...mixed, 1.3),
    ratioRow("The same, ending in ten open rolls of the viewer's own", ...full, 1.3),
  ];
}
