import { classifyRelation } from "../../core/tasks/classify-relation/index.ts";
import { extractRelations } from "../../core/tasks/extract-relations/index.ts";
import { wordVectors } from "../../core/tasks/word-vectors/index.ts";
import { standalone } from "../_shared/app.ts";
import { inferenceRoutes } from "../_shared/inference.ts";
import { ruleRoutes } from "./routes.ts";

export default standalone((app, runtime) => {
  inferenceRoutes(app, runtime, extractRelations);
  inferenceRoutes(app, runtime, classifyRelation);
  inferenceRoutes(app, runtime, wordVectors);
  ruleRoutes(app, runtime);
});
