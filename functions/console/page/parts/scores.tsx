/** A model's metrics as people read them. */
import { labelOf, nameOf, number, percent, t } from "../words.ts";
import { type Column, Facts, Table } from "./layout.tsx";

export type Metrics = Record<string, number | undefined>;

const SHARES = /accuracy|precision|recall|f1$|_baseline$|_share$|^(chance|overlap|unsure)$/;
/** These qualify the headline, which shows them, and are no scores of their own. */
const QUALIFIERS = /^live_|_(low|high)$|^(held_out_)?inputs$|:/;
/** A larger matrix fits no screen. */
const MAX_MATRIX = 8;
const MAX_MISTAKES = 15;

export const scoreNames = (metrics: Metrics) =>
  Object.keys(metrics).filter((name) => !QUALIFIERS.test(name));

export const sampleOf = (metrics: Metrics) => metrics.inputs ?? metrics.held_out_inputs;

export function scoreOf(name: string, value?: number): string {
  return value === undefined ? "–" : SHARES.test(name) ? percent(value) : number(value);
}

export function changeOf(name: string, from?: number, to?: number): string {
  if (from === undefined || to === undefined) return "–";
  const sign = to > from ? "+" : "";
  if (!SHARES.test(name)) return sign + number(to - from);
  return sign + number(+(100 * (to - from)).toFixed(1)) + t(" points", "%p");
}

export function Headline({ name, metrics }: { name: string; metrics: Metrics }) {
  const [low, high, rival] = [`${name}_low`, `${name}_high`, `live_${name}`]
    .map((key) => metrics[key] !== undefined && scoreOf(name, metrics[key]));
  const [count, live] = [number(sampleOf(metrics) ?? 0), metrics.live_version];
  if (metrics[name] === undefined) {
    return (
      <p>
        {t(
          "It has no score, because too few examples were given to hold any out.",
          "예제가 적어 검증용으로 떼어 둔 것이 없으므로 점수가 없습니다.",
        )}
      </p>
    );
  }
  const notes = [
    metrics.inputs ? t(`On ${count} inputs.`, `입력 ${count}개로 쟀습니다.`) : t(
      `On ${count} inputs that it was not trained on.`,
      `학습에 쓰지 않은 입력 ${count}개로 쟀습니다.`,
    ),
    low && t(`95% interval: ${low} to ${high}.`, `95% 신뢰 구간: ${low}~${high}.`),
    rival &&
    t(`Version ${live} has ${rival} on the same inputs.`, `같은 입력에서 버전 ${live}: ${rival}.`),
  ];
  return (
    <div>
      <p class="headline">
        {nameOf(name)} <b>{scoreOf(name, metrics[name])}</b>
      </p>
      <p class="hint">{notes.filter(Boolean).join(" ")}</p>
    </div>
  );
}

type Cell = { right: string; given: string; count: number };

function Matrix({ labels, cells }: { labels: string[]; cells: Cell[] }) {
  const cell = (right: string, given: string) => {
    const count = cells.find((each) => each.right === right && each.given === given)?.count;
    const kind = !count ? undefined : right === given ? "right" : "wrong";
    return <td key={given} data-cell={kind}>{number(count ?? 0)}</td>;
  };
  return (
    <div class="scroll-across" tabIndex={0}>
      <table class="matrix">
        <thead>
          <tr>
            <th scope="col">{t("Right ↓ Model →", "정답 ↓ 모델 →")}</th>
            {labels.map((label) => <th key={label} scope="col">{labelOf(label)}</th>)}
          </tr>
        </thead>
        <tbody>
          {labels.map((right) => (
            <tr key={right}>
              <th scope="row">{labelOf(right)}</th>
              {labels.map((given) => cell(right, given))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Which labels were taken for which, from the metrics named `confusion:["right","given"]`. */
export function confusionOf(metrics: Metrics) {
  const cells = Object.entries(metrics).filter(([key]) => key.startsWith("confusion:"))
    .map(([key, count = 0]): Cell => {
      const [right, given] = JSON.parse(key.slice(key.indexOf(":") + 1));
      return { right, given, count };
    });
  const labels = [...new Set(cells.flatMap(({ right, given }) => [right, given]))].sort();
  if (!cells.length) return;
  if (labels.length <= MAX_MATRIX) return <Matrix labels={labels} cells={cells} />;
  return (
    <Table
      rows={cells.filter(({ right, given }) => right !== given).sort((a, b) => b.count - a.count)
        .slice(0, MAX_MISTAKES)}
      empty={t("It made no mistake.", "틀린 것이 없습니다.")}
      columns={[
        [t("Right label", "정답"), ({ right }) => labelOf(right)],
        [
          t("Most often taken for", "자주 헷갈린 레이블"),
          ({ given }) => <span class="name">{labelOf(given)}</span>,
        ],
        [t("Times", "횟수"), ({ count }) => number(count)],
      ]}
    />
  );
}

/** Each label's scores, the weakest first, and then the other metrics. */
export function AllScores({ metrics }: { metrics: Metrics }) {
  const labels = Object.keys(metrics).flatMap((key) => key.match(/^support:(.*)/s)?.[1] ?? [])
    .sort((a, b) => metrics[`f1:${a}`]! - metrics[`f1:${b}`]!);
  const column = (
    name: string,
    heading = nameOf(name),
  ): Column<string> => [heading, (label) => scoreOf(name, metrics[`${name}:${label}`])];
  return (
    <>
      <Facts
        facts={scoreNames(metrics).map((name) => [nameOf(name), scoreOf(name, metrics[name])])}
      />
      {labels.length > 0 && (
        <Table
          rows={labels}
          columns={[
            [t("Label", "레이블"), labelOf],
            column("support", t("Inputs", "입력 수")),
            column("precision"),
            column("recall"),
          ]}
        />
      )}
    </>
  );
}
