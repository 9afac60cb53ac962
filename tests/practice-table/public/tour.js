// Opens the two clients of the bare URL, and leads a visitor from a deal to a miss that becomes a hit. Each hint is
// read from the table as it is now, so it stays true after a reload, an undo, or a click that was not asked for.
const MODULE = "fate-shards";
const HIT = 2;

const [gm, player] = [...document.querySelectorAll("iframe")].map((frame) => {
  const params = new URLSearchParams(location.search);
  params.set("user", frame.title);
  frame.src = `?${params}`;
  return frame.contentWindow;
});

const apiOf = (client) => client.game?.ready && client.game.modules.get(MODULE)?.api;

function showSeat(seat) {
  document.body.dataset.seat = seat;
  for (const button of document.querySelectorAll(".seats > button"))
    button.ariaPressed = String(button.dataset.seat === seat);
}

/** The lines of the running session that have not been undone, or undefined if none is running. */
function sessionLines() {
  const lines = apiOf(player)
    .ledger()
    .filter(({ undone }) => !undone);
  const start = lines.findLastIndex(({ type }) => type === "startSession" || type === "endSession");
  return lines[start]?.type === "startSession" ? lines.slice(start) : undefined;
}

/** The Reroll under the tour's own swing. */
const rerollCard = () => `#chat [data-message-id="${sessionStorage.getItem("swing")}"] button[data-effect="reroll"]`;
const POUCH = '.fate-shards-draw [data-action="pullOne"]';

function currentStep() {
  if (!apiOf(gm) || !apiOf(player) || !gm.game.settings.get(MODULE, "welcomed")) return "loading";
  const lines = gm.game.settings.get(MODULE, "shards") && sessionLines();
  if (!lines) return "deal";
  if (player.document.querySelector(POUCH)) return "draw";
  const onSwing = lines.filter(({ message, turn }) => turn && message === sessionStorage.getItem("swing"));
  const { turn, dice } = onSwing.at(-1) ?? {};
  if (turn?.of === "attack" && turn.to >= HIT) return "hit";
  if (player.document.querySelector(`${rerollCard()}:not([aria-disabled])`)) return "reroll";
  // Where the game system names no outcome, a higher die is all that can be shown.
  return dice && dice.kept > dice.old ? "better" : "swing";
}

const actions = {
  /** The first shard out of the pouch is a Minor one, so that there is a Reroll to try. The rest are left to chance. */
  async deal() {
    if (!gm.game.settings.get(MODULE, "shards")) await gm.game.settings.set(MODULE, "shards", true);
    if (sessionLines()) return apiOf(gm).dealShards();
    gm.practiceTable.scriptDice([20, 20]);
    return apiOf(gm).startSession();
  },

  /** The swing misses, and Maren has a shard to answer it with. */
  async swing() {
    const maren = gm.game.actors.getName("Maren");
    for (const { document } of [gm, player]) document.querySelector('.fate-shards-draw [data-action="done"]')?.click();
    if (!apiOf(gm).hand(maren).minor) await apiOf(gm).adjust(maren, { shards: { minor: 1 } });
    player.canvas.tokens.placeables.find(({ name }) => name === "Foe 1")?.setTarget(true);
    player.practiceTable.scriptDice([4]);
    player.Hooks.once("createChatMessage", ({ id }) => sessionStorage.setItem("swing", id));
    player.document.querySelector('#table-actions [data-roll="attack"]').click();
  },
};

/** Gives a client one stylesheet of the tour's, in place of the last. */
function restyle({ document }, css) {
  document.getElementById("tour-style")?.remove();
  document.head.append(Object.assign(document.createElement("style"), { id: "tour-style", textContent: css }));
}

/** Half a screen has no room for the list of macros. */
const NO_LIBRARY = "#library { display: none }";

let shown;

function showStep() {
  const step = currentStep();
  if (step === shown) return;
  shown = step;
  for (const element of document.querySelectorAll("[data-step]")) element.hidden = element.dataset.step !== step;
  if (step === "loading") return;
  // The GM's tab throws the new die, and it is high, so that the first try shows what a shard is for.
  if (step === "reroll") gm.practiceTable.scriptDice([15]);
  const ring = `${rerollCard()} { outline: 3px solid #e39a1e; outline-offset: 1px }`;
  restyle(gm, NO_LIBRARY);
  restyle(player, step === "reroll" ? NO_LIBRARY + ring : NO_LIBRARY);
  // The tour says what the hand's own first words would, and on a phone those would cover the roll.
  void player.game.settings.set(MODULE, "handWelcomed", true);
}

for (const button of document.querySelectorAll("button[data-action]")) {
  button.addEventListener("click", async () => {
    button.disabled = true;
    showSeat("Player 1");
    await actions[button.dataset.action]();
    // The next hint may be a moment away, and a second click would do it all again.
    setTimeout(() => (button.disabled = false), 1000);
  });
}
for (const button of document.querySelectorAll(".seats > button"))
  button.addEventListener("click", () => showSeat(button.dataset.seat));
setInterval(showStep, 200);
