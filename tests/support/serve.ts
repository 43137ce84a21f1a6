/** The server as a process of its own, with the toy task too. It prints its URL when it is ready. */
import { readSettings } from "../../functions/_shared/settings.ts";
import { startServer } from "../../functions/server.ts";
import { REGISTRY } from "./server.ts";

console.log((await startServer(readSettings(), { registry: REGISTRY })).url);
