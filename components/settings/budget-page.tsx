"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { readSpending } from "@/app/(app)/settings/actions.ts";
import { Button } from "@/components/ui/button.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";
import { call } from "@/components/workforce/call.ts";
import { Unloaded } from "@/components/workforce/unloaded.tsx";
import { defaultBudget } from "@/lib/models/settings-schema.ts";
import type { SettingsState } from "@/lib/team/types.ts";
import { dollars, readAmount } from "./amounts.ts";
import { useMembers } from "./members.tsx";
import { PausedRuns } from "./paused-runs.tsx";
import { Fixed, Form, Section } from "./section.tsx";
import { useChangeSettings, useSettings } from "./use-settings.ts";

const limits = [
  { key: "usd", label: "US dollars" },
  { key: "tokens", label: "Tokens" },
  { key: "calls", label: "Model calls" },
] as const;
type Limit = (typeof limits)[number]["key"];

export function BudgetPage(): ReactNode {
  const query = useSettings();
  if (!query.data) return <Unloaded query={query} className="" />;
  return (
    <>
      <PausedRuns />
      <BudgetForm state={query.data} />
      <Spending />
    </>
  );
}

function problemWith(key: Limit, typed: string | undefined): string | undefined {
  if (!typed?.trim()) return undefined;
  const amount = readAmount(typed);
  if (key === "usd") return amount ? undefined : "Give an amount above zero, such as 2.50.";
  return amount && Number.isSafeInteger(amount) ? undefined : "Give a whole number above zero.";
}

function BudgetForm({ state: { settings, fixedBudget } }: { state: SettingsState }): ReactNode {
  const change = useChangeSettings("Budget saved");
  const [typed, setTyped] = useState<Partial<Record<Limit, string>>>({});
  const edited = Object.entries(typed);
  const wrong = limits.some(({ key }) => problemWith(key, typed[key]));
  const shown = (amount: number): string => amount.toLocaleString("en", { maximumFractionDigits: 6 });
  function save(): void {
    const budget = Object.fromEntries(edited.map(([key, text]) => [key, readAmount(text) ?? null]));
    change.mutate({ budget }, { onSuccess: () => setTyped({}) });
  }
  return (
    <Section
      title="Budget for one run"
      note="A run is all that follows from one request. At the first limit it reaches, it pauses and loses nothing. Continuing grants the same again."
    >
      <Form onSubmit={save} error={change.error}>
        <div className="grid gap-4 @lg:grid-cols-3">
          {limits.map(({ key, label }) => (
            <Field
              key={key}
              label={label}
              error={problemWith(key, typed[key])}
              hint={fixedBudget[key] ? <Fixed by="muster.config.ts" /> : `${shown(defaultBudget[key])} unless set`}
            >
              <Input
                inputMode="decimal"
                className="tabular-nums"
                disabled={Boolean(fixedBudget[key])}
                placeholder={shown(defaultBudget[key])}
                value={typed[key] ?? shown(fixedBudget[key] ?? settings.budget[key])}
                onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
              />
            </Field>
          ))}
        </div>
        <Button
          type="submit"
          variant="primary"
          className="self-start"
          disabled={edited.length === 0 || wrong}
          busy={change.isPending}
        >
          Save
        </Button>
      </Form>
    </Section>
  );
}

function Spending(): ReactNode {
  const own = useQuery({ queryKey: ["spending"], queryFn: () => call(readSpending(null)) });
  const members = useMembers().data ?? [];
  const { usd = 0, tokens = 0 } = own.data ?? {};
  const theirs = (
    <Link href="/settings/people" className="link">
      Members’ cost
    </Link>
  );
  const figures = [
    { key: "cost", label: "Your cost", value: usd === 0 && tokens > 0 ? "Unknown" : dollars(usd) },
    { key: "tokens", label: "Your tokens", value: tokens.toLocaleString("en") },
    ...(members.length > 0
      ? [{ key: "members", label: theirs, value: dollars(members.reduce((sum, { spent }) => sum + spent, 0)) }]
      : []),
  ];
  return (
    <Section
      title="This month"
      note="Since the 1st, in UTC. A model with no known price adds tokens but no cost, so only the token and call limits hold it."
    >
      {own.error ? (
        <Unloaded query={own} />
      ) : (
        <dl className="grid auto-cols-fr divide-y @md:grid-flow-col @md:divide-x @md:divide-y-0">
          {figures.map(({ key, label, value }) => (
            <div key={key} className="p-4">
              <dt className="text-xs text-faint">{label}</dt>
              <dd className="mt-1 text-xl font-semibold tracking-tight tabular-nums">
                {own.data ? value : <Skeleton className="h-7 w-20" />}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Section>
  );
}
