import { clsx } from "clsx";
import { ChevronRight, Plus, Trash2 } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { Avatar } from "@/components/ui/avatar.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { Button } from "@/components/ui/button.tsx";
import { plural } from "@/components/ui/format.ts";
import { FindingsContext, isAt } from "@/components/workforce/editor/form-parts.tsx";
import type { AgentForm } from "@/lib/definitions/skill-form-schema.ts";
import type { Target } from "@/lib/team/draft-schema.ts";
import type { Choices } from "@/lib/team/types.ts";
import { AgentFields } from "./agent-fields.tsx";

const BLANK = {
  description: "",
  source: "prompt",
  value: "",
  tools: null,
  model: "",
  visibility: null,
  seesConversation: false,
} as const;

type AgentListProps = {
  /** Once it has been created. */
  skill?: Target;
  agents: AgentForm[];
  choices: Choices;
  isOwner: boolean;
  onChange: (agents: AgentForm[]) => void;
};

export function AgentList({ skill, agents, choices, isOwner, onChange }: AgentListProps): ReactNode {
  const findings = use(FindingsContext);
  const [open, setOpen] = useState<number>();
  function add(): void {
    let number = agents.length + 1;
    while (agents.some(({ name }) => name === `agent-${number}`)) number++;
    onChange([...agents, { ...BLANK, name: `agent-${number}` }]);
    setOpen(agents.length);
  }
  return (
    <div className="flex flex-col gap-2">
      {agents.map((agent, index) => {
        const path = `agents.${index}`;
        const problems = findings.filter((finding) => isAt(finding, path));
        return (
          // A summary, unlike a button, still opens when the form around it is read-only.
          <details key={path} open={open === index} className="group/agent rounded-lg border bg-raised shadow-card">
            {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a control. */}
            <summary
              onClick={(event) => {
                event.preventDefault();
                setOpen(open === index ? undefined : index);
              }}
              className="flex h-11 cursor-pointer list-none items-center gap-2.5 rounded-lg px-3 hover:bg-sunken"
            >
              <Avatar name={agent.name} />
              <span className="max-w-[60%] shrink-0 truncate font-medium">{agent.name}</span>
              <span className="min-w-0 flex-1 truncate text-xs text-faint">{agent.description || agent.value}</span>
              {problems.length > 0 && (
                <Badge tone={problems.some(({ severity }) => severity === "error") ? "danger" : "warning"}>
                  {plural(problems.length, "problem")}
                </Badge>
              )}
              <ChevronRight
                className={clsx("size-3.5 text-faint transition-transform", open === index && "rotate-90")}
              />
            </summary>
            {open === index && (
              <fieldset aria-label={`Agent ${index + 1}`} className="flex min-w-0 flex-col gap-4 border-t p-3.5">
                <AgentFields
                  {...{ skill, agent, path, choices, isOwner }}
                  onChange={(change) => onChange(agents.with(index, { ...agent, ...change }))}
                />
                <Button
                  variant="ghost"
                  size="sm"
                  className="self-end text-danger! disabled:hidden"
                  onClick={() => {
                    onChange(agents.toSpliced(index, 1));
                    setOpen(undefined);
                  }}
                >
                  <Trash2 /> Remove agent
                </Button>
              </fieldset>
            )}
          </details>
        );
      })}
      <Button size="sm" className="self-start disabled:hidden" onClick={add}>
        <Plus /> Add an agent
      </Button>
    </div>
  );
}
