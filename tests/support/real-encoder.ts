/** Tests on the real shared encoder, which CI downloads once and a mock hub then serves. */
import { download, MULTILINGUAL } from "../../fixtures/recipes/hub.ts";
import { provideEncoder } from "../../functions/_shared/encoder.ts";
import { mockHub } from "../pretrained/mock-hub.ts";
import { testServer } from "./server.ts";

const ignore = Deno.env.get("IEUM_TEST_HUB") !== "1";
const reason = ignore ? " (set IEUM_TEST_HUB=1 to download it)" : "";

/** `run` gets the client of a server whose defaults have moved to the encoder. */
export function testOnEncoder(subject, run) {
  Deno.test(`${subject} on the shared encoder${reason}`, { ignore }, async (t) => {
    Deno.env.delete("HF_HUB_OFFLINE");
    await using server = await testServer({ IEUM_WORKER: "off" });
    const { client, training } = server;
    {
      await using _ = await mockHub(await download(MULTILINGUAL));
      const request = { source: "acme/tiny", revision: "main", languages: ["ko", "en"] };
      await provideEncoder(training, () => training.drivers[0].run(), request);
    }
    await run(t, client);
  });
}
