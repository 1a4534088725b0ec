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

test.each([
  "https://example.co",
  "https://ample.com/report?id=123",
  "https://example.com/rep",
  "https://example.com/report",
  "https://example.com/report?id=12",
  "https://example.com/%72eport?id=123",
  "https://b.example/Z%c3%BCrich",
])("%s is a cut-off or re-escaped form of a supplied URL, and needs approval", (url) => {
  const context = toolContext({ "a.csv": "secret" }, "https://example.com/report?id=123 https://b.example/Zürich");
  expect(webApproval(url, context, settings)).toMatch(/your files/);
});

test.each([
  "[a](https://a.example/x), then",
  "**https://a.example/x**.",
  '<a href="https://a.example/x">',
  "1,https://a.example/x,Alpha",
  "https://a.example/xy or https://a.example/x#top",
  JSON.stringify({ text: "Links\nhttps://a.example/x\nEnd" }),
])("a whole URL counts as supplied in %s", (text) => {
  expect(webApproval("https://a.example/x", toolContext({ "a.csv": "secret" }, text), settings)).toBeUndefined();
});
