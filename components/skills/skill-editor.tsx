"use client";

import { BookOpen } from "lucide-react";
import type { ReactNode } from "react";
import { Field } from "@/components/ui/field.tsx";
import { Input, Textarea } from "@/components/ui/input.tsx";
import { Select } from "@/components/ui/select.tsx";
import { ClosedEditor, isOpen } from "@/components/workforce/editor/closed-editor.tsx";
import { EditorFrame } from "@/components/workforce/editor/editor-frame.tsx";
import { FormField, FormSection, Pair, Toggle } from "@/components/workforce/editor/form-parts.tsx";
import { LimitPicker, Picker } from "@/components/workforce/editor/picker.tsx";
import { type Editor, type Opening, useEditor } from "@/components/workforce/editor/use-editor.ts";
import { nameOf } from "@/components/workforce/links.ts";
import { useChoices, useWorkforce } from "@/components/workforce/queries.ts";
import type { SkillForm } from "@/lib/definitions/skill-form-schema.ts";
import { AgentList } from "./agent-list.tsx";
import { holderOf } from "./holder.ts";

const SHOWN =
  /^(description|body|argumentHint|keywords|allowedTools)\b|^agents\.\d+\.(name|description|value|tools|model|visibility)\b/;

export function SkillEditor({ opening, isOwner }: { opening: Opening; isOwner: boolean }): ReactNode {
  const state = useEditor(opening);
  const choices = useChoices();
  if (!isOpen(state)) return <ClosedEditor opening={opening} state={state} />;

  const { editor } = state;
  const { target } = editor.edits;
  const form = editor.edits.form as SkillForm | undefined;
  const set = (change: Partial<SkillForm>): void => editor.change({ form: form && { ...form, ...change } });
  const lead = opening.isNew ? (
    <SkillIdentity editor={editor} />
  ) : (
    <div className="flex items-center gap-3">
      <span className="grid size-10 shrink-0 place-items-center rounded-xl border bg-raised text-faint shadow-card">
        <BookOpen />
      </span>
      <div className="min-w-0">
        <h2 className="truncate text-lg/6 font-semibold tracking-tight">{nameOf(target)}</h2>
        <p className="text-xs text-faint">
          {holderOf(target) ?? "Every worker"} holds it. Type /{nameOf(target)} in a chat to use it.
        </p>
      </div>
    </div>
  );
  return (
    <EditorFrame editor={editor} isOwner={isOwner} lead={lead} shows={(field) => SHOWN.test(field)}>
      {form && (
        <>
          <FormField
            path="description"
            label="Description"
            hint="What it does and when to use it. A model decides by this alone."
          >
            <Textarea
              className="max-h-40 min-h-8 resize-none"
              value={form.description}
              onChange={({ target: { value } }) => set({ description: value })}
            />
          </FormField>
          <FormField path="body" label="Instructions" hint="$ARGUMENTS stands for what the user asked.">
            <Textarea
              className="max-h-64 min-h-28"
              value={form.body}
              onChange={({ target: { value } }) => set({ body: value })}
            />
          </FormField>
          <FormSection
            title="Agents"
            note="With agents, a worker that uses this skill gets a board, and plans tasks for them."
          >
            <AgentList
              skill={opening.isNew ? undefined : target}
              agents={form.agents}
              choices={choices}
              isOwner={isOwner}
              onChange={(agents) => set({ agents })}
            />
          </FormSection>
          <FormSection title="Tools and triggers">
            <FormField path="allowedTools" label="Tools" hint="What a worker can call while this skill is active.">
              <LimitPicker
                label="Add a tool"
                unset="Every tool"
                set="Only these"
                choices={choices.tools}
                values={form.allowedTools}
                onChange={(allowedTools) => set({ allowedTools })}
              />
            </FormField>
            <Pair>
              <FormField path="keywords" label="Keywords" hint="A message with one of these wakes it.">
                <Picker
                  free
                  label="Add a keyword"
                  choices={[]}
                  values={form.keywords}
                  onChange={(keywords) => set({ keywords })}
                />
              </FormField>
              <FormField path="argumentHint" label="Argument hint" hint="Shown after its /command.">
                <Input
                  value={form.argumentHint}
                  placeholder="[topic]"
                  onChange={({ target: { value } }) => set({ argumentHint: value })}
                />
              </FormField>
            </Pair>
            <Toggle
              label="Can start without being named"
              hint="Off, neither a keyword nor the model can wake it."
              checked={form.modelInvocable}
              onChange={(modelInvocable) => set({ modelInvocable })}
            />
          </FormSection>
        </>
      )}
    </EditorFrame>
  );
}

function SkillIdentity({ editor }: { editor: Editor }): ReactNode {
  const workers =
    useWorkforce().data?.workers.filter(({ target, errors }) => target.kind === "worker" && !errors.length) ?? [];
  const { target } = editor.edits;
  if (target.kind !== "skill") return null;
  const teams = [...new Set(workers.flatMap(({ team }) => team ?? []))];
  const places = [
    "workspace" as const,
    ...teams.map((team) => ({ team })),
    ...workers.map(({ name }) => ({ worker: name })),
  ];
  const options = places.map((place) => ({
    value: JSON.stringify(place),
    label: holderOf({ ...target, place }) ?? "Every worker",
  }));
  return (
    <Pair>
      <FormField path="name" label="Name" hint="Its folder, and its /command.">
        <Input
          autoFocus
          value={target.name}
          placeholder="summarise"
          autoCapitalize="off"
          spellCheck={false}
          onChange={(event) =>
            editor.change({ target: { ...target, name: event.target.value.trimStart().replace(/\s+/g, "-") } })
          }
        />
      </FormField>
      <Field label="Held by">
        <Select
          options={options}
          value={JSON.stringify(target.place)}
          onChange={(place) => editor.change({ target: { ...target, place: JSON.parse(place) } })}
        />
      </Field>
    </Pair>
  );
}
