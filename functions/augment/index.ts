import { augment } from "../../core/tasks/augment/index.ts";
import { standalone } from "../_shared/app.ts";
import { inferenceRoutes } from "../_shared/inference.ts";

// The Korean analyser and the shared encoder together would not fit Supabase's 256 MB.
const lean: typeof augment = { ...augment, isLean: true };

export default standalone((app, runtime) => inferenceRoutes(app, runtime, lean));
