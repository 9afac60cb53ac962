/** Films a page as an animated WebP. Its animations are stepped by hand, so a slow machine makes the same film. */
import { writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";

const FRAME_MS = 80;

/** The part of the picture that changed, as a still WebP in Base64. */
interface Patch {
  x: number;
  y: number;
  width: number;
  height: number;
  webp: string;
}

/** Runs in a blank page, whose canvas does the comparing and the encoding. Null where nothing changed. */
async function patchOf([before, after]: (string | undefined)[]): Promise<Patch | null> {
  async function pixelsOf(png: string) {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height);
  }
  const now = await pixelsOf(after!);
  const [old, fresh] = [
    before && new Uint32Array((await pixelsOf(before)).data.buffer),
    new Uint32Array(now.data.buffer),
  ];
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  fresh.forEach((pixel, i) => {
    if (old && old[i] === pixel) return;
    const [x, y] = [i % now.width, Math.floor(i / now.width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  });
  if (right < 0) return null;
  // A frame can only start at even coordinates.
  const [x, y] = [left - (left % 2), top - (top % 2)];
  const size = { width: right + 1 - x, height: bottom + 1 - y };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d", { alpha: false })!.putImageData(now, -x, -y);
  return { x, y, ...size, webp: canvas.toDataURL("image/webp", 0.55).split(",")[1] };
}

/** Numbers of three bytes each, lowest byte first. */
const triples = (...numbers: number[]) => Buffer.from(numbers.flatMap((n) => [n & 255, (n >> 8) & 255, n >> 16]));

function chunk(name: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const head = Buffer.alloc(8);
  head.write(name);
  head.writeUInt32LE(body.length, 4);
  return Buffer.concat([head, body, Buffer.alloc(body.length % 2)]);
}

/** The picture inside a still WebP, without the colour profile that a browser puts before it. */
function pictureIn(webp: Buffer): Buffer {
  let at = 12;
  const length = () => webp.readUInt32LE(at + 4);
  while (webp.toString("latin1", at, at + 4) !== "VP8 ") at += 8 + length() + (length() % 2);
  return chunk("VP8 ", webp.subarray(at + 8, at + 8 + length()));
}

export class Film {
  readonly #shots: { png: string; ms: number }[] = [];

  constructor(readonly page: Page) {}

  /** Holds the present picture for this long. */
  async hold(ms: number) {
    this.#shots.push({ png: (await this.page.screenshot()).toString("base64"), ms });
  }

  /** Films the page's animations for this long, from the start of those that are new. */
  async play(ms: number) {
    for (let time = 0; time < ms; time += FRAME_MS) {
      await this.page.evaluate((step) => {
        for (const animation of document.getAnimations()) {
          const isNew = animation.playState === "running";
          animation.pause();
          animation.currentTime = isNew ? step : Number(animation.currentTime) + step;
        }
      }, FRAME_MS);
      await this.hold(FRAME_MS);
    }
  }

  /** Rings a control for a moment, to show what is about to be clicked, and clicks it. */
  async click(control: Locator) {
    await control.evaluate((element) => (element.style.outline = "3px solid #ffd24a"));
    await this.hold(450);
    await control.evaluate((element: HTMLElement) => ((element.style.outline = ""), element.click()));
  }

  async save(path: string) {
    const blank = await this.page.context().newPage();
    const frames: (Patch & { ms: number })[] = [];
    for (const [i, { png, ms }] of this.#shots.entries()) {
      const patch = await blank.evaluate(patchOf, [this.#shots[i - 1]?.png, png]);
      if (patch) frames.push({ ...patch, ms });
      else frames.at(-1)!.ms += ms;
    }
    const [ANIMATED, REPLACES_WHAT_IS_BENEATH] = [2, 2];
    const pictures = frames.map(({ x, y, width, height, ms, webp }) => {
      const place = triples(x / 2, y / 2, width - 1, height - 1, ms);
      return chunk("ANMF", place, Buffer.of(REPLACES_WHAT_IS_BENEATH), pictureIn(Buffer.from(webp, "base64")));
    });
    const header = chunk("VP8X", Buffer.of(ANIMATED, 0, 0, 0), triples(frames[0].width - 1, frames[0].height - 1));
    const loopForever = chunk("ANIM", Buffer.alloc(6));
    writeFileSync(path, chunk("RIFF", Buffer.from("WEBP"), header, loopForever, ...pictures));
  }
}
