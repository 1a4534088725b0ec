import Link from "next/link";
import { type ReactNode, useRef } from "react";
import { ModelPicker } from "@/components/settings/model-picker.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Input, Textarea } from "@/components/ui/input.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import { Select } from "@/components/ui/select.tsx";
import { FormField, Pair, Toggle } from "@/components/workforce/editor/form-parts.tsx";
import { Picker } from "@/components/workforce/editor/picker.tsx";
import { editHref } from "@/components/workforce/links.ts";
import type { AgentForm } from "@/lib/definitions/skill-form-schema.ts";
import { type Target, targetSchema } from "@/lib/team/draft-schema.ts";
import type { Choices } from "@/lib/team/types.ts";

const sources = [
  { value: "prompt", label: "Written here" },
  { value: "prompt-ref", label: "In a file" },
  { value: "agent-ref", label: "Registered" },
] as const;

const visibilities = [
  { visibility: null, label: "As its source says" },
  { visibility: "sub", label: "Only you", hint: "Kept out of the coordinator’s history." },
  { visibility: "primary", label: "You and the coordinator" },
  { visibility: { client: false, history: true }, label: "Only the coordinator" },
  { visibility: { client: false, history: false }, label: "Neither" },
].map(({ visibility, ...option }) => ({ ...option, value: JSON.stringify(visibility) }));

const TASK_TOOLS = { value: "taskTools", hint: "Lets it add tasks of its own to the board." };

type AgentFieldsProps = {
  skill?: Target;
  agent: AgentForm;
  path: string;
  choices: Choices;
  isOwner: boolean;
  onChange: (change: Partial<AgentForm>) => void;
};

export function AgentFields({ skill, agent, path, choices, isOwner, onChange }: AgentFieldsProps): ReactNode {
  const { source, value, visibility } = agent;
  /** A look at another source must not cost the prompt that was written. */
  const setAside = useRef<Partial<Record<AgentForm["source"], string>>>({});
  const shown =
    typeof visibility === "object" && visibility?.client ? (visibility.history ? "primary" : "sub") : visibility;
  const promptFile = targetSchema.safeParse({ ...skill, kind: "prompt", file: value }).data;
  const hints = {
    prompt: undefined,
    "prompt-ref": "A Markdown file in the skill’s folder.",
    "agent-ref": "One of the agents in muster.config.ts.",
  };
  return (
    <>
      <div className="grid gap-4 @lg:grid-cols-[1fr_2fr]">
        <FormField path={`${path}.name`} label="Agent name">
          <Input
            value={agent.name}
            autoCapitalize="off"
            spellCheck={false}
            onChange={({ target }) => onChange({ name: target.value })}
          />
        </FormField>
        <FormField path={`${path}.description`} label="What it does">
          <Input
            value={agent.description}
            placeholder="The first sentence of its prompt"
            onChange={({ target }) => onChange({ description: target.value })}
          />
        </FormField>
      </div>
      <FormField path={`${path}.value`} label="Prompt" hint={hints[source]}>
        <Segmented
          label="Where it comes from"
          className="self-start"
          options={sources}
          value={source}
          onChange={(next) => {
            setAside.current[source] = value;
            onChange({ source: next, value: setAside.current[next] ?? "" });
          }}
        />
        {source === "prompt" && (
          <Textarea
            className="max-h-72 min-h-24"
            value={value}
            onChange={({ target }) => onChange({ value: target.value })}
          />
        )}
        {source === "prompt-ref" && (
          <div className="flex gap-2">
            <Input
              value={value}
              placeholder="agents/reviewer.md"
              spellCheck={false}
              onChange={({ target }) => onChange({ value: target.value })}
            />
            {promptFile && (
              <Button asChild>
                <Link href={editHref(promptFile)}>Open the file</Link>
              </Button>
            )}
          </div>
        )}
        {source === "agent-ref" && (
          <Select
            placeholder={value || (choices.agents.length > 0 ? "Choose an agent" : "None is registered")}
            options={choices.agents.map((choice) => ({ ...choice, label: choice.value }))}
            value={value}
            onChange={(name) => onChange({ value: name })}
          />
        )}
      </FormField>
      <FormField
        path={`${path}.tools`}
        label="Its tools"
        hint={source === "prompt" ? undefined : "Left empty, it keeps those of its source."}
      >
        <Picker
          label="Give it a tool"
          choices={[...choices.tools, TASK_TOOLS]}
          values={agent.tools ?? []}
          onChange={(tools) => onChange({ tools: tools.length > 0 ? tools : null })}
        />
      </FormField>
      <Pair>
        <FormField path={`${path}.model`} label="Model">
          <ModelPicker
            value={agent.model}
            onChange={(model) => onChange({ model })}
            unset="The default model"
            names={choices.models}
            canList={isOwner}
          />
        </FormField>
        <FormField path={`${path}.visibility`} label="Who reads its work as it goes">
          <Select
            options={source === "prompt" ? visibilities.slice(1) : visibilities}
            value={JSON.stringify(shown ?? (source === "prompt" ? "sub" : null))}
            onChange={(chosen) => onChange({ visibility: JSON.parse(chosen) })}
          />
        </FormField>
      </Pair>
      <Toggle
        label="Sees the conversation"
        hint="Off, it knows only its task and the results that it depends on."
        checked={agent.seesConversation}
        onChange={(seesConversation) => onChange({ seesConversation })}
      />
    </>
  );
}
