import { type api, type BodyOf, isUnfinished } from "../../../../library/client.ts";
import type { Values } from "../fields/schemas.ts";
import { useDraft } from "../hooks.ts";
import { Badge, Card, Heading, List } from "../parts/layout.tsx";
import { bodySchema, client, go, linkTo } from "../session.ts";
import { moment, t } from "../words.ts";
import { Progress, workOf } from "./job.tsx";
import { TrainingForm } from "./training-form.tsx";

export function Jobs() {
  const [values, setValues] = useDraft<Values>("job", { task: "classify" });
  return (
    <>
      <Heading
        title={t("Training", "학습")}
        about={t("A job goes on after you close this page", "이 화면을 닫아도 작업은 계속됩니다")}
      />
      <Card title={t("Train a model", "모델 학습하기")}>
        <TrainingForm
          schema={bodySchema("POST /v1/jobs")}
          values={values}
          onChange={setValues}
          submit={t("Start", "시작")}
          onSubmit={async () =>
            go("jobs", (await client.train(values as BodyOf<"POST /v1/jobs">)).id)}
        />
      </Card>
      <Card title={t("Jobs", "작업")}>
        <List<api.Job>
          fetchPage={(page) => client.jobs(page)}
          id="id"
          isLive={isUnfinished}
          columns={() => [
            [t("Name", "이름"), ({ id, model }) => <a href={linkTo("jobs", id)}>{model}</a>],
            [t("Work", "내용"), workOf],
            [t("Status", "상태"), ({ status }) => <Badge word={status} />],
            [t("Progress", "진행"), (job) => <Progress {...job} />],
            [t("Started", "시작한 때"), ({ created_at }) => moment(created_at)],
          ]}
        />
      </Card>
    </>
  );
}
