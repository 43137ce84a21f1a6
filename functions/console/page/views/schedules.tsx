import { useState } from "preact/hooks";
import { type api, type BodyOf, IeumError, isUnfinished } from "../../../../library/client.ts";
import { Refusal, worded } from "../faults.ts";
import { named, type Values } from "../fields/schemas.ts";
import { useDraft, useLoad } from "../hooks.ts";
import { Action, Delete, Message } from "../parts/controls.tsx";
import { actionsColumn, Card, Heading, List } from "../parts/layout.tsx";
import { bodySchema, client, linkTo } from "../session.ts";
import { moment, t } from "../words.ts";
import { Outcome } from "./outcome.tsx";
import { TrainingForm } from "./training-form.tsx";

const SAVE = "PUT /v1/schedules/{name}";

interface Draft {
  values: Values;
  /** The name that it had, unless it is new. */
  editing?: string;
}

function blank(): Draft {
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return { values: { task: "classify", cron: "0 3 * * *", timezone } };
}

function draftOf(schedule: api.Schedule): Draft {
  const fields = named(bodySchema(SAVE)).properties!;
  const { name, corpora, validation } = schedule;
  const values = {
    ...Object.fromEntries(Object.entries(schedule).filter(([field]) => field in fields)),
    corpora: corpora.map((each) =>
      typeof each !== "string" && each.weight === 1 ? each.name : each
    ),
    validation: validation && [validation].flat(),
  };
  return { values, editing: name };
}

const exists = (name: string) =>
  client.schedule(name).then(Boolean, (error) => {
    if (error instanceof IeumError && error.problem.code === "not_found") return false;
    throw error;
  });

/** The route replaces any schedule of that name, which only an edit of that one may do. */
async function save({ values: { name: typed, ...request }, editing }: Draft): Promise<void> {
  const name = `${typed}`.normalize();
  if (name !== editing && await exists(name)) {
    const message = t(
      "A schedule has this name already. Edit that one, or choose another name.",
      "같은 이름의 예약이 이미 있습니다. 그 예약을 고치거나 다른 이름을 쓰세요.",
    );
    throw new Refusal([{ pointer: "/name", message }]);
  }
  await client.schedule(name, request as BodyOf<typeof SAVE>);
  if (editing && editing !== name) await client.delete("schedules", editing);
}

function LastJob({ id }: { id: string }) {
  const { value: job } = useLoad(() => client.job(id), [id], isUnfinished);
  return job && (
    <div class="last-job">
      <Outcome {...job} />
      <a href={linkTo("jobs", id)}>{t("See the job", "작업 보기")}</a>
    </div>
  );
}

function LastResult({ last_job, last_result }: api.Schedule) {
  if (!last_result) return "–";
  if (last_result.startsWith("waiting for job")) {
    return t("It waits for another job on its model.", "같은 모델의 다른 작업을 기다립니다.");
  }
  const isOfJob = last_job && (last_result.includes(last_job) || / live: /.test(last_result));
  return isOfJob ? <LastJob id={last_job} /> : <Message {...worded(last_result, "")} />;
}

const setAside = ({ set_aside }: api.Schedule) =>
  set_aside.map(({ corpus, from, to }) => `${corpus} ${from}–${to}`).join(", ") || "–";

export function Schedules() {
  const [draft, setDraft] = useDraft("schedule", blank());
  const [saves, setSaves] = useState(0);
  const { editing } = draft;
  const actions = (reload: () => void) => (schedule: api.Schedule) => (
    <>
      <Action run={() => client.runSchedule(schedule.name).then(reload)}>
        {t("Run now", "지금 실행")}
      </Action>
      <Action run={() => setDraft(draftOf(schedule))}>{t("Edit", "고치기")}</Action>
      <Delete
        name={schedule.name}
        run={async () => {
          await client.delete("schedules", schedule.name);
          if (editing === schedule.name) setDraft(blank());
          reload();
        }}
      />
    </>
  );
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
          version={saves}
          columns={(reload) => [
            [t("Name", "이름"), ({ name }) => name],
            [t("Model", "모델"), ({ model }) => model],
            [t("When", "주기"), ({ cron, timezone }) => (
              <span>
                <code>{cron}</code> {timezone}
              </span>
            )],
            [t("Next", "다음 실행"), ({ next_run_at }) => moment(next_run_at)],
            [t("Last result", "지난 결과"), (schedule) => <LastResult {...schedule} />],
            [t("Set aside", "제외한 예제"), setAside],
            actionsColumn(actions(reload)),
          ]}
        />
      </Card>
      <Card
        title={editing ? t(`Edit ${editing}`, `${editing} 고치기`) : t("New schedule", "새 예약")}
        opened={editing}
      >
        <TrainingForm
          schema={named(bodySchema(SAVE))}
          values={draft.values}
          onChange={(values) => setDraft({ values, editing })}
          submit={t("Save", "저장")}
          onSubmit={async () => {
            await save(draft);
            setDraft(blank());
            setSaves(saves + 1);
            scrollTo(0, 0);
          }}
          also={editing && <Action run={() => setDraft(blank())}>{t("Cancel", "취소")}</Action>}
        />
      </Card>
    </>
  );
}
