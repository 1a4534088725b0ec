import type { Log } from "../runtime/environment.ts";
import type { LocalNode, Placement } from "../runtime/placement.ts";
import { Bus } from "./bus.ts";
import { Forwarding } from "./forwarding.ts";
import { Leases } from "./leases.ts";
import { type Message, messageSchema } from "./messages.ts";

/** How long news gathers, so that a busy conversation costs a few notifications and not one for each commit. */
const NEWS_MS = 10;

/** Joins the nodes that share this PostgreSQL database. Gives the runtime's `place` option. */
export async function joinCluster(databaseUrl: string, log: Log): Promise<(node: LocalNode) => Placement> {
  let local: { node: LocalNode; forwarding: Forwarding } | undefined;
  const send = (message: Message): void => bus.send(message);

  const leases = new Leases(databaseUrl, log, {
    gained(conversationId) {
      local?.node.feed.clearProgress(conversationId);
      void local?.node.writers.revive(conversationId);
      local?.forwarding.stir(conversationId);
      send({ type: "claimed", conversationId });
    },
    lost: (conversationId) => local?.node.writers.release(conversationId),
  });

  const bus = new Bus(databaseUrl, log, {
    hear: (given) => local && hear(messageSchema.parse(given), local.node, local.forwarding, leases),
    reconnected() {
      local?.node.feed.catchUp();
      send({ type: "back" });
    },
  });
  await Promise.all([leases.start(), bus.connect()]);

  return (node) => {
    const forwarding = new Forwarding({ leases, send, perform: node.perform });
    local = { node, forwarding };
    node.feed.relay = (news) => {
      const key = news.news === "progress" ? undefined : JSON.stringify(news);
      bus.send({ type: "news", news } satisfies Message, { wait: NEWS_MS, key });
    };
    leases.watch();
    return {
      shared: true,
      holds: (id) => leases.holds(id),
      vacate: (id) => leases.vacate(id),
      write: (write) => forwarding.write(write),
      recover(ids) {
        leases.serveAll();
        return leases.want(ids);
      },
      async close(stopWork) {
        await leases.stopTaking();
        await stopWork();
        await leases.close();
        send({ type: "leaving" });
        await bus.close();
      },
    };
  };
}

function hear(message: Message, { feed }: LocalNode, forwarding: Forwarding, leases: Leases): void {
  switch (message.type) {
    case "news":
      feed.hear(message.news);
      break;
    case "write":
      void forwarding.serve(message.requestId, message.write);
      break;
    case "answer":
      forwarding.answered(message.requestId, message.answer);
      break;
    case "claimed":
      feed.clearProgress(message.conversationId);
      forwarding.stir(message.conversationId);
      break;
    case "leaving":
      void leases.take();
      break;
    case "back":
      feed.catchUp();
      break;
  }
}
