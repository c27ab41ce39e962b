// Data that the build has put into the page, compressed with Brotli and as base 64.

import init, { decompress } from "brotli-dec-wasm/web";
import { byId } from "./dom";

function bytesOf(id: string): Uint8Array<ArrayBuffer> {
  const text = atob(byId(id, HTMLScriptElement).text);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export async function unpack(id: string): Promise<Uint8Array<ArrayBuffer>> {
  await init({ module_or_path: bytesOf("decompressor") });
  return new Uint8Array(decompress(bytesOf(id)));
}
