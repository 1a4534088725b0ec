import { pino } from "pino";
import { expect, test } from "vitest";
import { startEngine } from "../../test/support/engine.ts";
import { openAccess } from "./open-access.ts";

test("a password reset ends the member's API tokens at once", async () => {
  const { store } = (await startEngine({})).node;
  const site = { url: new URL("http://localhost:3000"), isPublic: false };
  const access = openAccess({ store, ownerToken: "a-token-of-the-owner", site, log: pino({ level: "silent" }) });
  const email = "ann@example.com";
  async function accept(password: string) {
    const token = (await access.invite({ email })).link.split("/").at(-1);
    await access.acceptInvitation({ token, name: "Ann", email, password });
  }
  await accept("the first password");
  const [member] = await access.listMembers();
  const { token } = await access.createToken(member.id, "script");
  const headers = new Headers({ authorization: `Bearer ${token}` });
  expect(await access.identify(headers)).toMatchObject({ email });
  await accept("another password");
  expect(await access.identify(headers)).toBeUndefined();
});
