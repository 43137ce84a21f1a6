import { useEffect, useState } from "preact/hooks";
import type { InputOf, OutputOf } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import type { Values } from "../parts/fields.tsx";
import { Card, Heading } from "../parts/layout.tsx";
import { Marked } from "../parts/marked.tsx";
import { allModels, client, linkTo, namesOf, role, tasks } from "../session.ts";
import { said, t, titleOf } from "../words.ts";
import { TaskInput } from "./input.tsx";
import { Facts, Result, reveal, type Run, run, Wording } from "./results.tsx";

const Waiting = () => (
  <p class="empty">{t("Press Run to see the result.", "실행을 누르면 결과가 나옵니다.")}</p>
);

function OneTask({ task, models }: { task: string; models: string[] }) {
  const [last, setLast] = useState<Run>();
  const submit = async (input: Values) => {
    setLast(undefined);
    setLast(await run(task, input));
  };
  return (
    <div class="columns">
      <Card title={t("Input", "입력")}>
        <TaskInput task={task} models={models} onSubmit={submit} />
      </Card>
      <Card title={t("Result", "결과")}>
        <div aria-live="polite">{last ? <Result {...last} /> : <Waiting />}</div>
      </Card>
    </div>
  );
}

interface Trip {
  text: string;
  facts: OutputOf<"extract-relations">;
  wording?: OutputOf<"graph-to-text">;
}

function RoundTrip({ models }: { models: string[] }) {
  const [trip, setTrip] = useState<Trip>();
  const submit = async (values: Values) => {
    setTrip(undefined);
    const input = values as InputOf<"extract-relations">;
    const facts = await client.predict("extract-relations", input);
    setTrip({ text: input.text, facts });
    if (!facts.triples.length) return;
    const { triples } = facts;
    const wording = await client.predict("graph-to-text", { triples, language: input.language });
    setTrip({ text: input.text, facts, wording });
  };
  return (
    <div class="columns">
      <Card title={t("1. Text", "1. 글")}>
        <TaskInput task="extract-relations" models={models} onSubmit={submit} />
      </Card>
      <div class="stack" aria-live="polite">
        <Card title={t("2. Graph", "2. 그래프")}>
          {trip
            ? (
              <div class="result" ref={reveal}>
                <Marked text={trip.text} spans={trip.facts.entities} />
                <Facts {...trip.facts} />
                <p class="hint">{trip.facts.model}</p>
              </div>
            )
            : <Waiting />}
        </Card>
        {trip?.wording && (
          <Card title={t("3. Text again", "3. 다시 글로")}>
            <div class="result">
              <Wording {...trip.wording} />
              <p class="hint">{trip.wording.model}</p>
            </div>
          </Card>
        )}
      </div>
    </div>
  );
}

export function Playground({ name }: { name?: string }) {
  const task = tasks.find((each) => each.name === name);
  const { value: all = [] } = useLoad(async () => role === "admin" ? await allModels() : []);
  const models = namesOf(all.filter((model) => model.task === (task?.name ?? "extract-relations")));
  // On a phone the tabs are one row, which scrolls.
  useEffect(() => {
    document.querySelector(".tabs [aria-current=page]")?.scrollIntoView({
      block: "nearest",
      inline: "center",
    });
  }, []);
  const trip = t("Text → graph → text", "글 → 그래프 → 글");
  const about = task ? said(task.summary) : t(
    "Find the facts in a text, then put them back into words",
    "글에서 사실을 찾아 그래프로 그리고, 다시 문장으로 씁니다",
  );
  return (
    <>
      <nav class="tabs" aria-label={t("Tasks", "과제")}>
        <a href={linkTo("play")} aria-current={!task && "page"}>{trip}</a>
        {tasks.map((each) => (
          <a
            key={each.name}
            href={linkTo("play", each.name)}
            aria-current={each === task && "page"}
          >
            {titleOf(each.name)}
          </a>
        ))}
      </nav>
      <Heading title={task ? titleOf(task.name) : trip} about={about}>
        {task && <code>POST /v1/{task.name}</code>}
      </Heading>
      {task ? <OneTask task={task.name} models={models} /> : <RoundTrip models={models} />}
    </>
  );
}
