import { z } from "zod";
import type { CnnOptions } from "../classifier/options.ts";

const weight = (of: string) => z.number().min(0).max(100).default(0.1).describe(`Of ${of}.`);

export const vaeOptions = z.object({
  hidden: z.int().min(4).max(1_024).default(200),
  latent: z.int().min(1).max(1_024).default(200),
  max_length: z.int().min(4).max(256).default(64).describe("Of a generated text, in subwords."),
  vae_epochs: z.number().positive().max(1_000).optional()
    .describe("Passes that the VAE makes alone. By default 2, or more for a small corpus."),
  vae_batch_size: z.int().min(1).max(4_096).default(32),
  rounds: z.int().min(1).max(1_000_000).optional()
    .describe("Of the three alternating updates. By default from 60 to 400, by the corpus's size."),
  free_nats: z.number().min(0).max(1_000).default(10)
    .describe("The KL of a text that goes unpunished, so that the posterior does not collapse."),
  generated_weight: weight("generated texts in the discriminator's loss"),
  entropy_weight: weight("the discriminator's entropy on generated texts"),
  attribute_weight: weight("the discriminator's verdict in the generator's loss"),
  latent_weight: weight("the reconstruction of the latent in the generator's loss"),
});

/** Those that say how long one job trains, and are no setting of its model. */
export const VAE_JOB_OPTIONS = ["vae_epochs", "vae_batch_size", "rounds"] as const;

export type VaeOptions = CnnOptions & z.infer<typeof vaeOptions>;
