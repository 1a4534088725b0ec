import { expect, test } from "vitest";
import { toolContext } from "../../../test/support/tool-context.ts";
import { webApproval } from "./web-url.ts";

const settings = { privateHosts: [], folders: [] };
const said = "See a.example, https://b.example/Zürich?x=1 and https://c.example/docs.";
const withFiles = toolContext({ "payroll.csv": "secret" }, said);

test("no approval is needed while there are no files to leak", () => {
  expect(webApproval("https://d.example/", toolContext(), settings)).toBeUndefined();
});

test.each([
  "https://a.example/",
  "HTTPS://A.example:443",
  "https://b.example/Z%C3%BCrich?x=1",
  "c.example/docs/#intro",
])("%s is only another spelling of a supplied URL", (url) =>
  expect(webApproval(url, withFiles, settings)).toBeUndefined(),
);

test.each([
  "https://a.example/secret",
  "https://a.example/?secret",
  "https://secret.a.example",
  "https://c.example/DOCS",
  "https://a.example:8443",
])("%s could carry data, and needs approval", (url) =>
  expect(webApproval(url, withFiles, settings)).toMatch(/your files/),
);

test("a granted folder counts as files", () => {
  const folders = [{ name: "repo", path: "repo" }];
  expect(webApproval("https://d.example/", toolContext(), { ...settings, folders })).toMatch(/granted folders/);
});
