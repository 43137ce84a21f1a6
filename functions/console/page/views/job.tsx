import { useRef } from "preact/hooks";
import { type api, everyItem, isUnfinished } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { Chart, type Series } from "../parts/chart.tsx";
import { Action, Delete, Problem, When } from "../parts/controls.tsx";
import { Badge, Card, Facts, Heading } from "../parts/layout.tsx";
import { client, go, linkTo } from "../session.ts";
import { duration, number, percent, said, t } from "../words.ts";

export function Progress({ progress }: api.Job) {
  return (
    <span class="progress">
      <progress value={progress} aria-label={t("Progress", "진행")} /> {percent(progress)}
    </span>
  );
}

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

function Outcome({ kind, status, model, version, promoted, reason, error }: api.Job) {
  if (error) return <Problem error={new Error(error)} />;
  if (kind === "derive" && status === "succeeded") {
    return (
      <p class="notice">
        <a href={linkTo("corpora", model)}>{t("See the corpus", "말뭉치 보기")}</a>
      </p>
    );
  }
  return version && (
    <p class="notice">
      <a href={linkTo("models", model)}>{model}@{version}</a> {promoted
        ? t("went live", "서비스에 반영됨")
        : t("was kept, but is not live", "보관만 하고 반영하지 않음")}
      : <span lang="en">{reason}</span>
    </p>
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
      return job;
    },
    [],
    isUnfinished,
  );
  const speed = events.findLast((event) => event.examples_per_second)?.examples_per_second;
  return (
    <When loaded={loaded}>
      {(job) => (
        <>
          <Heading title={job.model} about={`${said(job.kind)} · ${job.task}`}>
            <Controls job={job} reload={loaded.reload} />
          </Heading>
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
                [
                  t("Time left", "남은 시간"),
                  isUnfinished(job) &&
                  (job.seconds_left === null ? "…" : duration(job.seconds_left)),
                ],
                [t("Time worked", "걸린 시간"), duration(job.seconds_worked)],
                [t("Phase", "단계"), job.phase],
                [t("Step", "스텝"), number(job.step)],
                [t("Examples a second", "초당 예제"), speed && number(Math.round(speed))],
                [t("Base", "바탕 모델"), job.base],
                [t("Schedule", "예약"), job.schedule],
              ]}
            />
            <Outcome {...job} />
          </Card>
          {[...curvesOf(events)].map(([phase, series]) => (
            <Card key={phase} title={`${t("Loss", "손실")} · ${phase}`}>
              <Chart series={series} />
            </Card>
          ))}
          {Object.keys(job.metrics).length > 0 && (
            <Card title={t("Metrics", "지표")}>
              <Facts
                facts={Object.entries(job.metrics).map(([name, value]) => [name, number(value)])}
              />
            </Card>
          )}
        </>
      )}
    </When>
  );
}
