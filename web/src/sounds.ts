// Cues and tones, from the core's own samples.

import type { Helper } from "core";

let context: AudioContext | undefined;
let playing: AudioBufferSourceNode | undefined;

export function silenceSounds(): void {
  playing?.stop();
  playing = undefined;
}

export function play(notes: unknown[], helper: () => Helper): void {
  if (notes.length === 0 || !("AudioContext" in window)) return;
  silenceSounds();
  context ??= new AudioContext();
  const samples = helper().samples(JSON.stringify(notes), context.sampleRate);
  const buffer = context.createBuffer(2, samples.length / 2, context.sampleRate);
  for (const side of [0, 1])
    buffer.getChannelData(side).set(samples.filter((_, at) => at % 2 === side));
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
  void context.resume();
}
