import { useEffect } from "preact/hooks";
import type { InputOf, OutputOf } from "../../../../library/client.ts";
import type { Values } from "../fields/schemas.ts";
import { reveal, useDraft, useLoad } from "../hooks.ts";
import { When } from "../parts/controls.tsx";
import { Card, Heading } from "../parts/layout.tsx";
import { client, linkTo, role, tasks } from "../session.ts";
import { said, t, titleOf } from "../words.ts";
import { Correction } from "./correction.tsx";
import { type Offer, TaskInput } from "./input.tsx";
import { Guesses, StoredPhrasings } from "./phrasings.tsx";
import { Extraction, Result } from "./results.tsx";
import { type Run, run } from "./run.ts";
import { Wording } from "./wording.tsx";

const ROUND_TRIP = "round-trip";

const Waiting = () => (
  <p class="empty">{t("Press Run to see the result.", "실행을 누르면 결과가 나옵니다.")}</p>
);

function OneTask({ task, offer }: { task: string; offer: Offer }) {
  const [last, setLast] = useDraft<Run | undefined>(`result ${task}`, undefined);
  const submit = async (input: Values) => {
    setLast(undefined);
    setLast(await run(task, input));
  };
  const isPhrased = role === "admin" && task === "graph-to-text";
  return (
    <div class="columns">
      <Card title={t("Input", "입력")}>
        <TaskInput task={task} offer={offer} onSubmit={submit} />
      </Card>
      <div class="stack">
        <Card title={t("Result", "결과")}>
          <div aria-live="polite">{last ? <Result {...last} /> : <Waiting />}</div>
        </Card>
        {role === "admin" && last && <Correction {...last} />}
        {isPhrased && last && (
          <Guesses
            input={last.input}
            output={last.output as OutputOf<"graph-to-text">}
            onSaved={() => submit(last.typed)}
          />
        )}
        {isPhrased && <StoredPhrasings version={last} />}
      </div>
    </div>
  );
}

interface Trip {
  text: string;
  facts: OutputOf<"extract-relations">;
  wording?: OutputOf<"graph-to-text">;
}

function RoundTrip({ offer }: { offer: Offer }) {
  const [trip, setTrip] = useDraft<Trip | undefined>(`result ${ROUND_TRIP}`, undefined);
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
        <TaskInput task="extract-relations" offer={offer} onSubmit={submit} />
      </Card>
      <div class="stack" aria-live="polite">
        <Card title={t("2. Graph", "2. 그래프")}>
          {trip
            ? (
              <div class="result" ref={reveal}>
                <Extraction text={trip.text} {...trip.facts} />
                <p class="hint">{trip.facts.model}</p>
              </div>
            )
            : <Waiting />}
        </Card>
        {trip?.wording && (
          <Card title={t("3. Text again", "3. 다시 글로")}>
            <div class="result">
              <Wording input={{ triples: trip.facts.triples }} output={trip.wording} />
              <p class="hint">{trip.wording.model}</p>
            </div>
          </Card>
        )}
      </div>
    </div>
  );
}

function NoModel() {
  return (
    <p class="empty">
      {role === "admin"
        ? (
          <>
            {t("This task has no model yet.", "이 과제에 쓸 모델이 아직 없습니다.")}{" "}
            <a href={linkTo("models")}>{t("Import one", "모델 가져오기")}</a>
          </>
        )
        : t("This key has no model for this task.", "이 키로 쓸 수 있는 모델이 없는 과제입니다.")}
    </p>
  );
}

function Tabs({ names, current }: { names: string[]; current: string }) {
  // On a phone the tabs are one row, which scrolls.
  useEffect(() => {
    document.querySelector(".tabs [aria-current=page]")?.scrollIntoView({
      block: "nearest",
      inline: "center",
    });
  }, []);
  return (
    <nav class="tabs" aria-label={t("Tasks", "과제")}>
      {names.map((name) => (
        <a key={name} href={linkTo("play", name)} aria-current={name === current && "page"}>
          {tabOf(name)}
        </a>
      ))}
    </nav>
  );
}

const tabOf = (name: string) =>
  name === ROUND_TRIP ? t("Text → graph → text", "글 → 그래프 → 글") : titleOf(name);

export function Playground({ name }: { name?: string }) {
  return (
    <When loaded={useLoad(() => client.access())}>
      {({ models, every_model }) => {
        const served = tasks.map(({ name }) => name)
          .filter((name) => role === "admin" || models[name].length);
        const goesRound = ["extract-relations", "graph-to-text"].every((at) => served.includes(at));
        const tabs = goesRound ? [...served, ROUND_TRIP] : served;
        const current = tabs.find((tab) => tab === name) ?? tabs[0];
        if (!current) return <NoModel />;
        const task = tasks.find(({ name }) => name === current);
        const offer = {
          models: models[task?.name ?? "extract-relations"],
          isLimited: !every_model,
        };
        const about = task ? said(task.summary) : t(
          "Find the facts in a text, then put them back into words",
          "글에서 사실을 찾아 그래프로 그리고, 다시 문장으로 씁니다",
        );
        return (
          <>
            <Tabs names={tabs} current={current} />
            <Heading title={tabOf(current)} about={about}>
              {task && <code>POST /v1/{task.name}</code>}
            </Heading>
            {!offer.models.length
              ? <NoModel />
              : task
              ? <OneTask task={task.name} offer={offer} />
              : <RoundTrip offer={offer} />}
          </>
        );
      }}
    </When>
  );
}
