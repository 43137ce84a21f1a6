// Checked, never run: each `@ts-expect-error` fails the check if its line compiles.
import type { Client } from "../../library/client.ts";

declare const ieum: Client;

const { triples } = await ieum.predict("extract-relations", { text: "Bo lives in Oslo." });
(await ieum.predict("graph-to-text", { triples })).text satisfies string;
(await ieum.predictAll("classify", [{ text: "Fine." }]))[0].labels[0].score satisfies number;
(await ieum.predict<{ text: string }>("graph-to-text", { triples })).text satisfies string;
(await ieum.predict("a-task-of-your-own", { anything: 1 })).model satisfies string;

// @ts-expect-error A misspelt field.
await ieum.predict("classify", { txet: "Fine." });
// @ts-expect-error A value that is none of the choices.
await ieum.predict("graph-to-text", { triples, style: "loud" });
// @ts-expect-error Another task's result.
(await ieum.predict("classify", { text: "Fine." })).triples;
// @ts-expect-error A missing field.
await ieum.train({ task: "classify", model: "router" });
