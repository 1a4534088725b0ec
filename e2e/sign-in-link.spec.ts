import { expect, test } from "./support/test.ts";

test("the link signs the browser in, leaves the address bar, and the page runs under its policy", async ({
  launch,
  page,
}) => {
  await page.addInitScript(() => {
    const blocked: string[] = [];
    Object.assign(window, { blocked });
    addEventListener("securitypolicyviolation", (event) => blocked.push(`${event.blockedURI} in ${event.sourceFile}`));
  });
  const streaming = page.waitForResponse((response) => response.url().includes("/api/stream"));
  const server = await launch();
  expect((await streaming).status()).toBe(200);
  await expect(page).toHaveURL(`${server.url}/`);
  expect(await page.evaluate("({ blocked, cookie: document.cookie })")).toEqual({ blocked: [], cookie: "" });

  await page.context().clearCookies();
  await page.goto(server.url);
  await expect(page).toHaveURL(`${server.url}/sign-in`);
});
