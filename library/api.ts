// deno-fmt-ignore-file
// Written by `deno task api-types` from the OpenAPI document. Do not edit it.

export type Problem = {
  type: string;
  title: string;
  status: number;
  detail: string;
  /** Unlike `detail`, it never changes. */
  code: "malformed" | "unauthorized" | "forbidden" | "not_found" | "conflict" | "too_large" | "invalid_input" | "unreadable_file" | "rate_limited" | "internal" | "unavailable" | "disk_full";
  /** The fields at fault, if it is theirs. */
  errors?: FieldError[];
};

export type FieldError = {
  /** A JSON pointer into the body, or /NAME for a parameter of the path or query. */
  pointer: string;
  code: "required" | "blank" | "wrong_type" | "not_one_of" | "too_small" | "too_big" | "too_short" | "too_long" | "too_few" | "too_many" | "unknown_field" | "invalid";
  detail: string;
  /** The bound that was passed. */
  limit?: number;
};

export type Upload = {
  added: number;
  /** Rows that earlier uploads brought. */
  already_there: number;
  /** Rows that gave a known text another label. */
  relabelled: number;
  /** Rows left out because they were deleted or edited. */
  deleted_before: number;
  total: number;
  skipped: {
    file?: string;
    line: number;
    reason: string;
  }[];
  /** All bad rows; `skipped` lists only the first of very many. */
  skipped_count: number;
  /** Those of the added and relabelled examples. */
  ids: {
    from: number;
    to: number;
  } | null;
};

export type Preview = {
  kind: string;
  /** The file's good examples, with any that the corpus already has. */
  count: number;
  /** The first of them. */
  examples: unknown[];
  skipped: {
    file?: string;
    line: number;
    reason: string;
  }[];
  /** All bad rows; `skipped` lists only the first of very many. */
  skipped_count: number;
};

export type Job = {
  id: string;
  kind: "train" | "evaluate" | "derive" | "import";
  /** For `derive`, the method. */
  task: string;
  /** For `derive`, the corpus that it adds to. */
  model: string;
  base: string | null;
  schedule: string | null;
  /** Those that it reads. */
  corpora: string[];
  /** Those that it validates on, if it names any. */
  validation: string[];
  /** With their defaults filled in. */
  options: Record<string, unknown>;
  status: "queued" | "running" | "paused" | "succeeded" | "failed" | "cancelled";
  phase: string;
  /** Steps committed, over all phases. */
  step: number;
  progress: number;
  seconds_worked: number;
  seconds_left: number | null;
  metrics: Record<string, number>;
  error: string | null;
  /** The model version that the job made. */
  version: number | null;
  promoted: boolean | null;
  /** Why the version did or did not go live. */
  reason: string | null;
  created_at: string;
  updated_at: string;
};

export type Corpus = {
  name: string;
  kind: string;
  total: number;
  /** It holds made-up examples, so it cannot serve for validation. */
  synthetic: boolean;
  created_at: string;
};

export type Example = {
  id: number;
  split: "train" | "validation";
  example?: unknown;
};

export type LabelCounts = {
  data: {
    label: string;
    count: number;
  }[];
};

export type PastUpload = {
  from: number;
  to: number;
  added: number;
  /** Rows that gave a known text another label. */
  relabelled: number;
  /** The file's name, or the method that derived it. */
  source: string | null;
  created_at: string;
};

export type Model = {
  name: string;
  task: string;
  live: number | null;
  versions: {
    version: number;
    /** Covers the weights alone. */
    sha256: string;
    metrics: Record<string, number>;
    origin: "train" | "import" | "upload" | "starter";
    created_at: string;
  }[];
};

export type Task = {
  name: string;
  summary: string;
  /** Models that need no weights. */
  built_in: string[];
  training: {
    corpus_kinds: string[];
    /** The tasks whose models can be a `base`. */
    base_tasks: string[];
    /** The metric that the promotion gate compares; higher wins. */
    headline: string;
    /** The JSON Schema of `options`. */
    options: Record<string, unknown>;
  } | null;
};

export type Method = {
  name: string;
  summary: string;
  /** The tasks whose models can be a `base`. */
  base_tasks: string[];
  /** The JSON Schema of `options`. */
  options: Record<string, unknown>;
};

export type Event = {
  /** Counts from 1, with no gaps. */
  id: number;
  type: string;
  phase: string;
  step: number;
  created_at: string;
  metrics?: Record<string, number>;
  progress?: number;
  examples_per_second?: number;
  seconds_left?: number | null;
  [field: string]: unknown;
};

export type Schedule = {
  task: string;
  model: string;
  corpora: (string | {
    name: string;
    /** How often each of its examples is drawn, relative to those of other corpora. By default 1. */
    weight?: number;
  })[];
  /** Corpora to validate on, in place of the held-out split. */
  validation?: string | string[];
  /** The model to continue from. */
  base?: string;
  /** By default 0. */
  seed?: number;
  /** By default gate. */
  promote?: "gate" | "always" | "never";
  /** These, and the task's own. */
  options?: {
    /** Parallel invocations, whose weights are averaged each round. By default 1. */
    workers?: number;
    /** With a base: the share of draws that are examples it has already seen. By default 0.5. */
    replay?: number;
    [field: string]: unknown;
  };
  name: string;
  cron: string;
  timezone: string;
  min_new_examples: number;
  next_run_at: string;
  last_job: string | null;
  /** How its last run ended, or why it waits. */
  last_result: string | null;
  /** Examples, by their ids, that the gate blamed and that its jobs leave out. */
  set_aside: {
    corpus: string;
    from: number;
    to: number;
  }[];
};

