/** Every function behind one listener. */
import { threadCount } from "../core/compute/threads/count.ts";
import { STARTERS } from "../core/formats/starters.ts";
import type { Catalogue } from "../core/training/stage.ts";
import { createApp } from "./_shared/app.ts";
import { inferenceRoutes } from "./_shared/inference.ts";
import { listen, listenOnDeploy } from "./_shared/listen.ts";
import { Replicas } from "./_shared/replicas.ts";
import type { App } from "./_shared/route.ts";
import { requireAnyKey, requireServer, type Runtime } from "./_shared/runtime.ts";
import type { Settings } from "./_shared/settings.ts";
import { openRuntime, showFirstKey } from "./_shared/setup.ts";
import { openTraining, type Training } from "./_shared/training.ts";
import { backupRoutes } from "./backup/routes.ts";
import { consoleRoutes } from "./console/routes.ts";
import { corpusRoutes } from "./corpora/routes.ts";
import { embeddingRoutes } from "./embed/routes.ts";
import { jobRoutes } from "./jobs/routes.ts";
import { accessRoute } from "./keys/access.ts";
import { keyRoutes } from "./keys/routes.ts";
import { mcpRoutes } from "./mcp/routes.ts";
import { modelRoutes } from "./models/routes.ts";
import { rejectedRoute } from "./relations/rejected.ts";
import { ruleRoutes } from "./relations/routes.ts";

/** Disposing of it commits the slices under way, and closes the database. */
export interface Service extends AsyncDisposable {
  app: App;
  runtime: Runtime;
  training: Training;
}

export interface Server extends Service {
  url: string;
  /** Only at the start that made it. */
  firstKey?: string;
}

export interface ServerOptions {
  /** A module that exports `tasks` and `makers`. Training threads import it too. */
  registry?: URL;
  /** The folder of models to seed, or null for none. */
  starters?: URL | null;
}

const REGISTRY = new URL("../core/tasks/registry.ts", import.meta.url);

/** Every route, with no listener yet. The built-in worker waits for `training.wake()`. */
export async function openService(
  settings: Settings,
  { registry = REGISTRY, starters = STARTERS }: ServerOptions = {},
): Promise<Service> {
  await using stack = new AsyncDisposableStack();
  const catalogue: Catalogue = await import(registry.href);
  const runtime = stack.use(await openRuntime(settings, starters));
  const threads = settings.IEUM_WORKER === "cron" ? undefined : registry;
  const training = stack.use(await openTraining(runtime, catalogue, threads));
  // A replica computes on WASM, and would round differently from a GPU that is forced.
  if (threads && settings.IEUM_BACKEND !== "webgpu") {
    const most = (settings.IEUM_THREADS ?? threadCount()) - 1;
    runtime.replicas = stack.use(new Replicas(most, settings, runtime.address, registry));
  }

  const app = createApp(runtime);
  const tasks = await Promise.all(Object.values(catalogue.tasks).map((load) => load()));
  for (const task of tasks) inferenceRoutes(app, runtime, task);
  embeddingRoutes(app, runtime);
  ruleRoutes(app, runtime);
  rejectedRoute(app, runtime);
  corpusRoutes(app, runtime, training);
  modelRoutes(app, runtime, training);
  jobRoutes(app, runtime, training);
  backupRoutes(app, runtime, training, starters);
  keyRoutes(app, runtime);
  accessRoute(app, runtime, tasks);
  consoleRoutes(app);
  mcpRoutes(app, runtime, catalogue.tasks);

  const open = stack.move();
  return { app, runtime, training, [Symbol.asyncDispose]: () => open.disposeAsync() };
}

export async function startServer(settings: Settings, options?: ServerOptions): Promise<Server> {
  if (settings.DENO_DEPLOY) requireServer(settings);
  await using stack = new AsyncDisposableStack();
  const { app, runtime, training } = stack.use(await openService(settings, options));
  if (settings.DENO_DEPLOY) await requireAnyKey(runtime);
  const firstKey = settings.DENO_DEPLOY ? undefined : await showFirstKey(runtime);

  const { HOST: hostname, PORT: port } = settings;
  const listener = stack.use(
    await (settings.DENO_DEPLOY ? listenOnDeploy : listen)(hostname, port, app.fetch),
  );
  // Before the listener closes, so that a tick under way is answered with its slice committed.
  stack.defer(async () => void await Promise.all(training.drivers.map((driver) => driver.close())));
  if (settings.IEUM_WORKER === "on") training.wake();

  const host = hostname.includes(":") ? `[${hostname}]` : hostname;
  const open = stack.move();
  const url = `http://${host}:${listener.port}`;
  return {
    url,
    firstKey,
    app,
    runtime,
    training,
    [Symbol.asyncDispose]: () => open.disposeAsync(),
  };
}
