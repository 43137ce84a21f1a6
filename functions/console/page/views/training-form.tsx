import type { ComponentChildren } from "preact";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { amended, codeOf, optionsOf, someOf, suggesting, type Values } from "../fields/schemas.ts";
import { useLoad } from "../hooks.ts";
import { When } from "../parts/controls.tsx";
import type { Schema } from "../schema.ts";
import { allCorpora, allModels, client, namesOf } from "../session.ts";
import { t } from "../words.ts";

interface TrainingFormProps {
  /** Of a job, or of a schedule, which has a job's fields and more. */
  schema: Schema;
  values: Values;
  onChange(values: Values): void;
  submit: string;
  onSubmit(): unknown;
  also?: ComponentChildren;
}

/** Offers only the corpora, bases and options that fit the chosen task. */
export function TrainingForm({ schema, values, onChange, ...form }: TrainingFormProps) {
  const choices = useLoad(() => Promise.all([client.tasks(), allCorpora(), allModels()]));
  const change = ({ corpora, validation, base, options, ...kept }: Values) =>
    onChange(kept.task === values.task ? { ...kept, corpora, validation, base, options } : kept);
  return (
    <When loaded={choices}>
      {([{ data: tasks }, corpora, models]) => {
        const training = tasks.find(({ name }) => name === values.task)?.training;
        const fitting = corpora.filter(({ kind }) => training?.corpus_kinds.includes(kind));
        const bases = models.filter(({ task }) => training?.base_tasks.includes(task));
        const isWeighted = (values.corpora as unknown[])?.some((each) => typeof each !== "string");
        // One that has since been deleted stays, so that it can be unticked.
        const offer = (names: string[], chosen: unknown = []) =>
          someOf([...new Set([...names, ...chosen as string[]])]);
        const fields = amended(schema, {
          task: codeOf(namesOf(tasks.filter(({ training }) => training))),
          model: {
            ...suggesting(namesOf(models.filter(({ task }) => task === values.task))),
            description: t(
              "A new name, or a model to add a version to.",
              "새 이름, 또는 버전을 추가할 모델의 이름.",
            ),
          },
          // Weights, which the API can set, are edited as JSON so that saving keeps them.
          corpora: isWeighted ? {} : offer(namesOf(fitting), values.corpora),
          validation: offer(namesOf(fitting.filter((each) => !each.synthetic)), values.validation),
          base: suggesting(namesOf(bases)),
          options: optionsOf(training?.options),
        });
        return (
          <Form {...form}>
            <Fields
              schema={fields}
              value={values}
              onChange={change}
              shown={["base", "timezone", "min_new_examples"]}
            />
          </Form>
        );
      }}
    </When>
  );
}
