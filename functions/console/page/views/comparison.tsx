/** Two versions side by side: by their stored scores, on one corpus, and on one input. */
import { useState } from "preact/hooks";
import type { api } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { Form, When } from "../parts/controls.tsx";
import { Fields, oneOf, type Values } from "../parts/fields.tsx";
import { Card, type Column, Table } from "../parts/layout.tsx";
import { TaskInput } from "../playground/input.tsx";
import { Result, type Run, run } from "../playground/results.tsx";
import { allCorpora, client, namesOf, succeeded, tasks } from "../session.ts";
import { number, t } from "../words.ts";

type Metrics = Record<string, number | undefined>;

function Scores({ references, scores }: { references: string[]; scores: Metrics[] }) {
  // The gate's notes on its rival are no scores of these versions.
  const names = Object.keys(Object.assign({}, ...scores)).filter((name) =>
    !name.startsWith("live_")
  );
  const shown = (value = NaN) => Number.isNaN(value) ? "–" : number(value);
  const columns = references.map((
    reference,
    at,
  ): Column<string> => [reference, (name) => shown(scores[at][name])]);
  if (references.length > 1) {
    columns.push([t("Change", "차이"), (name) => {
      const change = scores[1][name]! - scores[0][name]!;
      return `${change > 0 ? "+" : ""}${shown(change)}`;
    }]);
  }
  return (
    <Table
      rows={names}
      columns={[[t("Metric", "지표"), (name) => name.replaceAll("_", " ")], ...columns]}
      empty={t("No scores are stored.", "저장된 점수가 없습니다.")}
    />
  );
}

function OnCorpus({ references, corpora }: { references: string[]; corpora: string[] }) {
  const [request, setRequest] = useState<Values>({ split: "validation" });
  const [scores, setScores] = useState<Metrics[]>();
  const score = async () => {
    setScores(undefined);
    const jobs = references.map((model) =>
      succeeded(client.evaluate(model, request as { corpus: string }))
    );
    setScores((await Promise.all(jobs)).map(({ metrics }) => metrics));
  };
  const properties = { corpus: oneOf(corpora), split: oneOf(["validation", "all"]) };
  return (
    <>
      <Form submit={t("Score", "채점")} onSubmit={score}>
        <Fields
          schema={{ properties, required: ["corpus", "split"] }}
          value={request}
          onChange={setRequest}
        />
      </Form>
      <div aria-live="polite">{scores && <Scores references={references} scores={scores} />}</div>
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
  const all = versions.toSorted((a, b) => a.version - b.version)
    .map(({ version, metrics }) => ({ name: `${name}@${version}`, metrics }));
  const [pair, setPair] = useState<Values>({ first: all.at(-2)?.name, second: all.at(-1)!.name });
  const chosen = [...new Set([pair.first, pair.second])].flatMap((each) =>
    all.find(({ name }) => name === each) ?? []
  );
  const references = namesOf(chosen);
  const corpora = useLoad(async () => {
    const [{ data }, corpora] = await Promise.all([client.tasks(), allCorpora()]);
    const kinds = data.find(({ name }) => name === task)?.training?.corpus_kinds;
    return namesOf(corpora.filter(({ kind }) => kinds?.includes(kind)));
  });
  const choice = oneOf(namesOf(all));
  return (
    <>
      <Card title={all.length > 1 ? t("Compare versions", "버전 비교") : t("Scores", "점수")}>
        {all.length > 1 && (
          <Fields
            schema={{
              properties: { first: choice, second: choice },
              required: ["first", "second"],
            }}
            value={pair}
            onChange={setPair}
          />
        )}
        <Scores references={references} scores={chosen.map(({ metrics }) => metrics)} />
        <p class="hint">
          {t(
            "Each version was scored when it was made, on the examples held out then.",
            "각 버전을 만들 때, 그 당시의 검증용 예제로 잰 점수입니다.",
          )}
        </p>
      </Card>
      <When loaded={corpora}>
        {(names) =>
          names.length > 0 && (
            <Card title={t("Score on one corpus", "같은 말뭉치로 채점")}>
              <OnCorpus key={`${references}`} references={references} corpora={names} />
            </Card>
          )}
      </When>
      {namesOf(tasks).includes(task) && (
        <Card title={t("Try one input", "같은 입력으로 실행")}>
          <OnInput references={references} task={task} />
        </Card>
      )}
    </>
  );
}
