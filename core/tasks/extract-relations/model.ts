import type { RelationsConfig } from "../../models/relations/survey.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";

export interface ExtractorConfig extends RelationsConfig {
  /** Absent with a pretrained encoder. */
  network?: TransformerConfig;
  /** It reads several sentences at once, and pairs mentions across them. */
  documents?: boolean;
  /** The relations that a copy of an earlier version's pair head scores. */
  kept?: string[];
  /** The relations that are returned only where they are asserted. */
  asserted?: string[];
  /** For a broad relation, those that are kinds of it. */
  narrower?: Record<string, string[]>;
  rules: string;
  /** The least score of a triple that is returned. */
  threshold: number;
  /** Types that examples with all of their entities list. Of other types, they say nothing. */
  closedTypes: string[];
}