export type Tick = {
  worked: boolean;
  pending: boolean;
  slice?: {
    steps: number;
    load_ms: number;
    save_ms: number;
  };
};

export type NewKey = {
  name: string;
  scope: "admin" | "tick" | "inference";
  origins: string[];
  models: string[];
  inputs_per_minute: number | null;
  created_at: string;
  /** The secret. It is stored as a hash, and cannot be shown again. */
  key: string;
};

export type KeyRequest = {
  name: string;
  scope: "admin" | "tick" | "inference";
  /** The sites whose pages may use the key, or "*". By default none. */
  origins?: string[];
  /** The models that it may use, or "*". By default all, unless it has origins. */
  models?: (string | "*")[];
  /** On all hosts together. By default 600; null for no limit. */
  inputs_per_minute?: number | null;
};

export type Key = {
  name: string;
  scope: "admin" | "tick" | "inference";
  origins: string[];
  models: string[];
  inputs_per_minute: number | null;
  created_at: string;
};

export type KeyRules = {
  /** The sites whose pages may use the key, or "*". By default none. */
  origins?: string[];
  /** The models that it may use, or "*". By default all, unless it has origins. */
  models?: (string | "*")[];
  /** On all hosts together. By default 600; null for no limit. */
  inputs_per_minute?: number | null;
};

export type Access = {
  scope: "admin" | "tick" | "inference";
  /** False if the key is limited to some models. */
  every_model: boolean;
  /** By task, the models that can serve this key now. */
  models: Record<string, string[]>;
};

