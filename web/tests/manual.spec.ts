// The manual's transcripts give the terminal's replies.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT } from "./support/browser";
import { inTerminal, read, Tab, test } from "./support/tab";

const inFolder = (folder: string) =>
  readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

/** These name a device, a folder, or whether a setting was stored, which differ from a pipe's. */
const OF_THE_MACHINE = /^(set|speech|sounds|listen|tones|scripts copy)\b/;

for (const path of ["README.md", ...inFolder("docs"), ...inFolder("tests/transcripts")]) {
  const blocks = [...read(join(ROOT, path)).matchAll(/```console\n(.*?)```/gs)].map(
    ([, block = ""]) => block,
  );
  if (blocks.length === 0) continue;
  test(`the transcripts of ${path}`, async ({ browser }) => {
    for (const block of blocks) {
      const context = await browser.newContext();
      const tab = new Tab(await context.newPage());
      const seed = /--seed (\d+)/.exec(block)?.[1] ?? "1";
      const lines = [...block.matchAll(/^(?:nim: |\$ nimvox (?!--))(.*)/gm)].map(
        ([, line = ""]) => line,
      );
      const expected = lines.length > 0 ? inTerminal(lines, seed) : [];
      await tab.open(`?seed=${seed}`);
      for (const [index, line] of lines.entries()) {
        const [found, wanted] = [await tab.send(line), JSON.parse(expected[index] ?? "")];
        if (OF_THE_MACHINE.test(line) || / to \S+\.\w+$/.test(line))
          expect([found.ok, found.game], line).toEqual([wanted.ok, wanted.game]);
        else expect(found, line).toEqual(wanted);
      }
      await context.close();
    }
  });
}
