import { useWidth } from "../hooks.ts";
import { nameOf, number, t } from "../words.ts";

export type Series = Map<string, { step: number; value: number }[]>;

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [240, 48, 16, 10, 26];

/** About `count` round numbers that cover the range. */
function ticksOver(low: number, high: number, count: number, least = 0): number[] {
  const rough = Math.max(least, (high - low) / count || Math.abs(high) / count || 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * [1, 2, 5, 10].find((times) => times * power >= rough)!;
  const first = Math.floor(low / gap);
  const length = Math.max(2, Math.ceil(high / gap) - first + 1);
  return Array.from({ length }, (_, index) => (first + index) * gap);
}

function rangeOf(values: number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

const scaleOver = (ticks: number[], from: number, to: number) => (value: number) =>
  +(from + (to - from) * (value - ticks[0]) / (ticks.at(-1)! - ticks[0])).toFixed(1);

/** Metrics against the job's steps. */
export function Chart({ series }: { series: Series }) {
  const { ref, width } = useWidth();
  const all = [...series.values()].flat();
  const steps = ticksOver(...rangeOf(all.map(({ step }) => step)), Math.max(3, width / 110), 1);
  const values = ticksOver(...rangeOf(all.map(({ value }) => value)), 5);
  const [x, y] = [scaleOver(steps, LEFT, width - RIGHT), scaleOver(values, HEIGHT - BOTTOM, TOP)];
  const story = [...series].map(([name, points]) =>
    `${nameOf(name)}: ${number(points[0].value)} → ${number(points.at(-1)!.value)}`
  );
  return (
    <div class="chart" ref={ref}>
      <svg width="100%" height={HEIGHT} role="img" aria-label={story.join("; ")}>
        {values.map((value) => (
          <g key={value}>
            <line x1={LEFT} x2={width - RIGHT} y1={y(value)} y2={y(value)} />
            <text x={LEFT - 8} y={y(value) + 4} text-anchor="end">{number(value)}</text>
          </g>
        ))}
        {steps.map((step) => (
          <text key={step} x={x(step)} y={HEIGHT - 6} text-anchor="middle">{number(step)}</text>
        ))}
        {[...series].map(([name, points], index) => (
          <g key={name} data-colour={index % 6}>
            <polyline
              points={points.map(({ step, value }) => `${x(step)},${y(value)}`).join(" ")}
            />
            <circle cx={x(points.at(-1)!.step)} cy={y(points.at(-1)!.value)} r={3.5} />
          </g>
        ))}
      </svg>
      <p class="legend">
        {[...series].map(([name, points], index) => (
          <span key={name} data-colour={index % 6}>
            {nameOf(name)} <b>{number(points.at(-1)!.value)}</b>
          </span>
        ))}
        <small class="hint">{t("by step", "가로축은 스텝")}</small>
      </p>
    </div>
  );
}
