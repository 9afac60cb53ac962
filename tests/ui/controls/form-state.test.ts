import { afterEach, expect, test, vi } from "vitest";
import { FormState } from "../../../src/ui/controls/form-state";

afterEach(() => void vi.useRealTimers());

function openTray(): FormState {
  const form = new FormState();
  form.toggle("tray", "open");
  form.set("tray.story", "A crow startles it");
  form.set("tray-roll", "d20-2");
  return form;
}

test.each([
  ["is closed", (form: FormState) => form.toggle("tray", "open")],
  ["changes its value", (form: FormState) => form.toggle("tray", "asked")],
  ["is forgotten", (form: FormState) => form.forget("tray")],
])("what lies beneath a name goes when it %s, and its neighbours stay", (_how, change) => {
  const form = openTray();
  change(form);
  expect([form.typed("tray.story"), form.get("tray-roll")]).toEqual([undefined, "d20-2"]);
});

test("setting a name to the value that it has loses nothing", () => {
  const form = openTray();
  form.set("tray", "open");
  expect(form.get("tray.story")).toBe("A crow startles it");
});

test("a field that was emptied is told from one that was never touched", () => {
  const form = new FormState();
  form.set("cure", "");
  expect([form.get("cure"), form.typed("cure"), form.typed("text")]).toEqual([undefined, "", undefined]);
});

test("only the latest button waits for its second click, and not for ever", () => {
  vi.useFakeTimers();
  const changed = vi.fn();
  const form = new FormState(changed);
  form.awaitSecondClick("burn");
  vi.advanceTimersByTime(10_000);
  form.awaitSecondClick("shift");
  vi.advanceTimersByTime(10_000);
  expect([form.confirming, changed.mock.calls.length]).toEqual(["shift", 0]);
  vi.runAllTimers();
  expect([form.confirming, changed.mock.calls.length]).toEqual([undefined, 1]);
});
