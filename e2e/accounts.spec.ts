import { apiClient } from "../test/support/server/api.ts";
import { addMember, PASSWORD } from "../test/support/server/members.ts";
import { expectAccessible, smallTeam } from "./support/chat.ts";
import { expect, test } from "./support/test.ts";

test("an invited member forks a worker that the owner cannot see, and changes no file or setting", async ({
  page,
  browser,
  launch,
}) => {
  const { url } = await launch({ files: smallTeam() });
  await page.goto(`${url}/settings/people`);
  await expect(page.getByText("Only you so far.")).toBeVisible();
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByLabel("Invitation link").inputValue();

  const guest = await browser.newPage();
  await guest.goto(link);
  await expectAccessible(guest);
  await guest.getByLabel("Name").fill("Guest");
  await guest.getByLabel("Email").fill("guest@example.com");
  await guest.getByLabel("Password").fill(PASSWORD);
  await guest.getByRole("button", { name: "Join" }).click();
  await guest.waitForURL(`${url}/`);

  await guest.goto(`${url}/workforce/edit?worker=helper`);
  await expect(guest.getByRole("textbox", { name: "Description" })).toBeDisabled();
  await expect(guest.getByRole("button", { name: "Save" })).toHaveCount(0);
  await guest.getByRole("link", { name: "Fork" }).click();
  await guest.getByRole("textbox", { name: "Name" }).fill("secret-scout");
  await guest.getByRole("button", { name: "Hire" }).click();
  await guest.waitForURL(/private=secret-scout/);
  await guest.getByRole("button", { name: "Chat", exact: true }).click();
  await expect(guest.getByRole("combobox", { name: "Worker" })).toHaveText("secret-scout");
  await guest.goto(`${url}/settings/budget`);
  await expect(guest.getByText("There is no such page")).toBeVisible();

  await page.goto(`${url}/workforce/edit?private=secret-scout`);
  await expect(page.getByText("There is no secret-scout")).toBeVisible();
  await page.getByRole("link", { name: "Back to Workforce" }).click();
  await expect(page.getByRole("link", { name: "helper" })).toBeVisible();
  await expect(page.getByRole("link", { name: "secret-scout" })).toHaveCount(0);

  await guest.goto(link);
  await expect(guest.getByText("This invitation no longer works")).toBeVisible();
  await guest.close();
});

test("a member signs in and out, is given a cap, and is removed", async ({ page, browser, launch }) => {
  const server = await launch({ files: smallTeam() });
  const { url } = server;
  const member = await addMember(server, "guest");
  const guest = await browser.newPage();
  await guest.goto(`${url}/settings`);
  await guest.getByRole("radio", { name: "I was invited" }).click();
  await guest.getByLabel("Email").fill("guest@example.com");
  await guest.getByLabel("Password").fill("not the password");
  await guest.keyboard.press("Enter");
  await expect(guest.getByRole("main").getByRole("alert")).toContainText(/password/i);
  await guest.getByLabel("Password").fill(PASSWORD);
  await guest.keyboard.press("Enter");
  await guest.getByRole("link", { name: "Settings" }).click();
  await guest.getByRole("button", { name: "Sign out" }).click();
  await guest.waitForURL(/sign-in/);
  await guest.close();

  await page.goto(`${url}/settings/people`);
  await page.getByRole("button", { name: "Manage guest" }).click();
  await page.getByRole("menuitem", { name: "Set a monthly cap" }).click();
  await page.getByLabel("US dollars a month").fill("12.5");
  await page.keyboard.press("Enter");
  await expect(page.getByText("of $12.50")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Manage guest" }).click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByText("Only you so far.")).toBeVisible();
  expect((await member.api.fetch("/api/me")).status).toBe(401);
});

test("the owner signs in by pasting the link, and an API token works until it is revoked", async ({ page, launch }) => {
  const { url, link } = await launch({ files: smallTeam(), signIn: false });
  await page.goto(`${url}/?token=wrong`);
  await expect(page.getByText("That link is not valid for this server.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Or paste the link or its token").fill(link);
  await page.keyboard.press("Enter");
  await page.waitForURL(`${url}/`);

  await page.goto(`${url}/settings/account`);
  await expect(page.getByRole("radio", { name: "System" })).toBeChecked();
  await page.getByLabel("Token name").fill("nightly");
  await page.keyboard.press("Enter");
  const token = await page.getByLabel("Your new token").inputValue();
  const api = apiClient(url, { authorization: `Bearer ${token}` });
  expect(await api.json("GET", "/api/me")).toMatchObject({ role: "owner" });
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke nightly" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(page.getByLabel("Your new token")).toHaveCount(0);
  expect((await api.fetch("/api/me")).status).toBe(401);
});
