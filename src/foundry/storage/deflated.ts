import { inflateSync } from "fflate";

/** Marks deflated text. No JSON begins with it. */
const MARK = "deflated:";
/** Shorter text is left as it is, so that it can be read. */
const WORTH_DEFLATING = 800;
/** Far above any chat card. A card's author can write this text, so it must not be able to fill the memory. */
const LONGEST = 5_000_000;

const bytesOf = (base64: string): Uint8Array => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

/** Text from its deflated bytes in Base64. With `size`, no more than that many bytes of it. */
export function inflate(base64: string, size?: number): string {
  return new TextDecoder().decode(inflateSync(bytesOf(base64), size ? { out: new Uint8Array(size) } : undefined));
}

/** Shrinks long JSON text. */
export async function deflateIfLong(json: string): Promise<string> {
  const blob = new Blob([json]);
  if (blob.size < WORTH_DEFLATING || blob.size > LONGEST) return json;
  const stream = blob.stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return `${MARK}${blob.size}:${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

/** Undoes `deflateIfLong`. Text that cannot be inflated is returned as it is, and so fails to parse as JSON. */
export function inflateIfDeflated(text: string): string {
  if (!text.startsWith(MARK)) return text;
  const [size, base64 = ""] = text.slice(MARK.length).split(":");
  try {
    return Number(size) > 0 && Number(size) <= LONGEST ? inflate(base64, Number(size)) : text;
  } catch {
    return text;
  }
}
