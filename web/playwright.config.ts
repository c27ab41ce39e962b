import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./tests/support/browser";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web/results",
  // Only a failing test waits this long.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  reporter: "list",
  use: { launchOptions: CHROMIUM },
});
