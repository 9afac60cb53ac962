const region = Object.assign(document.createElement("div"), { className: "fate-shards-live", role: "status" });

/** Has a screen reader say something, once it has finished what it is saying. */
export function speak(text: string): void {
  region.textContent = text;
}

/** A screen reader follows only a region that was on the page before it changed. */
export const addLiveRegion = (): void => document.body.append(region);
