import type { ModelData } from "../../formats/model.ts";
import { type Counted, newCharacters, refinePieces, ROUNDS } from "../../text/pieces/learn.ts";
import type { Steps } from "./stepped.ts";

interface Vocabulary {
  /** These keep their numbers, and at most `room` pieces are added. */
  known: string[];
  room: number;
  /** The commonest first. Pieces are learned from the first `maxChunks`. */
  chunks: Counted;
  maxChunks: number;
  mayJoin?(piece: string): boolean;
}

/** The steps that learn a subword vocabulary. `finish` makes the phase's last state of it. */
export function learnPieces(
  state: ModelData,
  { known, room, chunks, maxChunks, mayJoin }: Vocabulary,
  finish: (pieces: string[]) => ModelData | Promise<ModelData>,
): Steps {
  const characters = newCharacters(known, chunks, room / 2);
  const [fixed, most] = [[...known, ...characters], room - characters.length];
  let { learned = [] } = state.config as { learned?: string[] };
  return {
    steps: ROUNDS,
    step(round) {
      learned = refinePieces({ fixed, learned, most }, chunks.slice(0, maxChunks), round, mayJoin);
    },
    save: (done) => done ? finish([...fixed, ...learned]) : { ...state, config: { learned } },
  };
}
