import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 4791;
// The built folder must work under any path.
const BASE = "/some/path/";
const address = `http://127.0.0.1:${PORT}${BASE}`;

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  outputDir: "../test-results",
  forbidOnly: true,
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { baseURL: address, actionTimeout: 30_000, reducedMotion: "reduce", launchOptions: { executablePath } },
  projects: [
    {
      name: "phone",
      use: { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
    },
    { name: "desktop", use: { viewport: { width: 1280, height: 800 }, colorScheme: "dark" } },
  ],
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${BASE}`,
    cwd: "..",
    url: address,
  },
});
