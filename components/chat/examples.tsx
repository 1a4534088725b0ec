import { Code, Headset, ListOrdered, type LucideIcon, Scale, Telescope, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import type { WorkerSummary } from "@/lib/server/types.ts";

type Example = { title: string; Icon: LucideIcon; worker: string; skill?: string; message: string };

const examples: Example[] = [
  {
    title: "Research a question",
    Icon: Telescope,
    worker: "coordinator",
    skill: "research",
    message: "Research electric ovens for a small bakery: running costs, baking quality and grants.",
  },
  {
    title: "Compare options",
    Icon: Scale,
    worker: "coordinator",
    skill: "compare",
    message: "/compare SQLite, PostgreSQL and DuckDB for a small analytics product",
  },
  {
    title: "Build a feature",
    Icon: Code,
    worker: "eng.manager",
    message: "Build a rate limiter for our API: a token bucket, a middleware and a usage report.",
  },
  {
    title: "Get a checked brief",
    Icon: UsersRound,
    worker: "research.lead",
    message: "Brief me on four-day work weeks: productivity, retention and the risks.",
  },
  {
    title: "Triage a backlog",
    Icon: ListOrdered,
    worker: "triage",
    message:
      "Triage this week’s bug reports:\n- Checkout fails for every card payment\n- Typo on the pricing page\n- Exports are slow for large accounts",
  },
  {
    title: "Route a support ticket",
    Icon: Headset,
    worker: "support.desk",
    message: "I was charged twice on my last invoice. Can I get a refund?",
  },
];

type ExamplesProps = { workers: WorkerSummary[]; onChoose: (example: Example) => void };

/** Requests for the starter workspace. One whose worker or skill this workspace lacks is left out. */
export function Examples({ workers, onChoose }: ExamplesProps): ReactNode {
  const offered = examples.filter(({ worker, skill }) =>
    workers.some(({ id, skills }) => id === worker && (!skill || skills.some(({ name }) => name === skill))),
  );
  if (offered.length === 0) return null;
  return (
    <section className="mt-4">
      <h2 className="mb-1 px-1 text-xs font-medium text-faint">Try an example</h2>
      <ul className="-mx-1">
        {offered.map((example) => (
          <li key={example.title}>
            <button
              type="button"
              onClick={() => onChoose(example)}
              className="group flex h-10 w-full cursor-pointer items-center gap-3 rounded-lg px-2 text-left hover:bg-sunken"
            >
              <example.Icon className="text-faint group-hover:text-accent" />
              <span className="shrink-0 font-medium sm:w-36">{example.title}</span>
              <span className="flex-1 truncate text-faint">{example.message}</span>
              <span className="w-20 shrink-0 text-right text-xs text-faint max-sm:hidden">{example.worker}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
