import type { TestServer } from "../server.ts";
import { type Api, apiClient } from "./api.ts";

export const PASSWORD = "a long enough password";

/** The Cookie header that a browser would send after this response. */
export function cookiesOf(response: Response): string {
  const pairs = response.headers.getSetCookie().map((cookie) => `${cookie.split(";", 1)[0]}`);
  return pairs.filter((pair) => !pair.endsWith("=")).join("; ");
}

export function post(api: Api, path: string, body?: unknown, headers?: Record<string, string>): Promise<Response> {
  return api.fetch(path, { method: "POST", body: JSON.stringify(body), headers });
}

export async function invitationToken(server: TestServer, email?: string): Promise<string> {
  const { link } = await server.api.json<{ link: string }>("POST", "/api/invitations", { email });
  return link.slice(link.lastIndexOf("/") + 1);
}

/** Invites someone and accepts for them. `api` calls with their cookie. */
export async function addMember(server: TestServer, name: string): Promise<{ id: string; email: string; api: Api }> {
  const account = { name, email: `${name}@example.com`, password: PASSWORD, token: await invitationToken(server) };
  const response = await post(apiClient(server.url), "/api/auth/accept-invitation", account);
  if (!response.ok) throw new Error(`The invitation was refused: ${await response.text()}`);
  const api = apiClient(server.url, { cookie: cookiesOf(response) });
  return { ...(await api.json<{ id: string; email: string }>("GET", "/api/me")), api };
}
