import { embed } from "../../core/tasks/embed/index.ts";
import { standalone } from "../_shared/app.ts";
import { inferenceRoutes } from "../_shared/inference.ts";
import { embeddingRoutes } from "./routes.ts";

export default standalone((app, runtime) => {
  inferenceRoutes(app, runtime, embed);
  embeddingRoutes(app, runtime);
});
