// Long work, and work that goes wrong.

import { expect } from "@playwright/test";
import { test } from "./support/tab";

const ENDLESS = "nimber cram 7x9";

test("status is answered during work, and Escape ends it with nothing lost", async ({ tab }) => {
  await tab.open();
  for (const line of ["eval let kept = 7", "2.3"]) await tab.send(line);
  await tab.type(ENDLESS, "Working. Escape stops it.");
  await tab.type("whose turn is it", "Pile 1 has 3");
  expect((await tab.send("status")).game.piles).toEqual([3, 2, 1]);
  await tab.type("hint", "That will run when");
  await expect(tab.log).toContainText("Still working after 5 seconds");
  await tab.box.press("Escape");
  await expect(tab.log).toContainText(/Stopped.*Dropped 1 waiting line/s);
  expect((await tab.send("eval kept")).text).toContain("7");
  expect((await tab.send("undo")).game.piles).toEqual([3, 5, 7]);
});

test("the opponent is stopped by the button, and by undo", async ({ tab }) => {
  await tab.open();
  for (const line of ["opponent hard", "new cram 7x9"]) await tab.send(line);
  await tab.type("0.0 0.1", "Computer is thinking");
  await tab.type("2.2 2.3", "not your turn");
  await tab.button("Stop").click();
  await tab.button("Retry").click();
  await expect(tab.button("Stop")).toBeVisible();
  await tab.type("undo", "Took back");
  await expect(tab.button("Stop")).toBeHidden();
});

test("a worker that cannot be stopped is replaced, and the game goes on", async ({ tab }) => {
  await tab.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    const postRequests = function (this: Worker, data: unknown) {
      if (typeof data !== "string") post.call(this, data);
    };
    Object.assign(Worker.prototype, { postMessage: postRequests });
  });
  await tab.open();
  for (const line of ["2.3", "explore grid 2x3", "toggle 0.0"]) await tab.send(line);
  const explored = await tab.position();
  await tab.type(ENDLESS, "Working");
  await tab.button("Stop").click();
  await expect(tab.log).toContainText("Stopped");
  expect(await tab.position()).toBe(explored);
  expect((await tab.send("resume")).game.piles).toEqual([3, 2, 1]);
});

test("unfinished code is told of, and so is dropping it", async ({ tab }) => {
  await tab.open();
  await tab.type("eval [1,", "not finished");
  await tab.type("2].len()", "2");
  await tab.type("eval [1,", "not finished");
  await tab.button("Stop").click();
  await tab.reply("dropped");
  await tab.type("2.3", "You took 3");
});

for (const [name, code, message] of [
  ["endless recursion", "fn f(n) { f(n + 1) } f(0)", /deep/],
  ["too much memory", "let a = [1]; loop { a += a; }", /memory|too large/],
  ["a trap", "let a = []; for i in 0..300000 { let b = []; b.push(a.take()); a = b; }", /deep/],
] as const) {
  test(`${name} costs one message`, async ({ tab }) => {
    await tab.open();
    await tab.send("2.3");
    const reply = await tab.send(`eval ${code}`);
    expect([reply.ok, reply.game.piles]).toEqual([false, [3, 2, 1]]);
    expect(reply.text).toMatch(message);
    await expect(tab.log.locator(".entry:has(.error)")).toHaveCount(1);
    expect((await tab.send("1.1")).ok).toBe(true);
  });
}
