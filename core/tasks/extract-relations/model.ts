import type { RelationsConfig } from "../../models/relations/survey.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";

export interface ExtractorConfig extends RelationsConfig {
  /** Absent with a pretrained encoder. */
  network?: TransformerConfig;
  /** Of the pair head's layers. Release 0.2's head had no such setting, and its words were whole. */
  pairWidth?: number;
  /** It reads several sentences at once, and pairs mentions across them. */
  documents?: boolean;
  /** The relations that a copy of an earlier version's pair head scores. */
  kept?: string[];
  rules: string;
  /** The least score of a triple that is returned. */
  threshold: number;
  /** Types that examples with all of their entities list. Of other types, they say nothing. */
  closedTypes: string[];
}
