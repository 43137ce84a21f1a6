import { graphToText } from "../../core/tasks/graph-to-text/index.ts";
import { standalone } from "../_shared/app.ts";
import { inferenceRoutes } from "../_shared/inference.ts";

// The lexicon and the field encoder together would not fit Supabase's 256 MB.
const lean: typeof graphToText = { ...graphToText, isLean: true };

export default standalone((app, runtime) => inferenceRoutes(app, runtime, lean));
