// Replies by ear: to a screen reader through a live region, or in the page's own voice, never both.

import { byId, make } from "./dom";
import type { ListedVoice, Sound } from "./protocol";

/** A browser's list can hold thousands, most of them variants. */
const MOST_VOICES = 200;
/**
 * In milliseconds. A busy reader needs time to fetch an announcement. It is then removed, or it
 * would be met again while browsing.
 */
const ANNOUNCEMENT_LIFE = 10_000;
/** How long a browser may take to list its voices. */
const VOICES_WAIT = 2000;

const synthesis = "speechSynthesis" in window ? speechSynthesis : undefined;

/** The others send the text to a server. */
function localEnglishVoices(): SpeechSynthesisVoice[] {
  const all = synthesis?.getVoices() ?? [];
  const usable = all.filter((voice) => voice.localService && /^en([-_]|$)/i.test(voice.lang));
  const rank = (voice: SpeechSynthesisVoice) =>
    (voice.name.includes("+") ? 8 : 0) +
    (voice.default ? 0 : 4) +
    (voice.lang.replace("_", "-").toLowerCase() === navigator.language.toLowerCase() ? 0 : 2) +
    (/^en[-_](us|gb)$/i.test(voice.lang) ? 0 : 1);
  return usable.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_VOICES);
}

export class Voice {
  /** Called when voices turn up after the core has said that there are none. */
  onLateVoices = () => {};
  private current: Sound | undefined;
  private readonly region = byId("announcements", HTMLElement);
  private voices: SpeechSynthesisVoice[] = [];
  private loading: Promise<void> | undefined;
  /** Were there any when the core was last given the list? */
  private hadVoices = false;
  /** Was speech turned on without a voice, and is there still none? */
  private isWanting = false;
  /** Is the next reply the one that says so? */
  private isFaultNext = false;
  private announced = 0;

  get sound(): Sound | undefined {
    return this.current;
  }

  /** Any words may turn speech on, so the core can do it before the voices have been loaded. */
  set sound(sound: Sound) {
    this.isFaultNext = this.current?.speaks === false && sound.speaks && !this.hadVoices;
    this.isWanting = this.isFaultNext || (this.isWanting && sound.speaks);
    this.current = sound;
    if (this.isFaultNext) void this.load().then(() => this.tellOfLateVoices());
  }

  private tellOfLateVoices(): void {
    if (!this.isWanting || !this.isOn) return;
    this.isWanting = false;
    this.onLateVoices();
  }

  /** Asks the browser for its voices, which starts its speech engine. So it waits until they are wanted. */
  load(): Promise<void> {
    this.loading ??= new Promise((resolve) => {
      const read = () => {
        this.voices = localEnglishVoices();
        if (this.voices.length > 0 || !synthesis) resolve();
      };
      synthesis?.addEventListener("voiceschanged", () => {
        read();
        this.tellOfLateVoices();
      });
      setTimeout(resolve, VOICES_WAIT);
      read();
    });
    return this.loading;
  }

  async listed(): Promise<ListedVoice[]> {
    await this.loading;
    this.hadVoices = this.voices.length > 0;
    return this.voices.map(({ name, lang }) => ({ name, language: lang }));
  }

  get isOn(): boolean {
    return this.sound?.speaks === true && this.voices.length > 0;
  }

  tell(text: string, speech = text): void {
    if (text === "") return;
    if (this.isFaultNext) void this.announceUnlessVoicesCome(text);
    else if (this.isOn) this.speak(speech, () => this.announce(text));
    else this.announce(text);
  }

  private async announceUnlessVoicesCome(fault: string): Promise<void> {
    this.isFaultNext = false;
    await this.load();
    if (!this.isOn) this.announce(fault);
  }

  private announce(text: string): void {
    // Some readers skip text that is the same as the last. For Orca, the transcript's copy counts.
    const entry = make("p", {}, text + "\u00a0".repeat(1 + (this.announced++ % 2)));
    this.region.append(entry);
    setTimeout(() => entry.remove(), ANNOUNCEMENT_LIFE);
  }

  /** `otherwise` is called if the browser will not speak, as before the first key or click. */
  private speak(text: string, otherwise = () => {}): void {
    const { rate = 0, volume = null, voice: name } = this.sound ?? {};
    const voice = this.voices.find((each) => each.name === name) ?? this.voices[0];
    if (!voice) return;
    // Some browsers cut off an utterance after 14 seconds.
    for (const [index, sentence] of text.split(/(?<=[.?!]) /).entries()) {
      const utterance = new SpeechSynthesisUtterance(sentence);
      Object.assign(utterance, {
        voice,
        lang: voice.lang,
        rate: 3 ** (rate / 100),
        volume: (volume ?? 100) / 100,
      });
      utterance.onerror = ({ error }) =>
        index === 0 && !["interrupted", "canceled"].includes(error) && otherwise();
      synthesis?.speak(utterance);
    }
  }

  /** For what a screen reader says by itself, such as a key or a button's name. */
  echo(text: string): void {
    if (!this.isOn) return;
    this.silence();
    this.speak(text);
  }

  silence(): void {
    if (this.loading) synthesis?.cancel();
  }
}
