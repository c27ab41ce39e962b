// One tab of the page, as a player uses it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { PAGE, PROGRAM } from "./browser";

export interface JsonReply {
  ok: boolean;
  text: string;
  game: { position: string; piles?: number[]; winner: number | null; drawn?: true };
}

export class Tab {
  readonly box: Locator;
  readonly log: Locator;
  /** The replies to the newest line. It may have several, which come one after another. */
  readonly replies: Locator;

  constructor(readonly page: Page) {
    this.box = page.getByRole("textbox", { name: /^Command/ });
    this.log = page.getByRole("log");
    this.replies = this.log.locator("xpath=*[not(following-sibling::*[h3])]");
  }

  async open(query = "?seed=1", address = PAGE): Promise<this> {
    await this.page.goto(address + query);
    await expect(this.log).toContainText(/turn|over/);
    return this;
  }

  async send(line: string): Promise<JsonReply> {
    return JSON.parse(
      (await this.page.evaluate((line) => window.nimvox.send(line), line)) ?? "null",
    );
  }

  /** Waits until a reply to the newest line holds this, and gives that reply. */
  async reply(expected: string | RegExp): Promise<Locator> {
    const reply = this.replies.filter({ hasText: expected }).last();
    await expect(reply).toBeAttached();
    return reply;
  }

  async position(): Promise<string> {
    return (await this.send("status")).game.position;
  }

  async isOver(): Promise<boolean> {
    const { winner, drawn = false } = (await this.send("status")).game;
    return winner !== null || drawn;
  }

  /** Types a line, and waits for a reply that holds this. */
  async type(line: string, expected: string | RegExp): Promise<void> {
    const before = await this.log.locator("> *").count();
    await this.box.fill(line);
    await this.box.press("Enter");
    await expect(
      this.log.locator(`> :nth-child(n+${before + 1})`).filter({ hasText: expected }),
    ).not.toHaveCount(0);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Gives the path of what the action downloads. */
  async download(action: () => Promise<unknown>): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = join(newFolder(), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** From now on, notes each text that is added to a live region. */
  async listen(): Promise<() => Promise<string[]>> {
    const heard = await this.page.evaluateHandle(() => {
      const texts: string[] = [];
      for (const region of document.querySelectorAll("[aria-live]:not([aria-live=off])")) {
        new MutationObserver((changes) => {
          for (const change of changes)
            texts.push(...[...change.addedNodes].map((node) => node.textContent ?? ""));
        }).observe(region, { childList: true, subtree: true });
      }
      return texts;
    });
    return () => heard.jsonValue();
  }
}

export function newFolder(): string {
  return mkdtempSync(join(base.info().outputPath(), "folder-"));
}

export function read(path: string): string {
  return readFileSync(path, "utf8");
}

/** The terminal's replies to these lines, as JSON texts. */
export function inTerminal(lines: string[], seed = "1", home = newFolder()): string[] {
  const options = {
    input: lines.join("\n"),
    cwd: home,
    env: { NIMVOX_HOME: home },
    encoding: "utf8" as const,
  };
  try {
    return execFileSync(PROGRAM, ["--json", "--seed", seed], options).trimEnd().split("\n");
  } catch (failure) {
    // A refused line makes the exit code 1.
    return String((failure as { stdout: string }).stdout)
      .trimEnd()
      .split("\n");
  }
}

/** Any test fails if the page throws, breaks its own policy, or asks for anything outside itself. */
export const test = base.extend<{ tab: Tab }>({
  tab: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on(
      "console",
      (message) => /Content Security/.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    await use(new Tab(page));
    expect(faults).toEqual([]);
  },
});
