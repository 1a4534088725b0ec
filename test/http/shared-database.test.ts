import { expect, onTestFinished, test } from "vitest";
import { postgresOnly } from "../support/database.ts";
import { apiClient } from "../support/server/api.ts";
import { addMember, cookiesOf, post } from "../support/server/members.ts";
import { startServer } from "../support/server.ts";

test.for(postgresOnly)("nodes that share only $name and the token know the same people", async ({ create }) => {
  const env = { DATABASE_URL: (await create()).databaseUrl, MUSTER_TOKEN: "shared by both nodes" };
  const nodes = await Promise.all([startServer({ env }), startServer({ env })]);
  for (const node of nodes) onTestFinished(node.close);
  const [first, second] = nodes;

  const member = await addMember(first, "roaming");
  const { token } = await member.api.json("POST", "/api/tokens", { name: "script" });
  const ownerCookie = cookiesOf(await fetch(first.link, { redirect: "manual" }));
  const callers = [{ cookie: ownerCookie }, member.api.headers, { authorization: `Bearer ${token}` }];
  const idsOnSecond = () =>
    Promise.all(
      callers.map(async (headers) => (await (await apiClient(second.url, headers).fetch("/api/me")).json()).id),
    );
  expect(await idsOnSecond()).toEqual(["owner", member.id, member.id]);

  const guess = ({ url }) => post(apiClient(url), "/api/auth/sign-in", { email: member.email, password: "a guess" });
  const guesses = await Promise.all(nodes.flatMap((node) => Array.from({ length: 6 }, () => guess(node))));
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);

  await first.api.json("DELETE", `/api/members/${member.id}`);
  await expect.poll(idsOnSecond, { interval: 200 }).toEqual(["owner", undefined, undefined]);
});
