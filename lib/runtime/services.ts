import type { Store } from "../store/types.ts";
import { Allowances, type MonthlyCapOf } from "./allowances.ts";
import type { Environment } from "./environment.ts";
import { Feed } from "./feed.ts";
import { Rosters } from "./rosters.ts";

/** What all the conversations of one process share. */
export type Services = { environment: Environment; store: Store; feed: Feed; rosters: Rosters; allowances: Allowances };

export function createServices(environment: Environment, store: Store, monthlyCapOf?: MonthlyCapOf): Services {
  const rosters = new Rosters(environment, store.privateWorkers);
  return {
    environment,
    store,
    rosters,
    feed: new Feed(),
    allowances: new Allowances(store.conversations, monthlyCapOf),
  };
}
