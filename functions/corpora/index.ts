import { standalone } from "../_shared/app.ts";
import { corpusRoutes } from "./routes.ts";

export default standalone(corpusRoutes);
