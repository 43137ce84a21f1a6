import * as catalogue from "../../core/tasks/registry.ts";
import { standalone } from "../_shared/app.ts";
import { openTraining } from "../_shared/training.ts";
import { modelRoutes } from "./routes.ts";

export default standalone(async (app, runtime) => {
  modelRoutes(app, runtime, await openTraining(runtime, catalogue));
});
