import { expect, test } from "vitest";
import { checkSite } from "./site.ts";

const local = { url: new URL("http://127.0.0.1:3000"), isPublic: false };
const team = { url: new URL("https://muster.example"), isPublic: true };

test.for([
  [local, "127.0.0.1:3000", undefined],
  [local, "LOCALHOST:3000", "http://localhost:3000"],
  [local, "[::1]:3000", "http://[::1]:3000"],
  [local, "localhost:8080", "http://localhost:8080"],
  [team, "muster.example:443", "https://muster.example"],
  [team, "127.0.0.1:3000", "https://muster.example"],
  [team, "192.0.2.1:3000", undefined],
])("admits case %#: Host $1 with Origin $2", ([site, host, origin]) => {
  expect(() => checkSite(site, { host, origin })).not.toThrow();
});

test.for([
  [local, undefined, undefined],
  [local, "192.0.2.1:3000", undefined],
  [local, "localhost.other.example", undefined],
  [local, "127.0.0.1.other.example", undefined],
  [local, "other.example@localhost", undefined],
  [local, "localhost:3000", "http://localhost:3001"],
  [local, "localhost:3000", "null"],
  [local, "localhost:3000", ""],
  [team, "other.example", undefined],
  [team, "muster.example", "https://muster.example:8443"],
  [team, "muster.example", "https://sub.muster.example"],
  [team, "192.0.2.1", "http://192.0.2.1"],
])("refuses case %#: Host $1 with Origin $2", ([site, host, origin]) => {
  expect(() => checkSite(site, { host, origin })).toThrow(expect.objectContaining({ code: "forbidden" }));
});
