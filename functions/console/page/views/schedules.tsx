import { useState } from "preact/hooks";
import type { api, BodyOf } from "../../../../library/client.ts";
import { Action, Delete } from "../parts/controls.tsx";
import type { Values } from "../parts/fields.tsx";
import { actionsColumn, Card, Heading, List } from "../parts/layout.tsx";
import { bodySchema, client, linkTo, named } from "../session.ts";
import { moment, t } from "../words.ts";
import { TrainingForm } from "./training-form.tsx";

const SAVE = "PUT /v1/schedules/{name}";

const blank = (): Values => ({
  task: "graph-to-text",
  cron: "0 3 * * *",
  timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
});

function editable(schedule: api.Schedule): Values {
  const { next_run_at: _, last_job: _job, last_result: _result, set_aside: _aside, ...request } =
    schedule;
  const corpora = request.corpora
    .map((each) => typeof each !== "string" && each.weight === 1 ? each.name : each);
  return { ...request, corpora, validation: request.validation && [request.validation].flat() };
}

export function Schedules() {
  const [{ start, round }, setForm] = useState({ start: blank(), round: 0 });
  const startFrom = (start: Values) => setForm({ start, round: round + 1 });
  const save = async ({ name, ...request }: Values) => {
    await client.schedule(`${name}`, request as BodyOf<typeof SAVE>);
    startFrom(blank());
  };
  return (
    <>
      <Heading
        title={t("Schedules", "예약")}
        about={t(
          "A model keeps learning as examples arrive, and a new version goes live only if it is no worse",
          "예제가 쌓이면 이어서 학습하고, 나빠지지 않은 버전만 서비스에 반영합니다",
        )}
      />
      <Card title={t("All schedules", "모든 예약")}>
        <List<api.Schedule>
          fetchPage={(page) => client.schedules(page)}
          id="name"
          version={round}
          columns={(reload) => [
            [t("Name", "이름"), ({ name }) => name],
            [t("Model", "모델"), ({ model }) => model],
            [t("When", "주기"), ({ cron, timezone }) => (
              <span>
                <code>{cron}</code> {timezone}
              </span>
            )],
            [t("Next", "다음 실행"), ({ next_run_at }) => moment(next_run_at)],
            [t("Last result", "지난 결과"), ({ last_job, last_result }) =>
              last_job ? <a href={linkTo("jobs", last_job)}>{last_result}</a> : last_result ?? "–"],
            [t("Set aside", "제외한 예제"), ({ set_aside }) =>
              set_aside.map(({ corpus, from, to }) =>
                `${corpus} ${from}–${to}`
              ).join(", ") || "–"],
            actionsColumn((schedule) => (
              <>
                <Action run={() => client.runSchedule(schedule.name).then(reload)}>
                  {t("Run now", "지금 실행")}
                </Action>
                <Action
                  run={() =>
                    startFrom(editable(schedule))}
                >
                  {t("Edit", "고치기")}
                </Action>
                <Delete
                  name={schedule.name}
                  run={() =>
                    client.delete("schedules", schedule.name).then(reload)}
                />
              </>
            )),
          ]}
        />
      </Card>
      <Card
        title={start.name
          ? t(`Edit ${start.name}`, `${start.name} 고치기`)
          : t("New schedule", "새 예약")}
      >
        <TrainingForm
          key={round}
          schema={named(bodySchema(SAVE))}
          start={start}
          submit={t("Save", "저장")}
          onSubmit={save}
        />
      </Card>
    </>
  );
}
