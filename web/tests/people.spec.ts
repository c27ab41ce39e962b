// Players, and games that are sent as links.

import { expect } from "@playwright/test";
import { test } from "./support/tab";

test("a link opens its game once", async ({ tab }) => {
  await tab.open("");
  await tab.send("new 9 8 7");
  await tab.button("Share").click();
  const link = await tab.page.getByRole("link", { name: /^Link to game/ }).getAttribute("href");
  await tab.send("new kayles");
  await tab.page.goto("about:blank");
  await tab.open(new URL(link ?? "").hash);
  expect(await tab.position()).toBe("misere nim 9 8 7");
  expect(tab.page.url()).not.toContain("#");
});

test("a second player's game outlasts a reload", async ({ tab }) => {
  await tab.open("");
  for (const line of ["player Ann", "player Bob", "new 9 8 7"]) await tab.send(line);
  await tab.open("");
  await expect(tab.log).toContainText("Bob is playing.");
  expect(await tab.position()).toBe("misere nim 9 8 7");
});
