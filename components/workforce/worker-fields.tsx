import type { ReactNode } from "react";
import { ModelPicker } from "@/components/settings/model-picker.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Textarea } from "@/components/ui/input.tsx";
import { Select } from "@/components/ui/select.tsx";
import type { WorkerForm } from "@/lib/definitions/worker-form-schema.ts";
import type { TaskTools, WorkerCard } from "@/lib/team/types.ts";
import { DelegationFields, routes } from "./delegation-fields.tsx";
import { FormField, FormSection, Pair } from "./editor/form-parts.tsx";
import { LimitPicker, Picker } from "./editor/picker.tsx";
import { useChoices } from "./queries.ts";

type WorkerFieldsProps = {
  form: WorkerForm;
  onChange: (change: Partial<WorkerForm>) => void;
  /** The id by which it holds skills. */
  holder: string;
  others: WorkerCard[];
  taskTools?: TaskTools;
  isOwner: boolean;
};

export function showsField(form: WorkerForm, field: string): boolean {
  const [key = ""] = field.split(".");
  return Object.hasOwn(form, key) && (routes(form) || !["routing", "fallback", "rounds"].includes(key));
}

const boards = [
  { value: "null", label: "When a skill has agents" },
  { value: "true", label: "Always" },
  { value: "false", label: "Never" },
];
const guidances = [
  { value: "null", label: "Built in" },
  { value: "false", label: "Left to the skill" },
];

export function WorkerFields({ form, onChange, holder, others, taskTools, isOwner }: WorkerFieldsProps): ReactNode {
  const choices = useChoices(holder);
  const setSkills = (change: Partial<WorkerForm["skills"]>): void =>
    onChange({ skills: { ...form.skills, ...change } });
  return (
    <>
      <FormField path="description" label="Description" hint="One line. Other workers choose this one by it.">
        <Textarea
          className="max-h-40 min-h-8 resize-none"
          value={form.description}
          placeholder="Checks each claim against its source."
          onChange={({ target }) => onChange({ description: target.value })}
        />
      </FormField>
      <FormField path="instructions" label="Instructions">
        <Textarea
          className="max-h-64 min-h-28"
          value={form.instructions}
          placeholder="How it should work, and what a good result looks like."
          onChange={({ target }) => onChange({ instructions: target.value })}
        />
      </FormField>
      <DelegationFields {...{ form, onChange, others, taskTools }} flows={choices.flows} />
      <FormSection title="Model and tools">
        <FormField path="model" label="Model">
          <ModelPicker
            value={form.model}
            onChange={(model) => onChange({ model })}
            unset="The default model"
            names={choices.models}
            canList={isOwner}
          />
        </FormField>
        <FormField
          path="tools"
          label="Tools"
          hint={
            form.tools
              ? "It always has these, and no skill can bring others."
              : "It has the tools of whichever skills are active, and none otherwise."
          }
        >
          <LimitPicker
            label="Add a tool"
            unset="From its skills"
            set="Only these"
            choices={choices.tools}
            values={form.tools}
            onChange={(tools) => onChange({ tools })}
          />
        </FormField>
      </FormSection>
      <FormSection title="Skills">
        <FormField
          path="skills"
          label="Always active"
          hint="Others wake by a /command or a keyword, or when the model loads them."
        >
          <Picker
            label="Add an active skill"
            choices={choices.skills}
            values={form.skills.active}
            onChange={(active) => setSkills({ active })}
          />
        </FormField>
        <Field label="May also use">
          <LimitPicker
            label="Add an allowed skill"
            unset="Any skill"
            set="Only these"
            choices={choices.skills}
            values={form.skills.allowed}
            onChange={(allowed) => setSkills({ allowed })}
          />
        </Field>
        <Pair>
          <Field label="Skill board" hint="Where it plans work for a skill’s agents.">
            <Select
              options={boards}
              value={String(form.skills.delegation)}
              onChange={(value) => setSkills({ delegation: JSON.parse(value) })}
            />
          </Field>
          <Field label="Board guidance" hint="Who explains the board to the model.">
            <Select
              options={guidances}
              value={form.skills.guidance === false ? "false" : "null"}
              onChange={(value) => setSkills({ guidance: JSON.parse(value) })}
            />
          </Field>
        </Pair>
      </FormSection>
    </>
  );
}
