import { test as base } from "@playwright/test";
import { type ModelScript, type ModelServer, startModelServer } from "../../test/support/model-server.ts";
import { type ServerOptions, startServer, type TestServer } from "../../test/support/server.ts";

type LaunchOptions = ServerOptions & {
  /** Answers every model call. Without it, the demo model does. */
  script?: ModelScript;
  /** `false` leaves the page blank and signed out. */
  signIn?: boolean;
};
type Launched = TestServer & { model?: ModelServer };

/** `launch` starts a server of the test's own on the production build, and opens its sign-in link in `page`. */
export const test = base.extend<{ launch: (options?: LaunchOptions) => Promise<Launched> }>({
  launch: async ({ page }, use, testInfo) => {
    const servers: TestServer[] = [];
    const models: ModelServer[] = [];
    await use(async ({ script, signIn = true, ...options } = {}) => {
      const model = script && (await startModelServer(script));
      if (model) models.push(model);
      const modelEnv = model && { OPENAI_BASE_URL: model.url, MUSTER_MODEL: "openai/scripted" };
      const server = await startServer({ ...options, env: { ...modelEnv, ...options.env } });
      servers.push(server);
      if (signIn) await page.goto(server.link);
      return Object.assign(server, { model });
    });
    if (testInfo.status !== testInfo.expectedStatus) {
      for (const server of servers) await testInfo.attach("server output", { body: server.output() });
    }
    await Promise.all([...servers, ...models].map((server) => server.close()));
  },
});

export { expect } from "@playwright/test";
