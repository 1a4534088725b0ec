import { clsx } from "clsx";
import { CircleCheck, CircleDashed, CircleMinus } from "lucide-react";
import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Select } from "@/components/ui/select.tsx";
import type { WorkerForm } from "@/lib/definitions/worker-form-schema.ts";
import type { Choice, TaskTools, WorkerCard } from "@/lib/team/types.ts";
import { FormField, FormSection, Pair } from "./editor/form-parts.tsx";
import { Picker } from "./editor/picker.tsx";

const builtInFlows = [
  { value: "agent", label: "Agent", hint: "Answers for itself." },
  { value: "coordinator", label: "Coordinator", hint: "Can also pass a message on, for a delegate to answer." },
];
const takings = [
  { value: "both", label: "Tasks and posts" },
  { value: "tasks", label: "Tasks only", hint: "Work to be done, which comes back to whoever filed it." },
  { value: "posts", label: "Posts only", hint: "Messages to be answered in the chat." },
] as const;
const routings = [
  { value: "judgment", label: "Its own judgment", hint: "It answers, unless it chooses to hand off." },
  { value: "best-fit", label: "Best fit", hint: "One model call picks a delegate by its description." },
  { value: "round-robin", label: "Round robin", hint: "Each delegate in turn." },
  { value: "everyone", label: "Everyone", hint: "All delegates answer." },
] as const;
const rounds = ["None", "One", "Two", "Three"].map((label, value) => ({ value: String(value), label }));

/** An agent that still has routing keys shows them, so that they can be cleared. */
export function routes(form: WorkerForm): boolean {
  return form.flow !== "agent" || form.routing !== "judgment" || form.fallback !== "" || form.rounds > 0;
}

type DelegationProps = {
  form: WorkerForm;
  onChange: (change: Partial<WorkerForm>) => void;
  others: WorkerCard[];
  flows: Choice[];
  taskTools?: TaskTools;
};

export function DelegationFields({ form, onChange, others, flows, taskTools }: DelegationProps): ReactNode {
  const ownFlows = [...new Set([...flows.map(({ value }) => value), form.flow])]
    .filter((flow) => !builtInFlows.some(({ value }) => value === flow))
    .map((value) => ({ value, label: value, hint: "From muster.config.ts." }));
  const usual = form.flow === "coordinator" && form.routing !== "judgment" ? "posts" : "both";
  return (
    <FormSection title="Delegation">
      <FormField path="delegates" label="Delegates" hint="The workers that it can hand work to.">
        <Picker
          label="Add a delegate"
          choices={others.map(({ name, description }) => ({ value: name, hint: description }))}
          values={form.delegates}
          onChange={(delegates) =>
            onChange({ delegates, fallback: delegates.includes(form.fallback) ? form.fallback : "" })
          }
          show={(id) => (
            <>
              <Avatar name={id} className="size-4" />
              {id}
            </>
          )}
        />
      </FormField>
      {taskTools && <TaskToolsNote {...taskTools} />}
      <Pair>
        <FormField path="flow" label="Flow">
          <Select
            options={[...builtInFlows, ...ownFlows]}
            value={form.flow}
            onChange={(flow) =>
              onChange(flow === "agent" ? { flow, routing: "judgment", fallback: "", rounds: 0 } : { flow })
            }
          />
        </FormField>
        <FormField path="takes" label="Takes from others">
          <Select
            options={takings}
            value={form.takes ?? usual}
            onChange={(takes) => onChange({ takes: takes === usual ? null : takes })}
          />
        </FormField>
      </Pair>
      {routes(form) && (
        <div className="grid gap-4 @lg:grid-cols-3">
          <FormField path="routing" label="Routing" hint="Who answers a message.">
            <Select options={routings} value={form.routing} onChange={(routing) => onChange({ routing })} />
          </FormField>
          <FormField path="fallback" label="Fallback" hint="When best fit finds nobody.">
            <Select
              options={["", ...form.delegates].map((value) => ({ value, label: value || "None" }))}
              value={form.fallback}
              onChange={(fallback) => onChange({ fallback })}
            />
          </FormField>
          <FormField path="rounds" label="Rounds" hint="Times that answers go back out.">
            <Select
              options={rounds}
              value={String(form.rounds)}
              onChange={(value) => onChange({ rounds: Number(value) })}
            />
          </FormField>
        </div>
      )}
    </FormSection>
  );
}

const verdicts = {
  yes: { Icon: CircleCheck, tone: "text-success", title: "Gets the task tools" },
  sometimes: { Icon: CircleDashed, tone: "text-info", title: "Gets the task tools only at times" },
  no: { Icon: CircleMinus, tone: "text-faint", title: "Gets no task tools" },
};

function TaskToolsNote({ gets, reasons }: TaskTools): ReactNode {
  const { Icon, tone, title } = verdicts[gets];
  return (
    <div role="status" aria-label="Task tools" className="flex gap-2.5 rounded-lg border bg-sunken px-3 py-2.5">
      <Icon className={clsx("mt-0.5", tone)} />
      <p className="min-w-0 wrap-anywhere">
        <b className="font-medium">{title}.</b> <span className="text-muted">{reasons.join(" ")}</span>
      </p>
    </div>
  );
}
