import { useState } from "preact/hooks";
import type { api } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { Action, Form } from "../parts/controls.tsx";
import { amended, Fields, someOf, type Values } from "../parts/fields.tsx";
import { actionsColumn, Card, Heading, List } from "../parts/layout.tsx";
import { allModels, bodySchema, client, namesOf } from "../session.ts";
import { number, said, t } from "../words.ts";

interface KeyFormProps {
  /** Without it, the form makes a new key. */
  editing?: api.Key;
  onDone(made?: api.NewKey): void;
}

function KeyForm({ editing, onDone }: KeyFormProps) {
  const { value: stored } = useLoad(allModels);
  const [values, setValues] = useState<Values>(
    editing
      ? {
        ...editing,
        inputs_per_minute: editing.inputs_per_minute ?? undefined,
        unlimited: editing.inputs_per_minute === null,
      }
      : { scope: "inference" },
  );
  const { name, scope, origins = [], models, inputs_per_minute } = values as api.KeyRequest;
  const hasRules = scope === "inference";
  const schema = amended(bodySchema("POST /v1/keys"), {
    models: someOf([...new Set(["*", "rules", ...namesOf(stored), ...editing?.models ?? []])]),
    unlimited: { type: "boolean", default: false },
    ...values.unlimited === true && { inputs_per_minute: null },
    ...editing && { name: null, scope: null },
    ...!hasRules && { origins: null, models: null, inputs_per_minute: null, unlimited: null },
  });
  const submit = async () => {
    const rules = {
      origins,
      models,
      inputs_per_minute: values.unlimited ? null : inputs_per_minute,
    };
    if (!editing) return onDone(await client.createKey({ name, scope, ...hasRules && rules }));
    // The server keeps a rule that is left out, which an emptied field does not mean.
    if (!models || rules.inputs_per_minute === undefined) {
      throw new Error(t("Choose the models and a rate limit.", "모델과 사용량 한도를 정하세요."));
    }
    await client.keyRules(name, rules);
    onDone();
  };
  const cancel = editing && <Action run={() => onDone()}>{t("Cancel", "취소")}</Action>;
  return (
    <Card title={editing ? t(`Edit ${name}`, `${name} 고치기`) : t("New key", "새 키")}>
      <Form
        submit={editing ? t("Save", "저장") : t("Create", "만들기")}
        onSubmit={submit}
        also={cancel}
      >
        <Fields schema={schema} value={values} onChange={setValues} />
      </Form>
    </Card>
  );
}

export function Keys() {
  const [{ editing, made, round }, setState] = useState<
    { editing?: api.Key; made?: api.NewKey; round: number }
  >({ round: 0 });
  const ruled = (cell: (key: api.Key) => string) => (key: api.Key) =>
    key.scope === "inference" && cell(key) || "–";
  return (
    <>
      <Heading
        title={t("Keys", "키")}
        about={t(
          "An inference key only runs tasks, a tick key only drives training, and an admin key does everything",
          "inference 키는 과제 실행만, tick 키는 학습 구동만, admin 키는 모든 일을 할 수 있습니다",
        )}
      />
      <Card title={t("All keys", "모든 키")}>
        <List<api.Key>
          fetchPage={(page) => client.keys(page)}
          id="name"
          version={round}
          columns={(reload) => [
            [t("Name", "이름"), ({ name }) => name],
            [t("Scope", "권한"), ({ scope }) => scope],
            [t("Origins", "허용 사이트"), ruled(({ origins }) => origins.join(", "))],
            [t("Models", "모델"), ruled(({ models }) => models.join(", "))],
            [
              t("Inputs a minute", "분당 입력"),
              ruled(({ inputs_per_minute: limit }) => limit ? number(limit) : said("unlimited")),
            ],
            actionsColumn((key) => (
              <>
                {key.scope === "inference" && (
                  <Action run={() => setState({ editing: key, round: round + 1 })}>
                    {t("Edit", "고치기")}
                  </Action>
                )}
                <Action
                  run={() => client.delete("keys", key.name).then(reload)}
                  confirm={t(
                    `Revoke ${key.name}? Whatever uses it stops working.`,
                    `${key.name} 키를 폐기할까요? 이 키를 쓰는 곳은 모두 멈춥니다.`,
                  )}
                >
                  {t("Revoke", "폐기")}
                </Action>
              </>
            )),
          ]}
        />
      </Card>
      <KeyForm
        key={round}
        editing={editing}
        onDone={(made) => setState({ made, round: round + 1 })}
      />
      <div role="status">
        {made && (
          <p class="notice" ref={(notice) => notice?.scrollIntoView({ block: "nearest" })}>
            {t(
              `Copy the key ${made.name} now; it cannot be shown again.`,
              `${made.name} 키를 지금 복사하세요. 다시 볼 수 없습니다.`,
            )}
            <code class="secret">{made.key}</code>
          </p>
        )}
      </div>
    </>
  );
}
