import { Graph, layout } from "@dagrejs/dagre";
import { useId, useMemo } from "preact/hooks";
import { useWidth } from "../hooks.ts";
import { labelOf, language, t } from "../words.ts";
import { paletteOf } from "./marked.tsx";

export type Triple = { subject: string; predicate: string; object: string };
type Point = { x: number; y: number };

/** A larger drawing cannot be read, and takes seconds to lay out. */
const MAX_DRAWN = 60;
const MAX_LABEL = 32;
const NODE_HEIGHT = 32;
const pen = document.createElement("canvas").getContext("2d")!;

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > MAX_LABEL ? `${letters.slice(0, MAX_LABEL - 1).join("")}…` : text;
}

function widthOf(text: string): number {
  pen.font = `500 14px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(shortened(text)).width;
}

function laidOut(triples: Triple[], rankdir: "LR" | "TB") {
  const graph = new Graph({ multigraph: true })
    .setGraph({ rankdir, nodesep: 16, edgesep: 12, ranksep: 44, marginx: 4, marginy: 4 });
  // By number, since the library keys objects by id, and a name may be `constructor`.
  const names = [...new Set(triples.flatMap(({ subject, object }) => [subject, object]))];
  const nodes = names.map((name) => ({
    name,
    width: widthOf(name) + 24,
    height: NODE_HEIGHT,
    x: 0,
    y: 0,
  }));
  nodes.forEach((node, index) => graph.setNode(`${index}`, node));
  const edges = triples.map(({ subject, predicate, object }, index) => {
    const size = { width: widthOf(predicate) * 0.86 + 8, height: 18 };
    const edge = { predicate, ...size, labelpos: "c", x: 0, y: 0, points: [] as Point[] };
    graph.setEdge(`${names.indexOf(subject)}`, `${names.indexOf(object)}`, edge, `${index}`);
    return edge;
  });
  layout(graph);
  const { width, height } = graph.graph() as { width: number; height: number };
  return { nodes, edges, width, height };
}

/** Rounds each corner, between the middles of its two sides. */
function curveThrough([first, ...rest]: Point[]): string {
  const bends = rest.slice(0, -1).map(({ x, y }, index) =>
    `Q${x} ${y} ${(x + rest[index + 1].x) / 2} ${(y + rest[index + 1].y) / 2}`
  );
  const start = `M${first.x} ${first.y}L${(first.x + rest[0].x) / 2} ${(first.y + rest[0].y) / 2}`;
  return `${start}${bends.join("")}L${rest.at(-1)!.x} ${rest.at(-1)!.y}`;
}

interface GraphProps {
  triples: Triple[];
  entities?: { text: string; type?: string }[];
}

export function Drawing({ triples, entities = [] }: GraphProps) {
  const [{ ref, width: room }, arrow] = [useWidth(), useId()];
  const drawn = triples.slice(0, MAX_DRAWN)
    .map((triple) => ({ ...triple, predicate: labelOf(triple.predicate) }));
  const ways = useMemo(() => [laidOut(drawn, "LR"), laidOut(drawn, "TB")], [triples, language]);
  const { nodes, edges, width, height } = ways[0].width <= Math.max(room, ways[1].width)
    ? ways[0]
    : ways[1];
  const scale = Math.min(1, Math.max(0.7, room / width));
  const facts = drawn.map(({ subject, predicate, object }) =>
    `${subject}, ${predicate}, ${object}`
  );
  const colourOf = paletteOf(entities);
  const typeOf = (name: string) => entities.find(({ text }) => text === name)?.type;
  return (
    <div class="graph" ref={ref} tabIndex={0} role="img" aria-label={facts.join("; ")}>
      <svg viewBox={`0 0 ${width} ${height}`} width={width * scale} height={height * scale}>
        <marker
          id={arrow}
          refX="7"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {edges.map(({ points }, index) => (
          <path key={index} class="edge" d={curveThrough(points)} marker-end={`url(#${arrow})`} />
        ))}
        {edges.map(({ predicate, x, y, width }, index) => (
          <g key={index} class="predicate" transform={`translate(${x} ${y})`}>
            <rect x={-width / 2} y={-9} width={width} height={18} rx={4} />
            <text>{shortened(predicate)}</text>
          </g>
        ))}
        {nodes.map(({ name, x, y, width }) => (
          <g
            key={name}
            class="node"
            data-colour={colourOf(typeOf(name))}
            transform={`translate(${x} ${y})`}
          >
            <title>{name}</title>
            <rect x={-width / 2} y={-NODE_HEIGHT / 2} width={width} height={NODE_HEIGHT} rx={16} />
            <text>{shortened(name)}</text>
          </g>
        ))}
      </svg>
      {triples.length > MAX_DRAWN && (
        <p class="hint">
          {t(
            `The first ${MAX_DRAWN} of ${triples.length} facts.`,
            `사실 ${triples.length}개 가운데 처음 ${MAX_DRAWN}개입니다.`,
          )}
        </p>
      )}
    </div>
  );
}
