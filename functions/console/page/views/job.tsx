import { useRef } from "preact/hooks";
import { type api, everyItem, isUnfinished } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { Chart, type Series } from "../parts/chart.tsx";
import { Action, Delete, When } from "../parts/controls.tsx";
import { Badge, Card, Facts, Fold, Heading } from "../parts/layout.tsx";
import { AllScores, confusionOf, Headline, scoreNames } from "../parts/scores.tsx";
import { client, go, linkTo, trainingOf } from "../session.ts";
import { secondsLeft } from "../time-left.ts";
import { duration, nameOf, number, percent, t, titleOf, valueOf } from "../words.ts";
import { Outcome } from "./outcome.tsx";

export function Progress({ progress }: api.Job) {
  return (
    <span class="progress">
      <progress value={progress} aria-label={t("Progress", "진행")} /> {percent(progress)}
    </span>
  );
}

export const workOf = ({ kind, task }: api.Job) => `${titleOf(kind)} · ${nameOf(task)}`;

/** Each phase's losses. Phases learn different things, so they share no axis. */
function curvesOf(events: api.Event[]): Map<string, Series> {
  const phases = new Map<string, Series>();
  for (const { phase, step, metrics = {} } of events) {
    for (const [name, value] of Object.entries(metrics)) {
      if (!name.includes("loss")) continue;
      const series = phases.get(phase) ?? phases.set(phase, new Map()).get(phase)!;
      (series.get(name) ?? series.set(name, []).get(name)!).push({ step, value });
    }
  }
  return phases;
}

function Controls({ job, reload }: { job: api.Job; reload(): void }) {
  const control = (action: "pause" | "resume" | "cancel") => () =>
    client.control(job.id, action).then(reload);
  if (!isUnfinished(job)) {
    const forget = () => client.delete("jobs", job.id).then(() => go("jobs"));
    return <Delete name={t("this job's record", "이 작업의 기록")} run={forget} />;
  }
  const isPaused = job.status === "paused";
  return (
    <>
      <Action run={control(isPaused ? "resume" : "pause")}>
        {isPaused ? t("Resume", "계속") : t("Pause", "일시 정지")}
      </Action>
      <Action run={control("cancel")} confirm={t("Cancel this job?", "이 작업을 취소할까요?")}>
        {t("Cancel", "취소")}
      </Action>
    </>
  );
}

function Underway({ job, events }: { job: api.Job; events: api.Event[] }) {
  const speed = events.findLast((event) => event.examples_per_second)?.examples_per_second;
  const left = secondsLeft(events);
  const estimate = left === undefined
    ? t("Not known in this phase", "이 단계에서는 모름")
    : t(`About ${duration(left)}`, `약 ${duration(left)}`);
  return (
    <Card title={t("Progress", "진행")}>
      <Progress {...job} />
      <Facts
        facts={[
          [
            t("Status", "상태"),
            <span role="status" key="status">
              <Badge word={job.status} />
            </span>,
          ],
          [t("Time left", "남은 시간"), job.status === "running" && estimate],
          [t("Phase", "단계"), nameOf(job.phase, "phase")],
          [t("Step", "스텝"), number(job.step)],
          [t("Examples a second", "초당 예제"), speed && number(Math.round(speed))],
        ]}
      />
    </Card>
  );
}

function Result({ job, headline }: { job: api.Job; headline?: string }) {
  const metrics = job.status === "succeeded" ? job.metrics : {};
  const confusion = confusionOf(metrics);
  return (
    <>
      <Card title={t("Result", "결과")}>
        {headline && <Headline name={headline} metrics={metrics} />}
        <Outcome {...job} />
        {scoreNames(metrics).length > 0 && (
          <Fold title={t("All figures", "모든 수치")}>
            <AllScores metrics={metrics} />
          </Fold>
        )}
      </Card>
      {confusion && <Card title={t("Confusion between labels", "레이블 혼동표")}>{confusion}</Card>}
    </>
  );
}

function optionOf(name: string, value: unknown): string {
  if (Array.isArray(value)) return value.map((each) => optionOf(name, each)).join(", ");
  if (typeof value === "number") return number(value);
  return value instanceof Object ? JSON.stringify(value) : valueOf(`${value}`, name);
}

const linksTo = (corpora: string[]) =>
  corpora.length && (
    <span class="actions">
      {corpora.map((name) => <a key={name} href={linkTo("corpora", name)}>{name}</a>)}
    </span>
  );

function Request({ corpora, validation, base, schedule, options, seconds_worked }: api.Job) {
  const chosen = Object.entries(options);
  return (
    <Card title={t("Corpora and options", "말뭉치와 설정")}>
      <Facts
        facts={[
          [t("Corpora", "말뭉치"), linksTo(corpora)],
          [t("Validation", "검증"), linksTo(validation)],
          [t("Base", "바탕 모델"), base],
          [t("Schedule", "예약"), schedule],
          [t("Time worked", "걸린 시간"), duration(seconds_worked)],
        ]}
      />
      {chosen.length > 0 && (
        <Fold title={t("Options", "설정")}>
          <Facts facts={chosen.map(([name, value]) => [titleOf(name), optionOf(name, value)])} />
        </Fold>
      )}
    </Card>
  );
}

export function Job({ name: id }: { name: string }) {
  const events = useRef<api.Event[]>([]).current;
  const loaded = useLoad(
    async () => {
      const job = await client.job(id);
      const since = everyItem(
        (page) => client.events(id, { ...page, after: page.after ?? events.length }),
        "id",
      );
      // By id, which counts from 1, so that two loads at once add nothing twice.
      for await (const event of since) events[event.id - 1] = event;
      const isScored = job.status === "succeeded" && ["train", "evaluate"].includes(job.kind);
      return { job, headline: isScored ? (await trainingOf(job.task))?.headline : undefined };
    },
    [],
    ({ job }) => isUnfinished(job),
  );
  return (
    <When loaded={loaded}>
      {({ job, headline }) => (
        <>
          <Heading title={job.model} about={workOf(job)}>
            <Controls job={job} reload={loaded.reload} />
          </Heading>
          {isUnfinished(job)
            ? <Underway job={job} events={events} />
            : <Result job={job} headline={headline} />}
          <Request {...job} />
          {[...curvesOf(events)].map(([phase, series]) => (
            <Card key={phase} title={`${t("Loss", "손실")} · ${nameOf(phase, "phase")}`}>
              <Chart series={series} />
            </Card>
          ))}
        </>
      )}
    </When>
  );
}
