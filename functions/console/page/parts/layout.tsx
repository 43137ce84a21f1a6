import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Page, PageQuery } from "../../../../library/client.ts";
import { useLoad } from "../hooks.ts";
import { number, said, t } from "../words.ts";
import { When } from "./controls.tsx";

type Titled = { title: string; children?: ComponentChildren };

export function Heading({ title, about, children }: Titled & { about?: string }) {
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        {about && <p class="hint">{about}</p>}
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}

/** `opened` names what a click elsewhere has put in the card, which then comes into view. */
export function Card({ title, opened, children }: Titled & { opened?: unknown }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!opened) return;
    heading.current!.focus({ preventScroll: true });
    heading.current!.scrollIntoView();
  }, [opened]);
  return (
    <section class="card">
      <h2 ref={heading} tabIndex={-1}>{title}</h2>
      {children}
    </section>
  );
}

export function Fold({ title, children }: Titled) {
  return (
    <details>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

export function Badge({ word }: { word: string }) {
  return <span class="badge" data-word={word}>{said(word)}</span>;
}

export function Json({ value }: { value: unknown }) {
  return <pre tabIndex={0}>{JSON.stringify(value, null, 2)}</pre>;
}

export function Facts({ facts }: { facts: [string, ComponentChildren][] }) {
  return (
    <dl class="facts">
      {facts.filter(([, value]) => value).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export type Column<Row> = [heading: string, cell: (row: Row) => ComponentChildren];

export const actionsColumn = <Row,>(cell: Column<Row>[1]): Column<Row> => [
  t("Actions", "동작"),
  (row) => <div class="actions">{cell(row)}</div>,
];

interface TableProps<Row> {
  rows: Row[];
  columns: Column<Row>[];
  empty?: string;
  /** Keeps a row's buttons with it when rows come and go. */
  id?: keyof Row;
}

export function Table<Row>({ rows, columns, empty, id }: TableProps<Row>) {
  if (!rows.length) return <p class="empty">{empty ?? t("None yet.", "아직 없습니다.")}</p>;
  return (
    <table data-wide={columns.length > 4 || undefined}>
      <thead>
        <tr>{columns.map(([heading], at) => <th key={at} scope="col">{heading}</th>)}</tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={id ? row[id] : index}>
            {columns.map(([heading, cell], at) => (
              <td key={at} data-heading={heading}>{cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const PAGE_ROWS = 25;

interface ListProps<Row> {
  fetchPage(query: PageQuery): Promise<Page<Row>>;
  /** The field that the list pages by. */
  id: keyof Row;
  columns(reload: () => void): Column<Row>[];
  empty?: string;
  /** The page is read again when this changes, and every second while a row is live. */
  version?: unknown;
  isLive?(row: Row): boolean;
}

/** One of the server's lists, a page at a time. */
export function List<Row>({ fetchPage, id, columns, empty, version, isLive }: ListProps<Row>) {
  const [trail, setTrail] = useState<PageQuery["after"][]>([]);
  const page = useLoad(
    () => fetchPage({ after: trail.at(-1), limit: PAGE_ROWS }),
    [trail, version],
    ({ data }) => data.some((row) => isLive?.(row)),
  );
  return (
    <When loaded={page}>
      {({ data, has_more }) => (
        <>
          <Table rows={data} columns={columns(page.reload)} empty={empty} id={id} />
          {(has_more || trail.length > 0) && (
            <div class="actions pages">
              <button
                type="button"
                disabled={!trail.length}
                onClick={() => setTrail(trail.slice(0, -1))}
              >
                {t("Previous", "이전")}
              </button>
              {number(trail.length + 1)}
              <button
                type="button"
                disabled={!has_more}
                onClick={() => setTrail([...new Set([...trail, data.at(-1)![id] as string])])}
              >
                {t("Next", "다음")}
              </button>
            </div>
          )}
        </>
      )}
    </When>
  );
}