export interface Routes {
  /** Whether the database and the back end work */
  "GET /health": {
    query: {
      /** `backend` leaves the database alone: loaded models serve without it. By default all. */
      check?: "all" | "backend";
    };
    result: {
      status: "ok";
      database: "embedded" | "server";
      backend: {
        name: string;
        reason: string;
      };
      encoder?: "ready" | "fetching" | "absent";
    };
  };
  /** List the stored phrasings */
  "GET /v1/phrasings": {
    query: {
      after?: string;
      /** By default 100. */
      limit?: number;
    };
    result: {
      data: {
        predicate: string;
        /** Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
        value?: string | number | boolean;
        /** Other predicates of the subject that it states too, each in a slot of its name. */
        with?: string[];
        /** A sentence such as `{subject} ships from {object}`, in English or Korean. */
        template: string;
        key: string;
      }[];
      has_more: boolean;
    };
  };
  /** Add one of the phrasings, or replace the one with its key */
  "PUT /v1/phrasings": {
    body: {
      predicate: string;
      /** Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
      value?: string | number | boolean;
      /** Other predicates of the subject that it states too, each in a slot of its name. */
      with?: string[];
      /** A sentence such as `{subject} ships from {object}`, in English or Korean. */
      template: string;
    };
    result: {
      predicate: string;
      /** Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
      value?: string | number | boolean;
      /** Other predicates of the subject that it states too, each in a slot of its name. */
      with?: string[];
      /** A sentence such as `{subject} ships from {object}`, in English or Korean. */
      template: string;
      key: string;
    };
  };
  /** Delete one of the phrasings */
  "DELETE /v1/phrasings/{key}": object;
  /** State knowledge-graph facts in faithful sentences */
  "POST /v1/graph-to-text": {
    query: {
      /** The language to write. By default that of the question, or else of the facts. */
      language?: "en" | "ko";
      /** Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요. */
      style?: "plain" | "formal" | "polite";
      /** State only the facts that answer this. */
      question?: string;
      /** The entity that is the reader. */
      you?: string;
      /** `name` or `name@version` */
      model?: string;
      stream?: string;
    };
    body: {
      triples?: {
        subject: string;
        predicate: string;
        object: string | number | boolean | null;
        /** More about this one fact, such as `start time` and `end time`. */
        qualifiers?: Record<string, string | number | boolean | null | (string | number | boolean | null)[]>;
        score?: number;
        head?: number;
        tail?: number;
        evidence?: {
          start: number;
          end: number;
        };
      }[];
      /** In place of `triples`: a JSON object, or an array of them. */
      record?: Record<string, unknown> | Record<string, unknown>[];
      /** What to call the record, if it does not name itself. */
      subject?: string;
      /** The language to write. By default that of the question, or else of the facts. */
      language?: "en" | "ko";
      /** Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요. */
      style?: "plain" | "formal" | "polite";
      /** State only the facts that answer this. */
      question?: string;
      /** The entity that is the reader. */
      you?: string;
      /** Your own sentences for some predicates. They win over stored ones and the model. */
      phrasings?: {
        predicate: string;
        /** Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
        value?: string | number | boolean;
        /** Other predicates of the subject that it states too, each in a slot of its name. */
        with?: string[];
        /** A sentence such as `{subject} ships from {object}`, in English or Korean. */
        template: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      text: string;
      language: "en" | "ko";
      /** Where subjects and objects are named in full in `text`. `entity` is as it was sent. */
      mentions: {
        entity: string;
        start: number;
        end: number;
      }[];
      /** The facts that were worded with no help from a trained model. */
      plain: number[];
      /** The facts whose wording was derived from the predicate's name alone. */
      guessed: number[];
      /** The facts that have no words of their own in `text`, and why. */
      unstated: {
        index: number;
        reason: "implied" | "empty" | "housekeeping" | "not_asked";
      }[];
      /** With a `question`: false, with an empty `text`, when no fact answers it. */
      answered?: boolean;
      /** For a `record`: the JSON pointer of the field that each index stands for. */
      fields?: string[];
      model: string;
    };
  };
  /** State knowledge-graph facts in faithful sentences (many inputs) */
  "POST /v1/graph-to-text/batch": {
    body: {
      inputs: {
        triples?: {
          subject: string;
          predicate: string;
          object: string | number | boolean | null;
          /** More about this one fact, such as `start time` and `end time`. */
          qualifiers?: Record<string, string | number | boolean | null | (string | number | boolean | null)[]>;
          score?: number;
          head?: number;
          tail?: number;
          evidence?: {
            start: number;
            end: number;
          };
        }[];
        /** In place of `triples`: a JSON object, or an array of them. */
        record?: Record<string, unknown> | Record<string, unknown>[];
        /** What to call the record, if it does not name itself. */
        subject?: string;
        /** The language to write. By default that of the question, or else of the facts. */
        language?: "en" | "ko";
        /** Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요. */
        style?: "plain" | "formal" | "polite";
        /** State only the facts that answer this. */
        question?: string;
        /** The entity that is the reader. */
        you?: string;
        /** Your own sentences for some predicates. They win over stored ones and the model. */
        phrasings?: {
          predicate: string;
          /** Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
          value?: string | number | boolean;
          /** Other predicates of the subject that it states too, each in a slot of its name. */
          with?: string[];
          /** A sentence such as `{subject} ships from {object}`, in English or Korean. */
          template: string;
        }[];
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        text: string;
        language: "en" | "ko";
        /** Where subjects and objects are named in full in `text`. `entity` is as it was sent. */
        mentions: {
          entity: string;
          start: number;
          end: number;
        }[];
        /** The facts that were worded with no help from a trained model. */
        plain: number[];
        /** The facts whose wording was derived from the predicate's name alone. */
        guessed: number[];
        /** The facts that have no words of their own in `text`, and why. */
        unstated: {
          index: number;
          reason: "implied" | "empty" | "housekeeping" | "not_asked";
        }[];
        /** With a `question`: false, with an empty `text`, when no fact answers it. */
        answered?: boolean;
        /** For a `record`: the JSON pointer of the field that each index stands for. */
        fields?: string[];
        model: string;
      }[];
    };
  };
  /** Find the typed entities of a text, and the relations between them */
  "POST /v1/extract-relations": {
    body: {
      text: string;
      /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
      language?: "ko" | "en";
      /** Triples that score less are left out. By default, the model's own threshold. */
      min_score?: number;
      /** Return only these. */
      relations?: string[];
      /** Rules that every triple must obey, in place of the model's own; "" for none. */
      rules?: string;
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      /** Every mention, in the text's order. */
      entities: {
        text: string;
        type: string;
        start: number;
        end: number;
        score: number;
        /** The index of the fullest mention of the same thing, often its own. */
        entity: number;
      }[];
      triples: {
        subject: string;
        predicate: string;
        object: string;
        score: number;
        /** The subject's index in `entities`. */
        head: number;
        /** The object's index in `entities`. */
        tail: number;
        /** The sentence that states it. */
        evidence: {
          start: number;
          end: number;
        };
      }[];
      model: string;
    };
  };
  /** Find the typed entities of a text, and the relations between them (many inputs) */
  "POST /v1/extract-relations/batch": {
    body: {
      inputs: {
        text: string;
        /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
        language?: "ko" | "en";
        /** Triples that score less are left out. By default, the model's own threshold. */
        min_score?: number;
        /** Return only these. */
        relations?: string[];
        /** Rules that every triple must obey, in place of the model's own; "" for none. */
        rules?: string;
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        /** Every mention, in the text's order. */
        entities: {
          text: string;
          type: string;
          start: number;
          end: number;
          score: number;
          /** The index of the fullest mention of the same thing, often its own. */
          entity: number;
        }[];
        triples: {
          subject: string;
          predicate: string;
          object: string;
          score: number;
          /** The subject's index in `entities`. */
          head: number;
          /** The object's index in `entities`. */
          tail: number;
          /** The sentence that states it. */
          evidence: {
            start: number;
            end: number;
          };
        }[];
        model: string;
      }[];
    };
  };
  /** Name the relation between two marked spans of a text */
  "POST /v1/classify-relation": {
    body: {
      text: string;
      head: {
        start: number;
        end: number;
        /** A type from the model's corpus, if it is known. */
        type?: string;
      };
      tail: {
        start: number;
        end: number;
        /** A type from the model's corpus, if it is known. */
        type?: string;
      };
      /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
      language?: "ko" | "en";
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      /** Best first. */
      labels: {
        label: string;
        score: number;
      }[];
      model: string;
    };
  };
  /** Name the relation between two marked spans of a text (many inputs) */
  "POST /v1/classify-relation/batch": {
    body: {
      inputs: {
        text: string;
        head: {
          start: number;
          end: number;
          /** A type from the model's corpus, if it is known. */
          type?: string;
        };
        tail: {
          start: number;
          end: number;
          /** A type from the model's corpus, if it is known. */
          type?: string;
        };
        /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
        language?: "ko" | "en";
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        /** Best first. */
        labels: {
          label: string;
          score: number;
        }[];
        model: string;
      }[];
    };
  };
  /** Look up a word's skip-gram vector and its nearest words */
  "POST /v1/word-vectors": {
    body: {
      word: string;
      /** How many similar words to list. By default 10. */
      neighbours?: number;
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      /** Null for a word that the model lacks. */
      vector: number[] | null;
      neighbours: {
        word: string;
        similarity: number;
      }[];
      model: string;
    };
  };
  /** Look up a word's skip-gram vector and its nearest words (many inputs) */
  "POST /v1/word-vectors/batch": {
    body: {
      inputs: {
        word: string;
        /** How many similar words to list. By default 10. */
        neighbours?: number;
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        /** Null for a word that the model lacks. */
        vector: number[] | null;
        neighbours: {
          word: string;
          similarity: number;
        }[];
        model: string;
      }[];
    };
  };
  /** Label a text, by sentiment or by any labels that a model was trained on */
  "POST /v1/classify": {
    body: {
      text: string;
      /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
      language?: "ko" | "en";
      /** Names, or {label, description}, to choose among with no training. */
      labels?: (string | {
        label: string;
        description?: string;
      })[];
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      /** Every label, best first, with its probability. */
      labels: {
        label: string;
        score: number;
      }[];
      /** The labels to act on: one, several from a multi-label model, or none when unsure. */
      chosen: string[];
      model: string;
    };
  };
  /** Label a text, by sentiment or by any labels that a model was trained on (many inputs) */
  "POST /v1/classify/batch": {
    body: {
      inputs: {
        text: string;
        /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
        language?: "ko" | "en";
        /** Names, or {label, description}, to choose among with no training. */
        labels?: (string | {
          label: string;
          description?: string;
        })[];
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        /** Every label, best first, with its probability. */
        labels: {
          label: string;
          score: number;
        }[];
        /** The labels to act on: one, several from a multi-label model, or none when unsure. */
        chosen: string[];
        model: string;
      }[];
    };
  };
  /** Write new texts of a label, or rewrite a text under another */
  "POST /v1/generate": {
    body: {
      /** Without it, each latent is written once under every label. */
      label?: string;
      /** How many latents. By default 1. */
      count?: number;
      /** One seed gives the same latents under every label. */
      seed?: number;
      /** A text to rewrite under the label. */
      text?: string;
      /** With `text`: the latents lie evenly between the two texts' own. */
      towards?: string;
      /** Higher is more varied and less fluent. By default 0.7. */
      temperature?: number;
      /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
      language?: "ko" | "en";
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      texts: string[];
      /** The label that each text was written under. */
      labels: string[];
      /** The discriminator's probability that each text has it. */
      scores: number[];
      seed: number;
      model: string;
    };
  };
  /** Write new texts of a label, or rewrite a text under another (many inputs) */
  "POST /v1/generate/batch": {
    body: {
      inputs: {
        /** Without it, each latent is written once under every label. */
        label?: string;
        /** How many latents. By default 1. */
        count?: number;
        /** One seed gives the same latents under every label. */
        seed?: number;
        /** A text to rewrite under the label. */
        text?: string;
        /** With `text`: the latents lie evenly between the two texts' own. */
        towards?: string;
        /** Higher is more varied and less fluent. By default 0.7. */
        temperature?: number;
        /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
        language?: "ko" | "en";
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        texts: string[];
        /** The label that each text was written under. */
        labels: string[];
        /** The discriminator's probability that each text has it. */
        scores: number[];
        seed: number;
        model: string;
      }[];
    };
  };
  /** Answer a multiple-choice question about some passages */
  "POST /v1/answer": {
    body: {
      question: string;
      passages?: {
        /** main (the default), example (보기) or reference. Any other name is a reference. */
        kind?: string;
        /** Plain text, Markdown or simple HTML. */
        text: string;
      }[];
      options: string[];
      /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
      language?: "ko" | "en";
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      /** The index of the best option, from 0. */
      answer: number;
      /** Each option's probability, in the order they were sent. */
      scores: number[];
      /** Sentences and table rows, the most relevant first: all that were read if the passages were reduced, and otherwise up to three. */
      evidence: {
        passage: number;
        start: number;
        end: number;
        text: string;
      }[];
      /** The passages did not fit the model's window. */
      reduced: boolean;
      model: string;
    };
  };
  /** Answer a multiple-choice question about some passages (many inputs) */
  "POST /v1/answer/batch": {
    body: {
      inputs: {
        question: string;
        passages?: {
          /** main (the default), example (보기) or reference. Any other name is a reference. */
          kind?: string;
          /** Plain text, Markdown or simple HTML. */
          text: string;
        }[];
        options: string[];
        /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
        language?: "ko" | "en";
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        /** The index of the best option, from 0. */
        answer: number;
        /** Each option's probability, in the order they were sent. */
        scores: number[];
        /** Sentences and table rows, the most relevant first: all that were read if the passages were reduced, and otherwise up to three. */
        evidence: {
          passage: number;
          start: number;
          end: number;
          text: string;
        }[];
        /** The passages did not fit the model's window. */
        reduced: boolean;
        model: string;
      }[];
    };
  };
  /** Turn a text into a vector */
  "POST /v1/embed": {
    body: {
      text: string;
      /** Picks the default model, embed-ko or embed-en. By default Korean if the text has Hangul. */
      language?: "ko" | "en";
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      embedding: number[];
      tokens: number;
      model: string;
    };
  };
  /** Turn a text into a vector (many inputs) */
  "POST /v1/embed/batch": {
    body: {
      inputs: {
        text: string;
        /** Picks the default model, embed-ko or embed-en. By default Korean if the text has Hangul. */
        language?: "ko" | "en";
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        embedding: number[];
        tokens: number;
        model: string;
      }[];
    };
  };
  /** Have an imported model answer, rewrite or go on with a text */
  "POST /v1/complete": {
    body: {
      text: string;
      /** For a chat model: its instructions. */
      system?: string;
      /** For a chat model: the turns before the text. */
      history?: {
        role: "user" | "assistant";
        content: string;
      }[];
      /** Have a chat model go on with the text, not answer it. */
      raw?: boolean;
      /** By default the model's own setting, or 64. No more than the model has room for. */
      max_tokens?: number;
      /** By default the model's own setting, or 1, which takes the likeliest token each time. */
      beam?: number;
      /** Draw each token at random. The beam must be 1. */
      sampling?: {
        /** Random by default. */
        seed?: number;
        temperature?: number;
        top_k?: number;
        top_p?: number;
      };
      /** The output must be one of these. */
      choices?: string[];
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      text: string;
      /** Whether the model ended the text, or it was cut off. */
      stop: "end" | "length";
      model: string;
    };
  };
  /** Have an imported model answer, rewrite or go on with a text (many inputs) */
  "POST /v1/complete/batch": {
    body: {
      inputs: {
        text: string;
        /** For a chat model: its instructions. */
        system?: string;
        /** For a chat model: the turns before the text. */
        history?: {
          role: "user" | "assistant";
          content: string;
        }[];
        /** Have a chat model go on with the text, not answer it. */
        raw?: boolean;
        /** By default the model's own setting, or 64. No more than the model has room for. */
        max_tokens?: number;
        /** By default the model's own setting, or 1, which takes the likeliest token each time. */
        beam?: number;
        /** Draw each token at random. The beam must be 1. */
        sampling?: {
          /** Random by default. */
          seed?: number;
          temperature?: number;
          top_k?: number;
          top_p?: number;
        };
        /** The output must be one of these. */
        choices?: string[];
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        text: string;
        /** Whether the model ended the text, or it was cut off. */
        stop: "end" | "length";
        model: string;
      }[];
    };
  };
  /** Vary a text by paraphrase, word-vector neighbours, synonyms, antonyms or a round trip */
  "POST /v1/augment": {
    body: {
      text: string;
      /** By default paraphrase: synonyms and reworded phrases, or else another form. */
      method?: "paraphrase" | "embedding" | "synonym" | "antonym" | "round-trip";
      /** The most variants: 3 by default. Fewer come back when fewer pass the checks. */
      count?: number;
      /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
      language?: "ko" | "en";
      /** The most words or phrases to replace in a sentence: 1 by default. */
      words?: number;
      /** How sure a replacement must be. Lower gives more variants, and worse. */
      min_confidence?: number;
      /** The least that a paraphrase may score. */
      min_similarity?: number;
      /** The most that an antonym's variant may score. */
      max_similarity?: number;
      /** The filter: by default embed-ko or embed-en, or else the shared encoder. With null, the word vectors. */
      encoder?: string | null;
      /** The lexicon corpora to use beside what is built in: by default all. */
      lexicons?: string[];
      /** The language of a round trip: by default en for Korean, and de for English. */
      pivot?: string;
      /** The model into the pivot: by default translate-FROM-TO. */
      translator?: string;
      /** The model back: by default `translator` if that is given. */
      back_translator?: string;
      /** The same seed gives the same variants. 0 by default. */
      seed?: number;
      /** Spans that must stay as they are. */
      protect?: {
        start: number;
        end: number;
      }[];
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      variants: {
        text: string;
        /** To the original, of the sentence that changed most. */
        similarity: number;
        /** Where the protected spans now are, in the order sent. */
        protect: {
          start: number;
          end: number;
        }[];
      }[];
      /** Why there is no variant. */
      reason?: string;
      /** The encoder that gave the similarities, or `word-vectors`. */
      filter: string;
      model: string;
    };
  };
  /** Vary a text by paraphrase, word-vector neighbours, synonyms, antonyms or a round trip (many inputs) */
  "POST /v1/augment/batch": {
    body: {
      inputs: {
        text: string;
        /** By default paraphrase: synonyms and reworded phrases, or else another form. */
        method?: "paraphrase" | "embedding" | "synonym" | "antonym" | "round-trip";
        /** The most variants: 3 by default. Fewer come back when fewer pass the checks. */
        count?: number;
        /** Picks the default model. By default, Korean if a fifth of the letters are Hangul. */
        language?: "ko" | "en";
        /** The most words or phrases to replace in a sentence: 1 by default. */
        words?: number;
        /** How sure a replacement must be. Lower gives more variants, and worse. */
        min_confidence?: number;
        /** The least that a paraphrase may score. */
        min_similarity?: number;
        /** The most that an antonym's variant may score. */
        max_similarity?: number;
        /** The filter: by default embed-ko or embed-en, or else the shared encoder. With null, the word vectors. */
        encoder?: string | null;
        /** The lexicon corpora to use beside what is built in: by default all. */
        lexicons?: string[];
        /** The language of a round trip: by default en for Korean, and de for English. */
        pivot?: string;
        /** The model into the pivot: by default translate-FROM-TO. */
        translator?: string;
        /** The model back: by default `translator` if that is given. */
        back_translator?: string;
        /** The same seed gives the same variants. 0 by default. */
        seed?: number;
        /** Spans that must stay as they are. */
        protect?: {
          start: number;
          end: number;
        }[];
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        variants: {
          text: string;
          /** To the original, of the sentence that changed most. */
          similarity: number;
          /** Where the protected spans now are, in the order sent. */
          protect: {
            start: number;
            end: number;
          }[];
        }[];
        /** Why there is no variant. */
        reason?: string;
        /** The encoder that gave the similarities, or `word-vectors`. */
        filter: string;
        model: string;
      }[];
    };
  };
  /** Translate a text, with an imported Marian or T5 model or one that you trained */
  "POST /v1/translate": {
    body: {
      text: string;
      from: string;
      to: string;
      /** 1 by default, which takes the likeliest token each time. */
      beam?: number;
      /** `name` or `name@version` */
      model?: string;
      stream?: boolean;
    };
    result: {
      text: string;
      model: string;
    };
  };
  /** Translate a text, with an imported Marian or T5 model or one that you trained (many inputs) */
  "POST /v1/translate/batch": {
    body: {
      inputs: {
        text: string;
        from: string;
        to: string;
        /** 1 by default, which takes the likeliest token each time. */
        beam?: number;
        /** `name` or `name@version` */
        model?: string;
      }[];
      /** `name` or `name@version` */
      model?: string;
    };
    result: {
      results: {
        text: string;
        model: string;
      }[];
    };
  };
  /** Turn texts into vectors, in OpenAI's protocol */
  "POST /v1/embeddings": {
    body: {
      input: string | string[];
      /** By default shared-encoder. */
      model?: string;
      /** By default float. */
      encoding_format?: "float" | "base64";
      dimensions?: number;
      user?: string;
    };
    result: {
      object: "list";
      data: {
        object: "embedding";
        index: number;
        embedding: number[] | string;
      }[];
      model: string;
      usage: {
        prompt_tokens: number;
        total_tokens: number;
      };
    };
  };
  /** Propose rules from a corpus, or show those that a model obeys */
  "GET /v1/extract-relations/rules": {
    query: {
      corpus?: string;
      model?: string;
    };
    result: {
      rules: string;
      examples_read?: number;
    };
  };
  /** List the sentences of a corpus that a classifier's selector rejected */
  "GET /v1/classify-relation/rejected": {
    query: {
      after?: number | null;
      /** By default 100. */
      limit?: number;
      model: string;
      corpus: string;
    };
    result: {
      data: {
        id: number;
        example?: unknown;
      }[];
      has_more: boolean;
      /** The pairs with a verdict, among those read for this page. */
      judged: number;
    };
  };
  /** Add a file's examples, creating the corpus if need be */
  "POST /v1/corpora/{name}/examples": {
    query: {
      /** New names for labels and types, as in {"P19": "place of birth"}. */
      rename?: string;
      /** For a file with no byte-order mark. By default UTF-8, or CP949 (euc-kr) if it is. */
      encoding?: "utf-8" | "euc-kr" | "windows-1252" | "utf-16le";
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      text_column?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      label_column?: string;
      /** What stands between the labels of a text that has several. */
      label_separator?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      translation_column?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      subject_column?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      predicate_column?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      object_column?: string;
      /** Needed for a new corpus. */
      kind?: "graph-to-text" | "relations" | "labelled-text" | "questions" | "triples" | "text" | "parallel" | "lexicon";
      filename?: string;
      /** Add the rows that were deleted before, too. */
      restore?: string;
    };
    result: Upload;
  };
  /** List examples in upload order */
  "GET /v1/corpora/{name}/examples": {
    query: {
      after?: number | null;
      /** By default 100. */
      limit?: number;
      /** Only examples that contain this text. */
      q?: string;
      /** Only examples with this label, predicate or relation. */
      label?: string;
    };
    result: {
      data: Example[];
      has_more: boolean;
    };
  };
  /** Delete a range of examples, such as one upload's */
  "DELETE /v1/corpora/{name}/examples": {
    query: {
      from?: number | null;
      to?: number | null;
    };
    result: {
      deleted: number;
    };
  };
  /** Read a file as an upload would, and store nothing */
  "POST /v1/corpora/{name}/preview": {
    query: {
      /** New names for labels and types, as in {"P19": "place of birth"}. */
      rename?: string;
      /** For a file with no byte-order mark. By default UTF-8, or CP949 (euc-kr) if it is. */
      encoding?: "utf-8" | "euc-kr" | "windows-1252" | "utf-16le";
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      text_column?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      label_column?: string;
      /** What stands between the labels of a text that has several. */
      label_separator?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      translation_column?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      subject_column?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      predicate_column?: string;
      /** A heading or a JSON key; in a table with no header, a number from 1. */
      object_column?: string;
      /** Needed for a new corpus. */
      kind?: "graph-to-text" | "relations" | "labelled-text" | "questions" | "triples" | "text" | "parallel" | "lexicon";
      filename?: string;
    };
    result: Preview;
  };
  /** Start a job that adds examples made from other corpora or by a model */
  "POST /v1/corpora/{name}/derive": {
    body: {
      method: string;
      corpora?: string[];
      /** The model to use, if the method needs one. */
      base?: string;
      /** By default 0. */
      seed?: number;
      /** The method's own. */
      options?: Record<string, unknown>;
    };
    result: Job;
  };
  /** List corpora */
  "GET /v1/corpora": {
    query: {
      after?: string;
      /** By default 100. */
      limit?: number;
    };
    result: {
      data: Corpus[];
      has_more: boolean;
    };
  };
  /** Describe a corpus */
  "GET /v1/corpora/{name}": {
    result: Corpus;
  };
  /** Delete a corpus that no unfinished job needs */
  "DELETE /v1/corpora/{name}": object;
  /** Count the examples of each label, predicate or relation */
  "GET /v1/corpora/{name}/labels": {
    result: LabelCounts;
  };
  /** List the uploads that can be undone, oldest first */
  "GET /v1/corpora/{name}/uploads": {
    query: {
      after?: number | null;
      /** By default 100. */
      limit?: number;
    };
    result: {
      data: PastUpload[];
      has_more: boolean;
    };
  };
  /** Replace an example with a corrected one, which gets a new id */
  "PUT /v1/corpora/{name}/examples/{id}": {
    body: {
      example: Record<string, unknown>;
    };
    result: Example;
  };
  /** Delete an example */
  "DELETE /v1/corpora/{name}/examples/{id}": object;
  /** Export a corpus as JSON Lines, or one of flat examples as CSV */
  "GET /v1/corpora/{name}/export": {
    query: {
      /** By default jsonl. */
      format?: "jsonl" | "csv";
    };
  };
  /** List models */
  "GET /v1/models": {
    query: {
      after?: string;
      /** By default 100. */
      limit?: number;
    };
    result: {
      data: {
        name: string;
        task: string;
        live: number | null;
      }[];
      has_more: boolean;
    };
  };
  /** Describe a model and its versions */
  "GET /v1/models/{name}": {
    result: Model;
  };
  /** Delete a model that no unfinished job needs */
  "DELETE /v1/models/{name}": object;
  /** Promote a version, or roll back to one */
  "PUT /v1/models/{name}/live": {
    body: {
      version: number;
    };
    result: Model;
  };
  /** Delete a version that is not live */
  "DELETE /v1/models/{name}/versions/{version}": object;
  /** Export a version as one safetensors file */
  "GET /v1/models/{name}/export": {
    query: {
      /** A corpus that the file carries as its probes. */
      probes?: string;
    };
  };
  /** Add an exported file as a version */
  "POST /v1/models/{name}/versions": {
    query: {
      /** By default false. */
      live?: string;
      /** By default ieum. */
      format?: "ieum" | "word2vec";
    };
    result: Model;
  };
  /** Start a job that imports a model from Hugging Face */
  "POST /v1/models/{name}/import": {
    body: {
      /** What the model is served in: int8 by default. Training always uses the original. */
      precision?: "int8" | "f32";
      /** Drop the tokens that these languages' scripts never use. */
      languages?: ("ko" | "en")[];
      /** False leaves a classifier's head out, and imports its encoder for embed. */
      head?: boolean;
      source: string;
      /** A branch, tag or commit: main by default. The job keeps to the commit that it names now. */
      revision?: string;
      /** Keep only the tokens that these corpora use, and those of any `languages`. */
      corpora?: string[];
    };
    result: Job;
  };
  /** Start a job that scores a model on a corpus */
  "POST /v1/models/{name}/evaluate": {
    body: {
      corpus: string;
      /** By default all. */
      split?: "all" | "validation";
    };
    result: Job;
  };
  /** Start training */
  "POST /v1/jobs": {
    body: {
      task: string;
      model: string;
      corpora: (string | {
        name: string;
        /** How often each of its examples is drawn, relative to those of other corpora. By default 1. */
        weight?: number;
      })[];
      /** Corpora to validate on, in place of the held-out split. */
      validation?: string | string[];
      /** The model to continue from. */
      base?: string;
      /** By default 0. */
      seed?: number;
      /** By default gate. */
      promote?: "gate" | "always" | "never";
      /** These, and the task's own. */
      options?: {
        /** Parallel invocations, whose weights are averaged each round. By default 1. */
        workers?: number;
        /** With a base: the share of draws that are examples it has already seen. By default 0.5. */
        replay?: number;
        [field: string]: unknown;
      };
    };
    result: Job;
  };
  /** List jobs, newest first */
  "GET /v1/jobs": {
    query: {
      after?: string;
      /** By default 100. */
      limit?: number;
    };
    result: {
      data: Job[];
      has_more: boolean;
    };
  };
  /** Describe a job */
  "GET /v1/jobs/{id}": {
    result: Job;
  };
  /** Delete a finished job and its events */
  "DELETE /v1/jobs/{id}": object;
  /** Pause a job */
  "POST /v1/jobs/{id}/pause": {
    result: Job;
  };
  /** Resume a job */
  "POST /v1/jobs/{id}/resume": {
    result: Job;
  };
  /** Cancel a job */
  "POST /v1/jobs/{id}/cancel": {
    result: Job;
  };
  /** List the tasks, each with the corpora and options that it trains with */
  "GET /v1/tasks": {
    result: {
      data: Task[];
      has_more: boolean;
    };
  };
  /** List the methods of deriving a corpus, each with its options */
  "GET /v1/methods": {
    result: {
      data: Method[];
      has_more: boolean;
    };
  };
  /** A job's events: a page, or a stream until it ends on Accept: text/event-stream */
  "GET /v1/jobs/{id}/events": {
    query: {
      after?: number | null;
      /** By default 100. */
      limit?: number;
    };
    result: {
      data: Event[];
      has_more: boolean;
    };
  };
  /** Create or replace a schedule */
  "PUT /v1/schedules/{name}": {
    body: {
      task: string;
      model: string;
      corpora: (string | {
        name: string;
        /** How often each of its examples is drawn, relative to those of other corpora. By default 1. */
        weight?: number;
      })[];
      /** Corpora to validate on, in place of the held-out split. */
      validation?: string | string[];
      /** The model to continue from until one is live. */
      base?: string;
      /** By default 0. */
      seed?: number;
      /** By default gate. */
      promote?: "gate" | "always" | "never";
      /** These, and the task's own. */
      options?: {
        /** Parallel invocations, whose weights are averaged each round. By default 1. */
        workers?: number;
        /** With a base: the share of draws that are examples it has already seen. By default 0.5. */
        replay?: number;
        [field: string]: unknown;
      };
      cron: string;
      /** By default UTC. */
      timezone?: string;
      /** By default 1. */
      min_new_examples?: number;
    };
    result: Schedule;
  };
  /** Describe a schedule */
  "GET /v1/schedules/{name}": {
    result: Schedule;
  };
  /** Delete a schedule */
  "DELETE /v1/schedules/{name}": object;
  /** List schedules */
  "GET /v1/schedules": {
    query: {
      after?: string;
      /** By default 100. */
      limit?: number;
    };
    result: {
      data: Schedule[];
      has_more: boolean;
    };
  };
  /** Run a schedule now, if any example is new */
  "POST /v1/schedules/{name}/run": {
    result: Schedule;
  };
  /** Fire due schedules and run one slice */
  "POST /v1/tick": {
    body: {
      /** By default 10000. */
      budget_ms?: number;
      /** Go on with further slices until nothing is pending. By default true. */
      chain?: boolean;
    };
    result: Tick;
  };
  /** Everything but the keys, as of one moment */
  "GET /v1/backup": object;
  /** Restore a backup into a new database */
  "POST /v1/restore": object;
  /** Make a key */
  "POST /v1/keys": {
    body: KeyRequest;
    result: NewKey;
  };
  /** List keys, without their secrets */
  "GET /v1/keys": {
    query: {
      after?: string;
      /** By default 100. */
      limit?: number;
    };
    result: {
      data: Key[];
      has_more: boolean;
    };
  };
  /** Describe a key */
  "GET /v1/keys/{name}": {
    result: Key;
  };
  /** Change some of an inference key's rules, keeping its secret */
  "PUT /v1/keys/{name}": {
    body: KeyRules;
    result: Key;
  };
  /** Revoke a key */
  "DELETE /v1/keys/{name}": object;
  /** Say what the caller's own key may use */
  "GET /v1/access": {
    result: Access;
  };
  /** The inference tasks as tools, over the Model Context Protocol */
  "POST /v1/mcp": {
    body: Record<string, unknown>;
    result: string;
  };
}
