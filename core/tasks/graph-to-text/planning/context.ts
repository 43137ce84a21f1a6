import type { Entity } from "../graph/graph.ts";
import type { LanguageCode } from "../languages.ts";
import type { Frames } from "./frames.ts";
import type { Ledger } from "./ledger.ts";
import type { Phrased } from "./phrasebook.ts";
import type { Profiles } from "./profile.ts";
import type { Circumstances, Statement } from "./senses.ts";

/** What every step of planning one text needs. */
export interface Context {
  language: LanguageCode;
  now: number;
  /** The facts were asked for, so none is left to be implied. */
  isAnswer: boolean;
  kinds: Map<Entity, string | undefined>;
  profiles: Profiles;
  frames: Frames;
  phrased: Map<Statement, Phrased<Statement>>;
  ledger: Ledger;
  circumstancesOf(subject: Entity): Circumstances;
}
