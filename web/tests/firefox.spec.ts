// The page in the stock Firefox. Playwright can drive only its own build, so Puppeteer does it.

import { expect, test } from "@playwright/test";
import { type Browser, launch, type Page } from "puppeteer-core";
import { onPath, PAGE } from "./support/browser";

let browser: Browser;
let page: Page;

test.beforeEach(async () => {
  browser = await launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    // With no proxy and no names looked up, Firefox's own services reach nothing.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
    // The test's own limit is enough.
    timeout: 0,
  });
  page = await browser.newPage();
  page.setDefaultTimeout(0);
});

test.afterEach(() => browser?.close());

function entries(): Promise<string[]> {
  return page.$$eval("#log > *", (all) => all.map((entry) => entry.textContent));
}

/** Waits for the action to bring a reply that holds this. */
async function expectReply(action: () => Promise<unknown>, expected: string): Promise<void> {
  const before = (await entries()).length;
  await action();
  await expect.poll(async () => (await entries()).slice(before).join("\n")).toContain(expected);
}

function type(line: string, expected: string): Promise<void> {
  return expectReply(() => page.type("#command", `${line}\n`), expected);
}

function click(stick: string, expected: string): Promise<void> {
  return expectReply(() => page.click(`#board button[aria-label="${stick}"]`), expected);
}

function sticks(): Promise<(string | null)[]> {
  return page.$$eval("#board button", (all) => all.map((button) => button.ariaLabel));
}

test("Firefox plays a whole game, resumes another, and stops long work", async () => {
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  await expectReply(() => page.goto(`${PAGE}?seed=1`), "Your turn");

  await test.step("a game is typed and clicked to its end", async () => {
    await type("2.3", "Piles: 3, 2, 1");
    await click("Take 3 from pile 1", "Computer took 2 from pile 2");
    await click("Take 1 from pile 3", "Computer wins");
  });

  await test.step("a reload resumes a game", async () => {
    // A page with a seed always starts afresh.
    await page.goto(PAGE);
    await type("new 4 6 9", "Piles: 4, 6, 9");
    await type("3.1", "Computer took");
    const before = await sticks();
    await page.reload();
    await expect.poll(sticks).toEqual(before);
    await type("undo", "Took back");
  });

  await test.step("Escape stops work, and a variable outlasts it", async () => {
    await type("eval let kept = 41; kept", "Result: 41");
    await type("nimber cram 7x9", "Working. Escape stops it.");
    await expectReply(() => page.keyboard.press("Escape"), "Stopped");
    await type("eval kept + 1", "Result: 42");
  });
  expect(faults).toEqual([]);
});
