// Data that the build has put into the page, compressed and as base 64.

import { byId } from "./dom";

export async function unpack(id: string): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(byId(id, HTMLScriptElement).text);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
