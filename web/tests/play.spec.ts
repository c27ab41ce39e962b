// Whole games by keyboard, mouse and touch.

import { expect, type Locator } from "@playwright/test";
import { type Tab, test } from "./support/tab";

function usable(tab: Tab): Locator {
  return tab.page.getByRole("grid").locator("button:not([aria-disabled], [aria-pressed=true])");
}

async function playToTheEnd(tab: Tab, press: (button: Locator) => Promise<void>): Promise<void> {
  while (!(await tab.isOver())) {
    const partner = tab.page.locator("[data-partner]").first();
    await press((await partner.isVisible()) ? partner : usable(tab).first());
  }
  await expect(tab.page.getByText(/^Game over/).first()).toBeVisible();
}

test("a game is typed, with history and completion", async ({ tab }) => {
  await tab.open();
  await expect(tab.box).toBeFocused();
  await tab.type("2.3", "Piles: 3, 2, 1");
  await tab.type("Take three from pile one.", "You took 3 from pile 1");
  await tab.type("what’s the position?", /Pile 1|Game over/);
  await tab.box.press("ArrowUp");
  await tab.box.press("ArrowUp");
  await expect(tab.box).toHaveValue("Take three from pile one.");
  await tab.box.fill("");
  await tab.box.pressSequentially("new kay");
  await tab.box.press("Tab");
  await expect(tab.box).toHaveValue("new kayles ");
  await tab.box.press("Tab");
  await expect(tab.box).not.toBeFocused();
  await expect(tab.log.getByRole("heading")).toHaveCount(3);
});

test("a graph is played by its vertices, or by its edges", async ({ tab }) => {
  await tab.open();
  for (const game of ["node_kayles petersen 5,2", "hackenbush", "geography"]) {
    await tab.send(`new ${game}`);
    await expect(tab.page.locator("#board svg")).toBeVisible();
    await playToTheEnd(tab, (button) => button.click());
  }
});

test("a graph's file is opened, and played by its names", async ({ tab }) => {
  await tab.open();
  await tab.page.getByText("Your files", { exact: true }).click();
  const buffer = Buffer.from("\ufeffsource;target\r\nYork;Ely\r\nEly;Bath\r\n");
  await tab.page.getByLabel(/^Restore/).setInputFiles({ name: "My Map.csv", mimeType: "", buffer });
  await tab.reply("new geography file My Map.csv");
  await tab.type("new geography file My Map.csv", "The token is on York");
  await tab.button("Go to Ely").click();
  await tab.reply("You went to Ely");
});

test("the arrow keys walk the board, which is one Tab stop and keeps the focus", async ({
  tab,
}) => {
  const { keyboard } = tab.page;
  await tab.open();
  await tab.button("Sounds").focus();
  for (const key of ["Tab", "ArrowDown", "ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
  await expect(tab.button("Take 3 from pile 2")).toBeFocused();
  await expect(tab.page.locator("[data-going]")).toHaveCount(3);
  await keyboard.press("Enter");
  await tab.reply("Piles: 3, 2, 1");
  while (!(await tab.isOver())) {
    const focused = tab.page.getByRole("grid").locator(":focus");
    await keyboard.press("Control+Home");
    while (await focused.getAttribute("aria-disabled")) await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
  }
  await keyboard.press("Tab");
  await expect(tab.button("Hint")).toBeFocused();
});

test("every game on the menu is played to its end with a mouse", async ({ tab }) => {
  await tab.open();
  const games = tab.page.getByLabel("Game", { exact: true });
  await tab.page.getByLabel("Opponent level").selectOption("Easy");
  for (const label of await games.locator("option").allTextContents()) {
    await games.selectOption({ label });
    await tab.button("Start").click();
    await playToTheEnd(tab, async (button) => {
      const play = tab.page.locator("#play-selection");
      await ((await play.isVisible()) ? play : button).click();
    });
  }
});

test("pointing previews what would go", async ({ tab }) => {
  const going = tab.page.locator("[data-going]");
  await tab.open();
  await tab.send("new chomp 3x4");
  await tab.button(/row 1, column 2/).hover();
  await expect(going).toHaveCount(4);
  await tab.send("new kayles 9");
  await tab.page.getByLabel("Take 2", { exact: true }).check();
  await usable(tab).nth(3).hover();
  await expect(going).toHaveCount(2);
  await usable(tab).nth(3).click();
  await tab.reply("knocked down pins 4 and 5");
});

test("a large pile is a few sticks and a number", async ({ tab }) => {
  await tab.open();
  await tab.send("new 1000000 2");
  await expect(usable(tab)).toHaveCount(32);
  await tab.page.getByLabel("Sticks to take").fill("999998");
  await tab.button("Take").click();
  await tab.reply("You took 999998 from pile 1, leaving 2.");
});

test("the explorer toggles, values and loads positions", async ({ tab }) => {
  const explorer = tab.page.getByRole("region", { name: "Explorer" });
  await tab.open();
  await tab.send("explore grid 3x3");
  await tab.button("Empty row 0, column 0").click();
  const { text } = await tab.send("nimber");
  await expect(explorer).toContainText(text.split("\n")[0] ?? "");
  await expect(explorer.getByRole("table")).toHaveCount(2);
  await explorer.getByRole("button", { name: "Position 2", exact: true }).click();
  const { positions } = (await tab.send("maximal")) as unknown as { positions: string[] };
  expect(await tab.position()).toBe(positions[1]);
});

test("a tour can be chosen", async ({ tab }) => {
  await tab.open();
  await tab.page.getByLabel("What to learn").selectOption("Chomp");
  await tab.button("Tour").click();
  await tab.reply("A tour of Chomp");
  await tab.button("Simpler").click();
  await tab.reply("Pick a square");
});

for (const timezoneId of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
  test.describe(`in ${timezoneId}`, () => {
    test.use({ timezoneId });

    test("the daily puzzle is that of the player's own date", async ({ tab }) => {
      await tab.open();
      await tab.button("Daily").click();
      await tab.reply("Daily puzzle for");
      const date = new Date().toLocaleDateString("sv", { timeZone: timezoneId });
      expect(await tab.send("daily")).toMatchObject({ date });
    });
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });

  test("a newcomer needs no keyboard", async ({ tab }) => {
    await tab.open();
    await tab.button("Take 3 from pile 2").tap();
    for (const [name, reply] of [
      ["Hint", /take/i],
      ["Undo", "Took back"],
      ["Tour", /step 1/i],
      ["Return to my game", "Your turn"],
      ["Ladder", "Challenge 1"],
    ] as const) {
      await tab.button(name).tap();
      const shown = await tab.reply(reply);
      if (name === "Tour") await expect(shown).toBeInViewport();
    }
    await playToTheEnd(tab, (button) => button.tap());
    await tab.page.getByLabel("Game", { exact: true }).selectOption("Cram");
    await tab.button("Start").tap();
    await expect(tab.page.getByRole("grid")).toBeInViewport();
    await playToTheEnd(tab, (button) => button.tap());
  });
});
