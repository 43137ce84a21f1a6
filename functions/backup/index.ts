import { STARTERS } from "../../core/formats/starters.ts";
import * as catalogue from "../../core/tasks/registry.ts";
import { standalone } from "../_shared/app.ts";
import { openTraining } from "../_shared/training.ts";
import { backupRoutes } from "./routes.ts";

export default standalone(async (app, runtime) => {
  backupRoutes(app, runtime, await openTraining(runtime, catalogue), STARTERS);
});
