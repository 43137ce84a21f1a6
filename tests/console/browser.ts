// Chromium for tests. IEUM_TEST_CHROMIUM names its executable; IEUM_SCREENSHOTS a folder to fill.
import assert from "node:assert/strict";

const executablePath = Deno.env.get("IEUM_TEST_CHROMIUM");
const screenshots = Deno.env.get("IEUM_SCREENSHOTS");

export const WIDTHS = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 740 } };

export const hasChromium = !!executablePath;

export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return await chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

export function testInChromium(name, fn) {
  Deno.test({
    name: `${name} (${executablePath ? "Chromium" : "skipped: needs IEUM_TEST_CHROMIUM"})`,
    ignore: !executablePath,
    async fn(t) {
      await using browser = await launchChromium();
      await fn(t, browser);
    },
  });
}

/** `faults` gathers uncaught errors, policy violations and requests to anywhere but `origins`. */
export async function openPage(browser, origins, options = {}) {
  const page = await browser.newPage({ viewport: WIDTHS.desktop, locale: "en-US", ...options });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on(
    "dialog",
    (dialog) => dialog.type() === "confirm" ? dialog.accept() : faults.push("alert"),
  );
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    const isRefusal = message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isRefusal) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!origins.includes(new URL(request.url()).origin)) faults.push(request.url());
  });
  return { page, faults };
}

/**
 * The page passes axe's accessibility rules, and in both languages fits both widths with no sideways
 * scrolling.
 */
export async function inspect(page, name) {
  const size = page.viewportSize();
  for (const [device, { width, height }] of Object.entries(WIDTHS)) {
    await page.setViewportSize({ width, height });
    for (const _ of ["the other language", "and back"]) {
      const [language, taken] = await page.evaluate(async () => {
        document.querySelector(".account [lang]").click();
        for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
        return [document.documentElement.lang, document.documentElement.scrollWidth];
      });
      const path = `${screenshots}/${name}-${device}-${language}.png`;
      if (screenshots) await page.screenshot({ path, fullPage: true });
      assert.equal(taken, width, `${name} on a ${device} in ${language}`);
    }
  }
  await page.setViewportSize(size);
  if (!await page.evaluate("'axe' in globalThis")) {
    await page.evaluate((await import("axe-core")).default.source);
  }
  const { violations } = await page.evaluate(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  assert.deepEqual(violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`), []);
}
