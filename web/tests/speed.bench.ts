// Prints the page's times beside the terminal's. NIMVOX_PROGRAM should name a release build.

import { inTerminal, Tab, test } from "./support/tab";

const SOLVED = [
  "nimber cram 5x8",
  "nimber misere cram 5x7",
  "nimber grid 5x6",
  "nimber octal 0.6 1000000",
  "quotient octal 0.644",
  "nimber wythoff 200 200",
];

async function median(count: number, measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < count) times.push(await measure());
  return Math.round(times.sort((a, b) => a - b)[count >> 1] ?? Number.NaN);
}

function timeOf(tab: Tab, line: string): Promise<number> {
  return tab.page.evaluate(async (line) => {
    const start = performance.now();
    await window.nimvox.send(line);
    return performance.now() - start;
  }, line);
}

test("times in milliseconds", async ({ browser }) => {
  const inNewTab = async (measure: (tab: Tab) => Promise<number>) => {
    const context = await browser.newContext();
    const time = await measure(new Tab(await context.newPage()));
    await context.close();
    return time;
  };
  const firstReply = async (tab: Tab) => {
    await tab.page.addInitScript(() => {
      new MutationObserver(() => {
        if (document.querySelector("[role=log] p"))
          document.body.dataset.first ??= String(performance.now());
      }).observe(document, { childList: true, subtree: true });
    });
    return Number(await (await tab.open()).page.locator("body").getAttribute("data-first"));
  };
  console.log("First reply", await median(5, () => inNewTab(firstReply)));
  const moves = async (tab: Tab) => {
    await (await tab.open()).send("opponent hard");
    return median(21, () => tab.send("new 3 5 7").then(() => timeOf(tab, "2.3")));
  };
  console.log("A move, stored and answered", await inNewTab(moves));
  for (const line of SOLVED) {
    const page = await median(3, () => inNewTab(async (tab) => timeOf(await tab.open(), line)));
    const native = await median(3, async () => {
      const start = performance.now();
      inTerminal(["set threads 1", line]);
      return performance.now() - start;
    });
    console.log(`${line}: page ${page}, terminal ${native}, ${(page / native).toFixed(1)} times`);
  }
});
