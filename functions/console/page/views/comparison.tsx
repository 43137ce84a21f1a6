/** Two versions side by side, always on the same inputs: a corpus's, or one that is typed. */
import { useState } from "preact/hooks";
import type { api } from "../../../../library/client.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { codeOf, oneOf, type Values } from "../fields/schemas.ts";
import { reveal, useDraft, useLoad } from "../hooks.ts";
import { When } from "../parts/controls.tsx";
import { Card, type Column, Table } from "../parts/layout.tsx";
import { changeOf, type Metrics, sampleOf, scoreNames, scoreOf } from "../parts/scores.tsx";
import { TaskInput } from "../playground/input.tsx";
import { Result } from "../playground/results.tsx";
import { type Run, run } from "../playground/run.ts";
import { allCorpora, client, namesOf, succeeded, tasks, trainingOf } from "../session.ts";
import { nameOf, number, t } from "../words.ts";

interface Scored {
  references: string[];
  headline: string;
}

function Scores({ references, headline, scores }: Scored & { scores: Metrics[] }) {
  const columns = references.map((
    reference,
    at,
  ): Column<string> => [reference, (name) => scoreOf(name, scores[at][name])]);
  if (references.length > 1) {
    columns.push([t("Change", "차이"), (name) => changeOf(name, scores[0][name], scores[1][name])]);
  }
  const count = number(sampleOf(scores[0])!);
  return (
    <div class="result" ref={reveal}>
      <p class="hint">{t(`On the same ${count} inputs.`, `같은 입력 ${count}개로 쟀습니다.`)}</p>
      <Table
        rows={[...new Set([headline, ...scores.flatMap(scoreNames)])]}
        columns={[[t("Metric", "지표"), (name) => nameOf(name)], ...columns]}
      />
    </div>
  );
}

function OnCorpus({ corpora, ...scored }: Scored & { corpora: string[] }) {
  const [request, setRequest] = useState<Values>({ split: "validation" });
  const [last, setLast] = useState<{ request: Values; scores: Metrics[] }>();
  const score = async () => {
    setLast(undefined);
    const jobs = scored.references.map((model) =>
      succeeded(client.evaluate(model, request as { corpus: string }))
    );
    const scores = (await Promise.all(jobs)).map(({ metrics }) => metrics);
    if (new Set(scores.map(sampleOf)).size > 1) {
      throw new Error("The corpus changed meanwhile. Score it again.");
    }
    setLast({ request, scores });
  };
  const split = {
    ...codeOf(["validation", "all"]),
    description: t(
      "Choose every example only for a corpus that was not trained on.",
      "모든 예제는 학습에 쓰지 않은 말뭉치에서만 고르세요.",
    ),
  };
  const properties = { corpus: oneOf(corpora), split };
  return (
    <>
      <Form submit={t("Score", "채점")} onSubmit={score}>
        <Fields
          schema={{ properties, required: ["corpus", "split"] }}
          value={request}
          onChange={setRequest}
        />
      </Form>
      <div aria-live="polite">
        {last?.request === request && <Scores {...scored} scores={last.scores} />}
      </div>
    </>
  );
}

function OnInput({ references, task }: { references: string[]; task: string }) {
  const [runs, setRuns] = useState<Run[]>([]);
  const submit = async (input: Values) => {
    setRuns([]);
    setRuns(await Promise.all(references.map((model) => run(task, { ...input, model }))));
  };
  return (
    <>
      <TaskInput task={task} onSubmit={submit} />
      <div class="columns" aria-live="polite">
        {runs.map((each) => (
          <div key={each.output.model}>
            <h3>{each.output.model}</h3>
            <Result {...each} />
          </div>
        ))}
      </div>
    </>
  );
}

export function Comparison({ model: { name, task, versions } }: { model: api.Model }) {
  const all = versions.map(({ version }) => `${name}@${version}`);
  const [pair, setPair] = useDraft<Values>(`pair ${all}`, {
    first: all.at(-2),
    second: all.at(-1),
  });
  const references = [...new Set([pair.first, pair.second])].filter(Boolean) as string[];
  const choices = useLoad(() => Promise.all([trainingOf(task), allCorpora()]));
  const properties = { first: oneOf(all), second: oneOf(all) };
  return (
    <>
      {all.length > 1 && (
        <Card title={t("Compare versions", "버전 비교")}>
          <Fields
            schema={{ properties, required: ["first", "second"] }}
            value={pair}
            onChange={setPair}
          />
        </Card>
      )}
      <When loaded={choices}>
        {([training, corpora]) => {
          const names = namesOf(
            corpora.filter(({ kind }) => training?.corpus_kinds.includes(kind)),
          );
          return names.length > 0 && references.length > 0 && (
            <Card title={t("Score on one corpus", "같은 말뭉치로 채점")}>
              <OnCorpus
                key={`${references}`}
                references={references}
                headline={training!.headline}
                corpora={names}
              />
            </Card>
          );
        }}
      </When>
      {namesOf(tasks).includes(task) && (
        <Card title={t("Try one input", "같은 입력으로 실행")}>
          <OnInput key={`${references}`} references={references} task={task} />
        </Card>
      )}
    </>
  );
}
