// What a screen reader is given, and WCAG in every view.

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { read, test } from "./support/tab";

test("each reply is announced once, even the same one, and the typed line is not", async ({
  tab,
}) => {
  await tab.open();
  const heard = await tab.listen();
  for (const line of ["pile 2", "pile 2", "pile 1"]) await tab.type(line, "sticks");
  const [first, second, third, ...others] = await heard();
  expect([first?.trim(), second?.trim(), third?.trim(), others]).toEqual([
    "Pile 2 has 5 sticks.",
    "Pile 2 has 5 sticks.",
    "Pile 1 has 3 sticks.",
    [],
  ]);
  expect(first).not.toBe(second);
  await expect(tab.box).toBeFocused();
});

test("it is silent until it is asked, and listen tells of dictation", async ({ tab }) => {
  await tab.page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      const loudest = Math.max(...(this.buffer?.getChannelData(0).slice(0, 9000) ?? []));
      document.body.dataset.sounds = `${document.body.dataset.sounds ?? ""}${loudest > 0.05 ? "note " : "silence "}`;
      start.call(this);
    };
  });
  const sounds = () => tab.page.locator("body").getAttribute("data-sounds");
  await tab.open();
  await tab.type("2.3", "Your turn");
  expect(await sounds()).toBeNull();
  await tab.type("tones", "3, 2, 1");
  await tab.button("Sounds").click();
  await tab.type("9.9", "no pile 9");
  expect(await sounds()).toBe("note note ");
  await tab.type("listen", "Dictate");
});

test("tables are tables, and an export is shown and downloaded", async ({ tab }) => {
  await tab.open();
  await tab.type("table wythoff 3 3", "Wythoff");
  await expect(tab.replies.getByRole("row").nth(2).getByRole("cell")).toHaveText([
    "1",
    "2",
    "0",
    "4",
  ]);
  const table = await tab.download(() => tab.send("sequence kayles 3 to k.csv"));
  expect(read(table).trim().split(/\r?\n/).slice(1)).toEqual(["0,0", "1,1", "2,2", "3,3"]);
  await tab.download(() => tab.send("sequence kayles 90 to k.svg"));
  await expect(tab.replies.getByRole("img", { name: /Kayles/ })).toHaveJSProperty("complete", true);
  await expect(tab.replies.getByRole("figure")).toContainText("A dot plot");
});

test("a user's text stays text", async ({ tab }) => {
  await tab.open();
  await tab.type('eval "<img src=x onerror=alert(1)>"', "<img src=x");
  await expect(tab.log.locator("img")).toHaveCount(0);
});

const VIEWS = [
  ["2.3"],
  ["new kayles 12"],
  ["new cram 3x20"],
  ["new chomp"],
  ["new hackenbush wheel 4 + node_kayles petersen 5,2"],
  ["new token cycle 3 + {*2, *3}"],
  ["new 1000 0 3 + wythoff 2 3 + grid 2x2"],
  ["explore grid 3x3"],
  ["tour"],
  ["drill", "moves", "show"],
  [
    "resume",
    "save monday",
    "table wythoff 9 30",
    "sequence kayles 50 to k.svg",
    "resign",
    "nonsense",
  ],
];

for (const [name, width, media] of [
  ["light, on a laptop", 1280, { colorScheme: "light" }],
  // That is also 1280 pixels at 400% zoom.
  ["dark, at 320 pixels", 320, { colorScheme: "dark", reducedMotion: "reduce" }],
  ["forced colours", 640, { forcedColors: "active" }],
] as const) {
  test(`axe finds nothing in any view: ${name}`, async ({ tab, page }) => {
    await page.setViewportSize({ width, height: 700 });
    await page.emulateMedia(media);
    await tab.open();
    for (const summary of await page.locator("summary").all()) await summary.click();
    for (const lines of VIEWS) {
      for (const line of lines) await tab.send(line);
      if (lines[0]?.startsWith("explore"))
        await expect(page.locator("#lists table")).toHaveCount(2);
      const { violations } = await new AxeBuilder({ page })
        .options({ rules: { "target-size": { enabled: true } } })
        .analyze();
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`),
        lines.join(),
      ).toEqual([]);
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth),
        lines.join(),
      ).toBeLessThanOrEqual(width);
    }
  });
}
