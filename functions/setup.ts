import { STARTERS } from "../core/formats/starters.ts";
import * as catalogue from "../core/tasks/registry.ts";
import { provideEncoder } from "./_shared/encoder.ts";
import { readSettings } from "./_shared/settings.ts";
import { openRuntime, showFirstKey } from "./_shared/setup.ts";
import { openTraining } from "./_shared/training.ts";

/** All that a first start does to a database, with no server. */
export async function setUp(): Promise<void> {
  await using runtime = await openRuntime(readSettings(), STARTERS);
  await using training = await openTraining(runtime, catalogue);
  await showFirstKey(runtime);
  await provideEncoder(training, () => training.drivers[0].run());
}
