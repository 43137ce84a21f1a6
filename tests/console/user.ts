// Someone at the console, signed in to a server of their own.
import assert from "node:assert/strict";
import { eventually, KEY, testServer, tickUntilIdle } from "../support/server.ts";
import { inspect, openPage, testInChromium, WIDTHS } from "./browser.ts";

export const MARKUP = '<img src=x onerror="alert(1)">';

function userAt(page, { url, client }) {
  const press = (name, within = page) =>
    within.getByRole("button", { name, exact: true }).first().click();
  const field = (name, within = page) => within.getByLabel(name, { exact: true }).first();
  const see = (text, within = page) =>
    within.getByText(text).filter({ visible: true }).first().waitFor();
  const visit = (address) => page.goto(`${url}/#/${address}`);
  const inSight = (locator) =>
    eventually(async () => {
      const { y } = await locator.boundingBox();
      return y >= 0 && y < page.viewportSize().height;
    }, 10_000);
  return {
    ...{ press, field, see, visit, inSight },
    inspect: (name) => inspect(page, name),
    card: (name) => page.locator(".card", { has: page.getByRole("heading", { name }) }),
    row: (text) => page.getByRole("row").filter({ hasText: text }),
    onPhone: () => page.setViewportSize(WIDTHS.phone),
    async texts(selector) {
      await page.locator(selector).first().waitFor({ state: "attached" });
      return await page.locator(selector).allTextContents();
    },
    /** The message is in sight, and belongs to the field at `pointer`. */
    async seeFault(pointer, message) {
      const fault = page.locator(`[data-pointer="${pointer}"] > .fault`);
      await see(message, fault);
      await inSight(fault);
    },
    async signIn(key) {
      await visit("");
      await page.evaluate("sessionStorage.clear()");
      await page.reload();
      await field("Key").fill(key);
      await page.keyboard.press("Enter");
      await page.locator("header nav a").first().waitFor();
    },
    /** Clicks, and works off the jobs that the click starts. */
    async startJobs(name, count = 1) {
      const before = (await client.jobs()).data.length;
      await press(name);
      await eventually(async () => (await client.jobs()).data.length === before + count);
      await tickUntilIdle(client);
    },
  };
}

/** Each step must raise no error in the page, and the next starts on a desktop in English. */
export function testConsole(name, fn, serverOptions = {}) {
  testInChromium(name, async (t, browser) => {
    await using server = await testServer({ IEUM_WORKER: "off" }, serverOptions);
    const permissions = ["clipboard-read"];
    const { page, faults } = await openPage(browser, [server.url], { permissions });
    const user = userAt(page, server);
    const step = (name, fn) =>
      t.step(name, async () => {
        await page.setViewportSize(WIDTHS.desktop);
        await page.evaluate("document.querySelector('.account [lang=en]')?.click()");
        await fn();
        assert.deepEqual(faults.splice(0), []);
      });
    await user.signIn(KEY);
    await fn({ ...user, page, server, client: server.client, step });
  });
}
