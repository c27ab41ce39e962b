// Nothing is lost: to a reload, a crash, another tab, or storage that is cleared or refused.

import { cpSync, mkdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { PAGE_FILE } from "./support/browser";
import { inTerminal, newFolder, read, Tab, test } from "./support/tab";

const POLICY =
  "fn choose(p) { p.moves()[0] } fn game_over(won) { remember(0, (recall(0) ?? 0) + 1) }";

async function keepSomeOfEverything(tab: Tab): Promise<void> {
  await tab.page.getByText("Scripts", { exact: true }).click();
  await tab.page.getByLabel("Script name").fill("first");
  await tab.page.getByLabel("Script text").fill(POLICY);
  await tab.button("Play against it").click();
  await expect(tab.log).toContainText("script first");
  for (const line of [
    "set rate 30",
    "train first 3",
    "1.1",
    "resign",
    "new 4 5 6",
    "2.1",
    "save monday",
    "3.1",
  ]) {
    expect((await tab.send(line)).ok, line).toBe(true);
  }
}

async function whatIsKept(tab: Tab): Promise<string[]> {
  const texts = [];
  for (const line of ["history", "set rate", "score", "load", "opponent first", "eval recall(0)"])
    texts.push((await tab.send(line)).text);
  return texts;
}

test("everything outlasts a crashed tab", async ({ tab, context }) => {
  await keepSomeOfEverything(await tab.open(""));
  const kept = await whatIsKept(tab);
  const crashed = tab.page.waitForEvent("crash");
  void (await context.newCDPSession(tab.page)).send("Page.crash").catch(() => {});
  await crashed;
  expect(await whatIsKept(await new Tab(await context.newPage()).open(""))).toEqual(kept);
});

test("one download restores everything in another browser", async ({ tab, browser }) => {
  await keepSomeOfEverything(await tab.open(""));
  const kept = await whatIsKept(tab);
  await tab.page.getByText("Your files", { exact: true }).click();
  const zip = await tab.download(() => tab.button("Download everything").click());
  const other = await new Tab(await (await browser.newContext()).newPage()).open("");
  await other.send("set rate 5");
  await other.page.getByLabel(/^Restore/).setInputFiles(zip);
  await expect(other.log).toContainText(/resum/i);
  expect(await whatIsKept(other)).toEqual(kept);
  await other.page
    .getByLabel(/^Restore/)
    .setInputFiles({ name: "a.zip", mimeType: "", buffer: Buffer.from("no") });
  await other.reply("Nothing has changed");
});

test("two tabs keep their own games, and share the rest", async ({ tab, context }) => {
  await tab.open("");
  await tab.send("new 9 9");
  const other = await new Tab(await context.newPage()).open("");
  const play = async (each: Tab, name: string, start: string) => {
    for (const line of ["new 5 5", "1.1", "resign", `new ${start}`, "1.1", `save ${name}`])
      await each.send(line);
    return each.position();
  };
  const positions = await Promise.all([play(tab, "one", "20 21"), play(other, "two", "30 31")]);
  for (const [index, each] of [tab, other].entries()) {
    await each.open("");
    expect(await each.position()).toBe(positions[index]);
    expect((await each.send("load")).text).toMatch(/one.*two/s);
    expect((await each.send("score")).text).toContain("2 losses");
  }
});

test("a saved game goes to the terminal, and comes back", async ({ tab }) => {
  await tab.open();
  for (const line of ["new kayles 9", "1.1", "save Monday"]) await tab.send(line);
  await tab.page.getByText("Your files", { exact: true }).click();
  const saved = await tab.download(() => tab.button("Download monday").click());
  const home = newFolder();
  mkdirSync(join(home, "saves"));
  cpSync(saved, join(home, "saves/monday.jsonl"));
  const replies = inTerminal(["load monday", "play 1", "save tuesday"], "1", home).map((text) =>
    JSON.parse(text),
  );
  expect(replies[0].game.position).toBe(await tab.position());
  await tab.page.getByLabel(/^Restore/).setInputFiles(join(home, "saves/tuesday.jsonl"));
  await tab.reply("tuesday");
  expect(await tab.position()).toBe(replies[2].game.position);
  await tab.page
    .getByLabel(/^Restore/)
    .setInputFiles({ name: "monday.jsonl", mimeType: "", buffer: Buffer.alloc(0) });
  await tab.reply("not a saved game");
  expect((await tab.send("load monday")).ok).toBe(true);
});

for (const [name, spoil] of [
  ["refused", () => Object.defineProperty(window, "indexedDB", { get: () => void JSON.parse("") })],
  ["full", () => Object.assign(IDBObjectStore.prototype, { put: () => structuredClone(() => {}) })],
] as const) {
  test(`storage that is ${name} costs one notice`, async ({ tab }) => {
    await tab.page.addInitScript(spoil as () => void);
    await tab.open();
    for (const line of ["2.3", "save monday", "new", "load monday"])
      expect((await tab.send(line)).ok).toBe(true);
    await expect(tab.log.getByText("refusing to store")).toHaveCount(1);
  });
}

test("it works from a plain host, and resumes there", async ({ tab }) => {
  const server = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(read(PAGE_FILE)),
  );
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  try {
    const { game } = await (await tab.open("", address)).send("2.3");
    expect(await (await tab.open("", address)).position()).toBe(game.position);
  } finally {
    server.close();
  }
});

test("a script is written, used as a game, and opened from a file", async ({ tab }) => {
  await tab.open();
  await tab.page.getByText("Scripts", { exact: true }).click();
  await tab.button("Use as a game").click();
  await tab.reply("new my_game");
  await tab.button(/^Take 4/).click();
  await tab.reply("You took 4");
  await tab.page.getByLabel("Script text").fill("// not saved yet");
  const file = { name: "Six.rhai", mimeType: "", buffer: Buffer.from("\ufeffprint(6 * 7);\r\n") };
  await tab.page.getByLabel("Open a script").setInputFiles(file);
  await expect(tab.page.getByLabel("Script name")).toHaveValue("Six");
  await tab.button("Run").click();
  await tab.reply("42");
  await tab.page.getByLabel("Your scripts").selectOption("my_game.rhai");
  await tab.button("Edit").click();
  await expect(tab.page.getByLabel("Script text")).toHaveValue("// not saved yet");
});
