import { useDraft } from "../hooks.ts";
import { Copy } from "../parts/controls.tsx";
import { Card, Heading } from "../parts/layout.tsx";
import { type Operation, type Schema, schemasOf } from "../schema.ts";
import { openApi, operations, role, SERVER, storedKey } from "../session.ts";
import { said, t } from "../words.ts";
import { curlFor } from "./curl.ts";
import { typeOf } from "./type.ts";

function Shape({ title, schema }: { title: string; schema?: Schema }) {
  if (!schema) return null;
  const lines = typeOf(schema).split("\n").map((line, at) => (
    <span key={at} class={/^ *\/\//.test(line) ? "hint" : undefined}>{`${line}\n`}</span>
  ));
  return (
    <>
      <h3>{title}</h3>
      <pre tabIndex={0}>{lines}</pre>
    </>
  );
}

/** The README exports the admin key under the first name, and the command line reads both. */
const variable = () => role === "admin" ? "IEUM_ADMIN_KEY" : "IEUM_KEY";

function Route({ operation }: { operation: Operation }) {
  const [method, path] = operation.on.split(" ");
  const { query, body, result } = schemasOf(operation);
  const others = (content = {}) =>
    Object.keys(content).filter((type) => type !== "application/json").join(", ");
  const [[status, response]] = Object.entries(operation.responses);
  const documents = body && others(operation.requestBody?.content);
  const curl = curlFor(operation, operations, SERVER, variable());
  const notes = [
    [t("Key", "키"), operation["x-scope"]],
    [t("Takes", "받는 형식"), others(operation.requestBody?.content)],
    [t("Gives", "주는 형식"), others(response.content)],
    [t("Status", "상태"), status],
  ];
  return (
    <details class="route">
      <summary>
        <span class="badge" data-word={method}>{method}</span> <code>{path}</code>{" "}
        <span class="hint">{operation.summary.split(/(?= \(many inputs\)$)/).map(said)}</span>
      </summary>
      <p class="hint">
        {notes.filter(([, value]) => value).map((note) => note.join(": ")).join(" · ")}
      </p>
      <pre class="curl" tabIndex={0}>{curl}</pre>
      <Copy text={curl} />
      <Shape title={t("JSON body", "JSON 본문")} schema={body} />
      <Shape
        title={documents
          ? t("Query, only with a body of another type", "쿼리 (본문이 다른 형식일 때만)")
          : t("Query", "쿼리")}
        schema={query}
      />
      <Shape title={t("Result", "결과")} schema={result} />
    </details>
  );
}

export function Reference() {
  const [sought, setSought] = useDraft("reference", "");
  const matches = (text: string) => text.toLowerCase().includes(sought.trim().toLowerCase());
  const found = operations.filter(({ on, summary }) =>
    matches(`${on} ${summary} ${said(summary)}`)
  );
  const types = Object.entries(openApi.components.schemas).filter(([name]) => matches(name));
  return (
    <>
      <Heading
        title="API"
        about={t(
          "Routes under /v1 need the header Authorization: Bearer KEY. An error is a Problem",
          "/v1 아래의 경로에는 Authorization: Bearer KEY 헤더가 필요합니다. 오류는 Problem 형식입니다",
        )}
      >
        <a href="openapi.json">openapi.json</a>
      </Heading>
      <Card title={t("Routes", "경로")}>
        <p class="actions">
          <span class="hint">
            {t(
              `The commands read your key from ${variable()}.`,
              `명령은 ${variable()} 환경 변수에서 키를 읽습니다.`,
            )}
          </span>
          <Copy text={`export ${variable()}='${storedKey()!.replaceAll("'", "'\\''")}'`}>
            {t("Copy the line that sets it", "변수를 설정하는 줄 복사")}
          </Copy>
        </p>
        <label class="field">
          <span>{t("Search", "찾기")}</span>
          <input
            type="search"
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
        </label>
        <div>{found.map((operation) => <Route key={operation.on} operation={operation} />)}</div>
      </Card>
      {types.length > 0 && (
        <Card title={t("Types", "자료형")}>
          <div>
            {types.map(([name, schema]) => (
              <details class="route" key={name}>
                <summary>
                  <code>{name}</code>
                </summary>
                <Shape title={name} schema={schema} />
              </details>
            ))}
          </div>
        </Card>
      )}
    </>
  );
}
