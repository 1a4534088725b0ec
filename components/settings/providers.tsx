import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import { ArrowRight, CircleCheck, Plus } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useCallback, useState } from "react";
import { testProvider } from "@/app/(app)/settings/actions.ts";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { formatDuration } from "@/components/ui/format.ts";
import { call } from "@/components/workforce/call.ts";
import type { ProviderView } from "@/lib/models/settings-schema.ts";
import type { SettingsState } from "@/lib/team/types.ts";
import { usePausedRuns } from "./paused-runs.tsx";
import { ProviderForm } from "./provider-form.tsx";
import { Fixed, Row, Section } from "./section.tsx";
import { SETTINGS } from "./use-settings.ts";

type Test = UseMutationResult<{ model: string; ms: number }, Error, string>;
/** No provider can have this name. */
const NEW = "+";

const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "nearest" });

export function Providers({ state: { settings, demo } }: { state: SettingsState }): ReactNode {
  const client = useQueryClient();
  const paused = usePausedRuns();
  const [chosen, setOpen] = useState<string>();
  const refused = settings.providers.find(
    ({ connected, label, baseUrl }) => connected && paused.some(({ cause }) => cause.includes(baseUrl ?? label)),
  );
  const open = chosen ?? refused?.name;
  const test: Test = useMutation({
    async mutationFn(provider) {
      const result = await call(testProvider(provider));
      await client.invalidateQueries({ queryKey: SETTINGS });
      if (!result.ok) throw new Error(result.message);
      return result;
    },
    onSuccess: (_, provider) => setOpen((now) => (now === undefined || now === provider ? "" : now)),
  });
  const form = (provider?: ProviderView): ReactNode => (
    <ProviderForm
      {...{ provider, settings }}
      testing={test.isPending}
      onClose={() => setOpen("")}
      onSaved={(name) => {
        setOpen(name);
        test.mutate(name);
      }}
    />
  );
  const note = demo
    ? "A rule-based demo answers until you connect one. A key is all it takes."
    : "Keys stay on the server, in a file that only you can read.";
  return (
    <Section title="Model providers" note={note}>
      {settings.providers
        .toSorted((a, b) => Number(b.connected) - Number(a.connected))
        .map((provider) => {
          const { name, label, connected, baseUrl } = provider;
          const fixedBy = settings.fixed[`providers.${name}.baseUrl`];
          const tested = connected && test.variables === name;
          const failing = tested ? test.isError : provider === refused;
          const badge = failing ? <Badge tone="danger">Not working</Badge> : <Badge tone="success">Connected</Badge>;
          return (
            <fieldset key={name} aria-label={label} className="min-w-0">
              <Row
                icon={<Avatar name={label} className="size-7 text-xs!" />}
                title={
                  <>
                    {label} {connected && badge}
                  </>
                }
                note={
                  (baseUrl || fixedBy) && (
                    <span className="flex flex-wrap gap-x-3">
                      {baseUrl} {fixedBy && <Fixed by={fixedBy} />}
                    </span>
                  )
                }
              >
                {open !== name && (
                  <div className="flex gap-2">
                    {connected && (
                      <Button size="sm" busy={tested && test.isPending} onClick={() => test.mutate(name)}>
                        Test
                      </Button>
                    )}
                    <Button size="sm" onClick={() => setOpen(name)}>
                      {connected ? "Edit" : "Connect"}
                    </Button>
                  </div>
                )}
              </Row>
              {open === name && form(provider)}
              <div role="status">
                {tested && !test.isPending && (
                  <div ref={reveal}>
                    <TestResult test={test} pausedId={paused[0]?.id} />
                  </div>
                )}
              </div>
            </fieldset>
          );
        })}
      <fieldset aria-label="Another server" className="min-w-0">
        <Row
          icon={
            <span className="grid size-7 place-items-center rounded-[30%] border border-dashed border-line-strong text-faint">
              <Plus className="size-3.5" />
            </span>
          }
          title="Another server"
          note="vLLM, LM Studio, a gateway: anything that speaks Chat Completions"
        >
          {open !== NEW && (
            <Button size="sm" onClick={() => setOpen(NEW)}>
              Connect
            </Button>
          )}
        </Row>
        {open === NEW && form()}
      </fieldset>
    </Section>
  );
}

function TestResult({ test: { data, error }, pausedId }: { test: Test; pausedId?: string }): ReactNode {
  // The form or button that had the focus is gone, and this is what comes next.
  const onward = useCallback((link: HTMLAnchorElement | null) => {
    if (document.activeElement === document.body) link?.focus();
  }, []);
  if (error)
    return (
      <Callout tone="danger" className="mx-4 mb-4">
        {error.message}
      </Callout>
    );
  if (!data) return null;
  return (
    <div className="mx-4 mb-4 flex flex-wrap items-center gap-2.5 rounded-lg border border-success/25 bg-success-soft py-2 pr-2 pl-3">
      <CircleCheck className="text-success" />
      <p className="min-w-40 flex-1 wrap-anywhere">
        <b className="font-medium">{data.model}</b> answered in {formatDuration(data.ms)}.
      </p>
      <Button variant="primary" size="sm" asChild>
        <Link ref={onward} href={pausedId ? `/c/${pausedId}` : "/"}>
          {pausedId ? "Back to the paused run" : "Start a chat"} <ArrowRight />
        </Link>
      </Button>
    </div>
  );
}
