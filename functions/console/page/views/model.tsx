import type { api } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { Action, Delete, When } from "../parts/controls.tsx";
import { actionsColumn, Badge, Card, Heading, Table } from "../parts/layout.tsx";
import { sampleOf, scoreOf } from "../parts/scores.tsx";
import { client, go, save, trainingOf } from "../session.ts";
import { moment, nameOf, number, t, titleOf } from "../words.ts";
import { Comparison } from "./comparison.tsx";

function Versions(
  { model: { name, task, live, versions }, reload }: { model: api.Model; reload(): void },
) {
  const headline = useLoad(() => trainingOf(task)).value?.headline ?? "";
  const scored = ({ metrics }: api.Model["versions"][0]) => {
    const [score, count] = [scoreOf(headline, metrics[headline]), number(sampleOf(metrics) ?? 0)];
    if (!(headline in metrics)) return score;
    return `${nameOf(headline)} ${t(`${score} on ${count} inputs`, `${score} (입력 ${count}개)`)}`;
  };
  const actions = ({ version }: { version: number }) => (
    <>
      {version !== live && (
        <Action run={() => client.setLive(name, version).then(reload)}>
          {version < (live ?? 0) ? t("Roll back", "되돌리기") : t("Make live", "서비스에 반영")}
        </Action>
      )}
      <Action
        run={() => save(`${name}-${version}.safetensors`, client.exportModel(`${name}@${version}`))}
      >
        {t("Export", "내보내기")}
      </Action>
      {version !== live && (
        <Delete
          name={`${name}@${version}`}
          run={() => client.deleteVersion(name, version).then(reload)}
        />
      )}
    </>
  );
  return (
    <Table
      rows={versions.toSorted((a, b) => b.version - a.version)}
      id="version"
      columns={[
        [
          t("Version", "버전"),
          ({ version }) => <>{version} {version === live && <Badge word="live" />}</>,
        ],
        [t("Origin", "출처"), ({ origin }) => titleOf(origin)],
        [t("Score when made", "만들 때의 점수"), scored],
        [t("Created", "만든 때"), ({ created_at }) => moment(created_at)],
        [t("Weights", "가중치"), ({ sha256 }) => <code title={sha256}>{sha256.slice(0, 10)}</code>],
        actionsColumn(actions),
      ]}
    />
  );
}

export function Model({ name }: { name: string }) {
  const loaded = useLoad(() => client.model(name));
  return (
    <When loaded={loaded}>
      {(model) => (
        <>
          <Heading title={name} about={titleOf(model.task)}>
            <Delete
              name={name}
              run={() => client.delete("models", name).then(() => go("models"))}
            />
          </Heading>
          <Card title={t("Versions", "버전")}>
            <Versions model={model} reload={loaded.reload} />
            {model.versions.length > 1 && (
              <p class="hint">
                {t(
                  "Each was scored on inputs of its own, so these scores cannot be compared. Score two on one corpus below.",
                  "버전마다 다른 입력으로 잰 점수라 서로 견줄 수 없습니다. 아래에서 같은 말뭉치로 채점하세요.",
                )}
              </p>
            )}
          </Card>
          {model.versions.length > 0 && <Comparison key={model.versions.length} model={model} />}
        </>
      )}
    </When>
  );
}
