// deno-fmt-ignore-file
// Written by `deno task api-types` from the OpenAPI document. Do not edit it.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Problem: {
            type: string;
            title: string;
            status: number;
            detail: string;
            /**
             * @description Unlike `detail`, it never changes.
             * @enum {string}
             */
            code: "malformed" | "unauthorized" | "forbidden" | "not_found" | "conflict" | "too_large" | "invalid_input" | "unreadable_file" | "rate_limited" | "internal" | "unavailable" | "disk_full";
            /** @description The fields at fault, if it is theirs. */
            errors?: components["schemas"]["FieldError"][];
        };
        FieldError: {
            /** @description A JSON pointer into the body, or /NAME for a parameter of the path or query. */
            pointer: string;
            /** @enum {string} */
            code: "required" | "blank" | "wrong_type" | "not_one_of" | "too_small" | "too_big" | "too_short" | "too_long" | "too_few" | "too_many" | "unknown_field" | "invalid";
            detail: string;
            /** @description The bound that was passed. */
            limit?: number;
        };
        Upload: {
            added: number;
            /** @description Rows that earlier uploads brought. */
            already_there: number;
            /** @description Rows that gave a known text another label. */
            relabelled: number;
            /** @description Rows left out because they were deleted or edited. */
            deleted_before: number;
            total: number;
            skipped: {
                file?: string;
                line: number;
                reason: string;
            }[];
            /** @description All bad rows; `skipped` lists only the first of very many. */
            skipped_count: number;
            /** @description Those of the added and relabelled examples. */
            ids: {
                from: number;
                to: number;
            } | null;
        };
        Preview: {
            kind: string;
            /** @description The file's good examples, with any that the corpus already has. */
            count: number;
            /** @description The first of them. */
            examples: unknown[];
            skipped: {
                file?: string;
                line: number;
                reason: string;
            }[];
            /** @description All bad rows; `skipped` lists only the first of very many. */
            skipped_count: number;
        };
        Job: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            kind: "train" | "evaluate" | "derive" | "import";
            /** @description For `derive`, the method. */
            task: string;
            /** @description For `derive`, the corpus that it adds to. */
            model: string;
            base: string | null;
            schedule: string | null;
            /** @description Those that it reads. */
            corpora: string[];
            /** @description Those that it validates on, if it names any. */
            validation: string[];
            /** @description With their defaults filled in. */
            options: {
                [key: string]: unknown;
            };
            /** @enum {string} */
            status: "queued" | "running" | "paused" | "succeeded" | "failed" | "cancelled";
            phase: string;
            /** @description Steps committed, over all phases. */
            step: number;
            progress: number;
            seconds_worked: number;
            seconds_left: number | null;
            metrics: {
                [key: string]: number;
            };
            error: string | null;
            /** @description The model version that the job made. */
            version: number | null;
            promoted: boolean | null;
            /** @description Why the version did or did not go live. */
            reason: string | null;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
        };
        Corpus: {
            name: string;
            kind: string;
            total: number;
            /** @description It holds made-up examples, so it cannot serve for validation. */
            synthetic: boolean;
            /** Format: date-time */
            created_at: string;
        };
        Example: {
            id: number;
            /** @enum {string} */
            split: "train" | "validation";
            example?: unknown;
        };
        LabelCounts: {
            data: {
                label: string;
                count: number;
            }[];
        };
        PastUpload: {
            from: number;
            to: number;
            added: number;
            /** @description Rows that gave a known text another label. */
            relabelled: number;
            /** @description The file's name, or the method that derived it. */
            source: string | null;
            /** Format: date-time */
            created_at: string;
        };
        Model: {
            name: string;
            task: string;
            live: number | null;
            versions: {
                version: number;
                /** @description Covers the weights alone. */
                sha256: string;
                metrics: {
                    [key: string]: number;
                };
                /** @enum {string} */
                origin: "train" | "import" | "upload" | "starter";
                /** Format: date-time */
                created_at: string;
            }[];
        };
        Task: {
            name: string;
            summary: string;
            /** @description Models that need no weights. */
            built_in: string[];
            training: {
                corpus_kinds: string[];
                /** @description The tasks whose models can be a `base`. */
                base_tasks: string[];
                /** @description The metric that the promotion gate compares; higher wins. */
                headline: string;
                /** @description The JSON Schema of `options`. */
                options: {
                    [key: string]: unknown;
                };
            } | null;
        };
        Method: {
            name: string;
            summary: string;
            /** @description The tasks whose models can be a `base`. */
            base_tasks: string[];
            /** @description The JSON Schema of `options`. */
            options: {
                [key: string]: unknown;
            };
        };
        Event: {
            /** @description Counts from 1, with no gaps. */
            id: number;
            type: string;
            phase: string;
            step: number;
            /** Format: date-time */
            created_at: string;
            metrics?: {
                [key: string]: number;
            };
            progress?: number;
            examples_per_second?: number;
            seconds_left?: number | null;
        } & {
            [key: string]: unknown;
        };
        Schedule: {
            task: string;
            model: string;
            corpora: (string | {
                name: string;
                /**
                 * @description How often each of its examples is drawn, relative to those of other corpora.
                 * @default 1
                 */
                weight?: number;
            })[];
            /** @description Corpora to validate on, in place of the held-out split. */
            validation?: string | string[];
            /** @description The model to continue from. */
            base?: string;
            /** @default 0 */
            seed?: number;
            /**
             * @default gate
             * @enum {string}
             */
            promote?: "gate" | "always" | "never";
            /**
             * @description These, and the task's own.
             * @default {}
             */
            options?: {
                /**
                 * @description Parallel invocations, whose weights are averaged each round.
                 * @default 1
                 */
                workers?: number;
                /**
                 * @description With a base: the least share of draws that are examples it has already seen.
                 * @default 0.5
                 */
                replay?: number;
            } & {
                [key: string]: unknown;
            };
            name: string;
            cron: string;
            timezone: string;
            min_new_examples: number;
            /** Format: date-time */
            next_run_at: string;
            /** Format: uuid */
            last_job: string | null;
            /** @description How its last run ended, or why it waits. */
            last_result: string | null;
            /** @description Examples, by their ids, that the gate blamed and that its jobs leave out. */
            set_aside: {
                corpus: string;
                from: number;
                to: number;
            }[];
        };
        Tick: {
            worked: boolean;
            pending: boolean;
            slice?: {
                steps: number;
                load_ms: number;
                save_ms: number;
            };
        };
        NewKey: {
            name: string;
            /** @enum {string} */
            scope: "admin" | "tick" | "inference";
            origins: string[];
            models: string[];
            inputs_per_minute: number | null;
            /** Format: date-time */
            created_at: string;
            /** @description The secret. It is stored as a hash, and cannot be shown again. */
            key: string;
        };
        KeyRequest: {
            name: string;
            /** @enum {string} */
            scope: "admin" | "tick" | "inference";
            /** @description The sites whose pages may use the key, or "*". By default none. */
            origins?: string[];
            /** @description The models that it may use, or "*". By default all, unless it has origins. */
            models?: (string | "*")[];
            /** @description On all hosts together. By default 600; null for no limit. */
            inputs_per_minute?: number | null;
        };
        Key: {
            name: string;
            /** @enum {string} */
            scope: "admin" | "tick" | "inference";
            origins: string[];
            models: string[];
            inputs_per_minute: number | null;
            /** Format: date-time */
            created_at: string;
        };
        KeyRules: {
            /** @description The sites whose pages may use the key, or "*". By default none. */
            origins?: string[];
            /** @description The models that it may use, or "*". By default all, unless it has origins. */
            models?: (string | "*")[];
            /** @description On all hosts together. By default 600; null for no limit. */
            inputs_per_minute?: number | null;
        };
        Access: {
            /** @enum {string} */
            scope: "admin" | "tick" | "inference";
            /** @description False if the key is limited to some models. */
            every_model: boolean;
            /** @description By task, the models that can serve this key now. */
            models: {
                [key: string]: string[];
            };
        };
        Routes: {
            /** @description Whether the database and the back end work */
            "GET /health": {
                query: {
                    /**
                     * @description `backend` leaves the database alone: loaded models serve without it.
                     * @default all
                     * @enum {string}
                     */
                    check?: "all" | "backend";
                };
                result: {
                    /** @enum {string} */
                    status: "ok";
                    /** @enum {string} */
                    database: "embedded" | "server";
                    backend: {
                        name: string;
                        reason: string;
                    };
                    /** @enum {string} */
                    encoder?: "ready" | "fetching" | "absent";
                };
            };
            /** @description List the stored phrasings */
            "GET /v1/phrasings": {
                query: {
                    after?: string;
                    /** @default 100 */
                    limit?: number;
                };
                result: {
                    data: {
                        predicate: string;
                        /** @description Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
                        value?: string | number | boolean;
                        /** @description Other predicates of the subject that it states too, each in a slot of its name. */
                        with?: string[];
                        /** @description A sentence such as `{subject} ships from {object}`, in English or Korean. */
                        template: string;
                        key: string;
                    }[];
                    has_more: boolean;
                };
            };
            /** @description Add one of the phrasings, or replace the one with its key */
            "PUT /v1/phrasings": {
                body: {
                    predicate: string;
                    /** @description Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
                    value?: string | number | boolean;
                    /** @description Other predicates of the subject that it states too, each in a slot of its name. */
                    with?: string[];
                    /** @description A sentence such as `{subject} ships from {object}`, in English or Korean. */
                    template: string;
                };
                result: {
                    predicate: string;
                    /** @description Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
                    value?: string | number | boolean;
                    /** @description Other predicates of the subject that it states too, each in a slot of its name. */
                    with?: string[];
                    /** @description A sentence such as `{subject} ships from {object}`, in English or Korean. */
                    template: string;
                    key: string;
                };
            };
            /** @description Delete one of the phrasings */
            "DELETE /v1/phrasings/{key}": Record<string, never>;
            /** @description State knowledge-graph facts in faithful sentences */
            "POST /v1/graph-to-text": {
                query: {
                    /**
                     * @description The language to write. By default that of the question, or else of the facts.
                     * @enum {string}
                     */
                    language?: "en" | "ko";
                    /**
                     * @description Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요.
                     * @enum {string}
                     */
                    style?: "plain" | "formal" | "polite";
                    /** @description State only the facts that answer this. */
                    question?: string;
                    /** @description The entity that is the reader. */
                    you?: string;
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: string;
                };
                /**
                 * @example {
                 *       "triples": [
                 *         {
                 *           "subject": "Mina Park",
                 *           "predicate": "birthPlace",
                 *           "object": "Busan"
                 *         },
                 *         {
                 *           "subject": "Mina Park",
                 *           "predicate": "birthDate",
                 *           "object": "1991-04-17"
                 *         },
                 *         {
                 *           "subject": "Mina Park",
                 *           "predicate": "worksAt",
                 *           "object": "Hanbit Robotics"
                 *         }
                 *       ]
                 *     }
                 */
                body: {
                    triples?: {
                        subject: string;
                        predicate: string;
                        object: string | number | boolean | null;
                        /** @description More about this one fact, such as `start time` and `end time`. */
                        qualifiers?: {
                            [key: string]: string | number | boolean | null | (string | number | boolean | null)[];
                        };
                        score?: number;
                        head?: number;
                        tail?: number;
                        evidence?: {
                            start: number;
                            end: number;
                        };
                    }[];
                    /** @description In place of `triples`: a JSON object, or an array of them. */
                    record?: {
                        [key: string]: unknown;
                    } | {
                        [key: string]: unknown;
                    }[];
                    /** @description What to call the record, if it does not name itself. */
                    subject?: string;
                    /**
                     * @description The language to write. By default that of the question, or else of the facts.
                     * @enum {string}
                     */
                    language?: "en" | "ko";
                    /**
                     * @description Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요.
                     * @enum {string}
                     */
                    style?: "plain" | "formal" | "polite";
                    /** @description State only the facts that answer this. */
                    question?: string;
                    /** @description The entity that is the reader. */
                    you?: string;
                    /** @description Your own sentences for some predicates. They win over stored ones and the model. */
                    phrasings?: {
                        predicate: string;
                        /** @description Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
                        value?: string | number | boolean;
                        /** @description Other predicates of the subject that it states too, each in a slot of its name. */
                        with?: string[];
                        /** @description A sentence such as `{subject} ships from {object}`, in English or Korean. */
                        template: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    text: string;
                    /** @enum {string} */
                    language: "en" | "ko";
                    /** @description Where subjects and objects are named in full in `text`. `entity` is as it was sent. */
                    mentions: {
                        entity: string;
                        start: number;
                        end: number;
                    }[];
                    /** @description The facts that were worded with no help from a trained model. */
                    plain: number[];
                    /** @description The facts whose wording was derived from the predicate's name alone. */
                    guessed: number[];
                    /** @description The facts that have no words of their own in `text`, and why. */
                    unstated: {
                        index: number;
                        /** @enum {string} */
                        reason: "implied" | "empty" | "housekeeping" | "not_asked";
                    }[];
                    /** @description With a `question`: false, with an empty `text`, when no fact answers it. */
                    answered?: boolean;
                    /** @description For a `record`: the JSON pointer of the field that each index stands for. */
                    fields?: string[];
                    model: string;
                };
            };
            /** @description State knowledge-graph facts in faithful sentences (many inputs) */
            "POST /v1/graph-to-text/batch": {
                body: {
                    inputs: {
                        triples?: {
                            subject: string;
                            predicate: string;
                            object: string | number | boolean | null;
                            /** @description More about this one fact, such as `start time` and `end time`. */
                            qualifiers?: {
                                [key: string]: string | number | boolean | null | (string | number | boolean | null)[];
                            };
                            score?: number;
                            head?: number;
                            tail?: number;
                            evidence?: {
                                start: number;
                                end: number;
                            };
                        }[];
                        /** @description In place of `triples`: a JSON object, or an array of them. */
                        record?: {
                            [key: string]: unknown;
                        } | {
                            [key: string]: unknown;
                        }[];
                        /** @description What to call the record, if it does not name itself. */
                        subject?: string;
                        /**
                         * @description The language to write. By default that of the question, or else of the facts.
                         * @enum {string}
                         */
                        language?: "en" | "ko";
                        /**
                         * @description Korean sentence endings: plain -다 (the default), formal -습니다 or polite -요.
                         * @enum {string}
                         */
                        style?: "plain" | "formal" | "polite";
                        /** @description State only the facts that answer this. */
                        question?: string;
                        /** @description The entity that is the reader. */
                        you?: string;
                        /** @description Your own sentences for some predicates. They win over stored ones and the model. */
                        phrasings?: {
                            predicate: string;
                            /** @description Use it only for this value of the predicate, such as `out_for_delivery` or `true`. */
                            value?: string | number | boolean;
                            /** @description Other predicates of the subject that it states too, each in a slot of its name. */
                            with?: string[];
                            /** @description A sentence such as `{subject} ships from {object}`, in English or Korean. */
                            template: string;
                        }[];
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        text: string;
                        /** @enum {string} */
                        language: "en" | "ko";
                        /** @description Where subjects and objects are named in full in `text`. `entity` is as it was sent. */
                        mentions: {
                            entity: string;
                            start: number;
                            end: number;
                        }[];
                        /** @description The facts that were worded with no help from a trained model. */
                        plain: number[];
                        /** @description The facts whose wording was derived from the predicate's name alone. */
                        guessed: number[];
                        /** @description The facts that have no words of their own in `text`, and why. */
                        unstated: {
                            index: number;
                            /** @enum {string} */
                            reason: "implied" | "empty" | "housekeeping" | "not_asked";
                        }[];
                        /** @description With a `question`: false, with an empty `text`, when no fact answers it. */
                        answered?: boolean;
                        /** @description For a `record`: the JSON pointer of the field that each index stands for. */
                        fields?: string[];
                        model: string;
                    }[];
                };
            };
            /** @description Find the typed entities of a text, and the relations between them */
            "POST /v1/extract-relations": {
                /**
                 * @example {
                 *       "text": "Mina Park was born in Busan and works for Hanbit Robotics."
                 *     }
                 */
                body: {
                    text: string;
                    /**
                     * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                     * @enum {string}
                     */
                    language?: "ko" | "en";
                    /** @description Triples that score less are left out. By default, the model's own threshold. */
                    min_score?: number;
                    /** @description Return only these. */
                    relations?: string[];
                    /** @description Rules that every triple must obey, in place of the model's own; "" for none. */
                    rules?: string;
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    /** @description Every mention, in the text's order. */
                    entities: {
                        text: string;
                        type: string;
                        start: number;
                        end: number;
                        score: number;
                        /** @description The index of the fullest mention of the same thing, often its own. */
                        entity: number;
                    }[];
                    triples: {
                        subject: string;
                        predicate: string;
                        object: string;
                        score: number;
                        /** @description The subject's index in `entities`. */
                        head: number;
                        /** @description The object's index in `entities`. */
                        tail: number;
                        /** @description The sentence that states it. */
                        evidence: {
                            start: number;
                            end: number;
                        };
                    }[];
                    model: string;
                };
            };
            /** @description Find the typed entities of a text, and the relations between them (many inputs) */
            "POST /v1/extract-relations/batch": {
                body: {
                    inputs: {
                        text: string;
                        /**
                         * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                         * @enum {string}
                         */
                        language?: "ko" | "en";
                        /** @description Triples that score less are left out. By default, the model's own threshold. */
                        min_score?: number;
                        /** @description Return only these. */
                        relations?: string[];
                        /** @description Rules that every triple must obey, in place of the model's own; "" for none. */
                        rules?: string;
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        /** @description Every mention, in the text's order. */
                        entities: {
                            text: string;
                            type: string;
                            start: number;
                            end: number;
                            score: number;
                            /** @description The index of the fullest mention of the same thing, often its own. */
                            entity: number;
                        }[];
                        triples: {
                            subject: string;
                            predicate: string;
                            object: string;
                            score: number;
                            /** @description The subject's index in `entities`. */
                            head: number;
                            /** @description The object's index in `entities`. */
                            tail: number;
                            /** @description The sentence that states it. */
                            evidence: {
                                start: number;
                                end: number;
                            };
                        }[];
                        model: string;
                    }[];
                };
            };
            /** @description Name the relation between two marked spans of a text */
            "POST /v1/classify-relation": {
                /**
                 * @example {
                 *       "text": "Mina Park was born in Busan.",
                 *       "head": {
                 *         "start": 0,
                 *         "end": 9
                 *       },
                 *       "tail": {
                 *         "start": 22,
                 *         "end": 27
                 *       }
                 *     }
                 */
                body: {
                    text: string;
                    head: {
                        start: number;
                        end: number;
                        /** @description A type from the model's corpus, if it is known. */
                        type?: string;
                    };
                    tail: {
                        start: number;
                        end: number;
                        /** @description A type from the model's corpus, if it is known. */
                        type?: string;
                    };
                    /**
                     * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                     * @enum {string}
                     */
                    language?: "ko" | "en";
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    /** @description Best first. */
                    labels: {
                        label: string;
                        score: number;
                    }[];
                    model: string;
                };
            };
            /** @description Name the relation between two marked spans of a text (many inputs) */
            "POST /v1/classify-relation/batch": {
                body: {
                    inputs: {
                        text: string;
                        head: {
                            start: number;
                            end: number;
                            /** @description A type from the model's corpus, if it is known. */
                            type?: string;
                        };
                        tail: {
                            start: number;
                            end: number;
                            /** @description A type from the model's corpus, if it is known. */
                            type?: string;
                        };
                        /**
                         * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                         * @enum {string}
                         */
                        language?: "ko" | "en";
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        /** @description Best first. */
                        labels: {
                            label: string;
                            score: number;
                        }[];
                        model: string;
                    }[];
                };
            };
            /** @description Look up a word's skip-gram vector and its nearest words */
            "POST /v1/word-vectors": {
                /**
                 * @example {
                 *       "word": "harbour",
                 *       "neighbours": 5
                 *     }
                 */
                body: {
                    word: string;
                    /**
                     * @description How many similar words to list.
                     * @default 10
                     */
                    neighbours?: number;
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    /** @description Null for a word that the model lacks. */
                    vector: number[] | null;
                    neighbours: {
                        word: string;
                        similarity: number;
                    }[];
                    model: string;
                };
            };
            /** @description Look up a word's skip-gram vector and its nearest words (many inputs) */
            "POST /v1/word-vectors/batch": {
                body: {
                    inputs: {
                        word: string;
                        /**
                         * @description How many similar words to list.
                         * @default 10
                         */
                        neighbours?: number;
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        /** @description Null for a word that the model lacks. */
                        vector: number[] | null;
                        neighbours: {
                            word: string;
                            similarity: number;
                        }[];
                        model: string;
                    }[];
                };
            };
            /** @description Label a text, by sentiment or by any labels that a model was trained on */
            "POST /v1/classify": {
                /**
                 * @example {
                 *       "text": "배우들 연기가 좋아서 시간 가는 줄 몰랐다"
                 *     }
                 */
                body: {
                    text: string;
                    /**
                     * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                     * @enum {string}
                     */
                    language?: "ko" | "en";
                    /** @description Names, or {label, description}, to choose among with no training. */
                    labels?: (string | {
                        label: string;
                        description?: string;
                    })[];
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    /** @description Every label, best first, with its probability. */
                    labels: {
                        label: string;
                        score: number;
                    }[];
                    /** @description The labels to act on: one, several from a multi-label model, or none when unsure. */
                    chosen: string[];
                    model: string;
                };
            };
            /** @description Label a text, by sentiment or by any labels that a model was trained on (many inputs) */
            "POST /v1/classify/batch": {
                body: {
                    inputs: {
                        text: string;
                        /**
                         * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                         * @enum {string}
                         */
                        language?: "ko" | "en";
                        /** @description Names, or {label, description}, to choose among with no training. */
                        labels?: (string | {
                            label: string;
                            description?: string;
                        })[];
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        /** @description Every label, best first, with its probability. */
                        labels: {
                            label: string;
                            score: number;
                        }[];
                        /** @description The labels to act on: one, several from a multi-label model, or none when unsure. */
                        chosen: string[];
                        model: string;
                    }[];
                };
            };
            /** @description Write new texts of a label, or rewrite a text under another */
            "POST /v1/generate": {
                /**
                 * @example {
                 *       "label": "positive",
                 *       "count": 3
                 *     }
                 */
                body: {
                    /** @description Without it, each latent is written once under every label. */
                    label?: string;
                    /** @description How many latents. By default 1. */
                    count?: number;
                    /** @description One seed gives the same latents under every label. */
                    seed?: number;
                    /** @description A text to rewrite under the label. */
                    text?: string;
                    /** @description With `text`: the latents lie evenly between the two texts' own. */
                    towards?: string;
                    /** @description Higher is more varied and less fluent. By default 0.7. */
                    temperature?: number;
                    /**
                     * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                     * @enum {string}
                     */
                    language?: "ko" | "en";
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    texts: string[];
                    /** @description The label that each text was written under. */
                    labels: string[];
                    /** @description The discriminator's probability that each text has it. */
                    scores: number[];
                    seed: number;
                    model: string;
                };
            };
            /** @description Write new texts of a label, or rewrite a text under another (many inputs) */
            "POST /v1/generate/batch": {
                body: {
                    inputs: {
                        /** @description Without it, each latent is written once under every label. */
                        label?: string;
                        /** @description How many latents. By default 1. */
                        count?: number;
                        /** @description One seed gives the same latents under every label. */
                        seed?: number;
                        /** @description A text to rewrite under the label. */
                        text?: string;
                        /** @description With `text`: the latents lie evenly between the two texts' own. */
                        towards?: string;
                        /** @description Higher is more varied and less fluent. By default 0.7. */
                        temperature?: number;
                        /**
                         * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                         * @enum {string}
                         */
                        language?: "ko" | "en";
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        texts: string[];
                        /** @description The label that each text was written under. */
                        labels: string[];
                        /** @description The discriminator's probability that each text has it. */
                        scores: number[];
                        seed: number;
                        model: string;
                    }[];
                };
            };
            /** @description Answer a multiple-choice question about some passages */
            "POST /v1/answer": {
                /**
                 * @example {
                 *       "question": "When does Mina's ferry leave?",
                 *       "passages": [
                 *         {
                 *           "text": "Mina missed the bus to the coast. She will take the ferry to Jeju instead."
                 *         },
                 *         {
                 *           "kind": "reference",
                 *           "text": "| Ferry to | Leaves |\n| --- | --- |\n| Ulleung | 09:40 |\n| Jeju | 13:15 |"
                 *         }
                 *       ],
                 *       "options": [
                 *         "09:40",
                 *         "13:15",
                 *         "18:00"
                 *       ]
                 *     }
                 */
                body: {
                    question: string;
                    /** @default [] */
                    passages?: {
                        /** @description main (the default), example (보기) or reference. Any other name is a reference. */
                        kind?: string;
                        /** @description Plain text, Markdown or simple HTML. */
                        text: string;
                    }[];
                    options: string[];
                    /**
                     * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                     * @enum {string}
                     */
                    language?: "ko" | "en";
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    /** @description The index of the best option, from 0. */
                    answer: number;
                    /** @description Each option's probability, in the order they were sent. */
                    scores: number[];
                    /** @description Sentences and table rows, the most relevant first: all that were read if the passages were reduced, and otherwise up to three. */
                    evidence: {
                        passage: number;
                        start: number;
                        end: number;
                        text: string;
                    }[];
                    /** @description The passages did not fit the model's window. */
                    reduced: boolean;
                    model: string;
                };
            };
            /** @description Answer a multiple-choice question about some passages (many inputs) */
            "POST /v1/answer/batch": {
                body: {
                    inputs: {
                        question: string;
                        /** @default [] */
                        passages?: {
                            /** @description main (the default), example (보기) or reference. Any other name is a reference. */
                            kind?: string;
                            /** @description Plain text, Markdown or simple HTML. */
                            text: string;
                        }[];
                        options: string[];
                        /**
                         * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                         * @enum {string}
                         */
                        language?: "ko" | "en";
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        /** @description The index of the best option, from 0. */
                        answer: number;
                        /** @description Each option's probability, in the order they were sent. */
                        scores: number[];
                        /** @description Sentences and table rows, the most relevant first: all that were read if the passages were reduced, and otherwise up to three. */
                        evidence: {
                            passage: number;
                            start: number;
                            end: number;
                            text: string;
                        }[];
                        /** @description The passages did not fit the model's window. */
                        reduced: boolean;
                        model: string;
                    }[];
                };
            };
            /** @description Turn a text into a vector */
            "POST /v1/embed": {
                /**
                 * @example {
                 *       "text": "The ferry leaves at noon."
                 *     }
                 */
                body: {
                    text: string;
                    /**
                     * @description Picks the default model, embed-ko or embed-en. By default Korean if the text has Hangul.
                     * @enum {string}
                     */
                    language?: "ko" | "en";
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    embedding: number[];
                    tokens: number;
                    model: string;
                };
            };
            /** @description Turn a text into a vector (many inputs) */
            "POST /v1/embed/batch": {
                body: {
                    inputs: {
                        text: string;
                        /**
                         * @description Picks the default model, embed-ko or embed-en. By default Korean if the text has Hangul.
                         * @enum {string}
                         */
                        language?: "ko" | "en";
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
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
            /** @description Have an imported model answer, rewrite or go on with a text */
            "POST /v1/complete": {
                /**
                 * @example {
                 *       "text": "translate English to German: The ferry leaves at noon."
                 *     }
                 */
                body: {
                    text: string;
                    /** @description For a chat model: its instructions. */
                    system?: string;
                    /** @description For a chat model: the turns before the text. */
                    history?: {
                        /** @enum {string} */
                        role: "user" | "assistant";
                        content: string;
                    }[];
                    /** @description Have a chat model go on with the text, not answer it. */
                    raw?: boolean;
                    /** @description By default the model's own setting, or 64. No more than the model has room for. */
                    max_tokens?: number;
                    /** @description By default the model's own setting, or 1, which takes the likeliest token each time. */
                    beam?: number;
                    /** @description Draw each token at random. The beam must be 1. */
                    sampling?: {
                        /** @description Random by default. */
                        seed?: number;
                        temperature?: number;
                        top_k?: number;
                        top_p?: number;
                    };
                    /** @description The output must be one of these. */
                    choices?: string[];
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    text: string;
                    /**
                     * @description Whether the model ended the text, or it was cut off.
                     * @enum {string}
                     */
                    stop: "end" | "length";
                    model: string;
                };
            };
            /** @description Have an imported model answer, rewrite or go on with a text (many inputs) */
            "POST /v1/complete/batch": {
                body: {
                    inputs: {
                        text: string;
                        /** @description For a chat model: its instructions. */
                        system?: string;
                        /** @description For a chat model: the turns before the text. */
                        history?: {
                            /** @enum {string} */
                            role: "user" | "assistant";
                            content: string;
                        }[];
                        /** @description Have a chat model go on with the text, not answer it. */
                        raw?: boolean;
                        /** @description By default the model's own setting, or 64. No more than the model has room for. */
                        max_tokens?: number;
                        /** @description By default the model's own setting, or 1, which takes the likeliest token each time. */
                        beam?: number;
                        /** @description Draw each token at random. The beam must be 1. */
                        sampling?: {
                            /** @description Random by default. */
                            seed?: number;
                            temperature?: number;
                            top_k?: number;
                            top_p?: number;
                        };
                        /** @description The output must be one of these. */
                        choices?: string[];
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        text: string;
                        /**
                         * @description Whether the model ended the text, or it was cut off.
                         * @enum {string}
                         */
                        stop: "end" | "length";
                        model: string;
                    }[];
                };
            };
            /** @description Vary a text by paraphrase, word-vector neighbours, synonyms, antonyms or a round trip */
            "POST /v1/augment": {
                /**
                 * @example {
                 *       "text": "A big firm hired Mina to repair its old boats."
                 *     }
                 */
                body: {
                    text: string;
                    /**
                     * @description By default paraphrase: synonyms and reworded phrases, or else another form.
                     * @enum {string}
                     */
                    method?: "paraphrase" | "embedding" | "synonym" | "antonym" | "round-trip";
                    /** @description The most variants: 3 by default. Fewer come back when fewer pass the checks. */
                    count?: number;
                    /**
                     * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                     * @enum {string}
                     */
                    language?: "ko" | "en";
                    /** @description The most words or phrases to replace in a sentence: 1 by default. */
                    words?: number;
                    /** @description How sure a replacement must be. Lower gives more variants, and worse. */
                    min_confidence?: number;
                    /** @description The least that a paraphrase may score. */
                    min_similarity?: number;
                    /** @description The most that an antonym's variant may score. */
                    max_similarity?: number;
                    /** @description The filter: by default embed-ko or embed-en, or else the shared encoder. With null, the word vectors. */
                    encoder?: string | null;
                    /** @description The lexicon corpora to use beside what is built in: by default all. */
                    lexicons?: string[];
                    /** @description The language of a round trip: by default en for Korean, and de for English. */
                    pivot?: string;
                    /** @description The model into the pivot: by default translate-FROM-TO. */
                    translator?: string;
                    /** @description The model back: by default `translator` if that is given. */
                    back_translator?: string;
                    /** @description The same seed gives the same variants. 0 by default. */
                    seed?: number;
                    /** @description Spans that must stay as they are. */
                    protect?: {
                        start: number;
                        end: number;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    variants: {
                        text: string;
                        /** @description To the original, of the sentence that changed most. */
                        similarity: number;
                        /** @description Where the protected spans now are, in the order sent. */
                        protect: {
                            start: number;
                            end: number;
                        }[];
                    }[];
                    /** @description Why there is no variant. */
                    reason?: string;
                    /** @description The encoder that gave the similarities, or `word-vectors`. */
                    filter: string;
                    model: string;
                };
            };
            /** @description Vary a text by paraphrase, word-vector neighbours, synonyms, antonyms or a round trip (many inputs) */
            "POST /v1/augment/batch": {
                body: {
                    inputs: {
                        text: string;
                        /**
                         * @description By default paraphrase: synonyms and reworded phrases, or else another form.
                         * @enum {string}
                         */
                        method?: "paraphrase" | "embedding" | "synonym" | "antonym" | "round-trip";
                        /** @description The most variants: 3 by default. Fewer come back when fewer pass the checks. */
                        count?: number;
                        /**
                         * @description Picks the default model. By default, Korean if a fifth of the letters are Hangul.
                         * @enum {string}
                         */
                        language?: "ko" | "en";
                        /** @description The most words or phrases to replace in a sentence: 1 by default. */
                        words?: number;
                        /** @description How sure a replacement must be. Lower gives more variants, and worse. */
                        min_confidence?: number;
                        /** @description The least that a paraphrase may score. */
                        min_similarity?: number;
                        /** @description The most that an antonym's variant may score. */
                        max_similarity?: number;
                        /** @description The filter: by default embed-ko or embed-en, or else the shared encoder. With null, the word vectors. */
                        encoder?: string | null;
                        /** @description The lexicon corpora to use beside what is built in: by default all. */
                        lexicons?: string[];
                        /** @description The language of a round trip: by default en for Korean, and de for English. */
                        pivot?: string;
                        /** @description The model into the pivot: by default translate-FROM-TO. */
                        translator?: string;
                        /** @description The model back: by default `translator` if that is given. */
                        back_translator?: string;
                        /** @description The same seed gives the same variants. 0 by default. */
                        seed?: number;
                        /** @description Spans that must stay as they are. */
                        protect?: {
                            start: number;
                            end: number;
                        }[];
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        variants: {
                            text: string;
                            /** @description To the original, of the sentence that changed most. */
                            similarity: number;
                            /** @description Where the protected spans now are, in the order sent. */
                            protect: {
                                start: number;
                                end: number;
                            }[];
                        }[];
                        /** @description Why there is no variant. */
                        reason?: string;
                        /** @description The encoder that gave the similarities, or `word-vectors`. */
                        filter: string;
                        model: string;
                    }[];
                };
            };
            /** @description Translate a text, with an imported Marian or T5 model or one that you trained */
            "POST /v1/translate": {
                /**
                 * @example {
                 *       "text": "The ferry leaves at noon.",
                 *       "from": "en",
                 *       "to": "de"
                 *     }
                 */
                body: {
                    text: string;
                    from: string;
                    to: string;
                    /** @description 1 by default, which takes the likeliest token each time. */
                    beam?: number;
                    /** @description `name` or `name@version` */
                    model?: string;
                    stream?: boolean;
                };
                result: {
                    text: string;
                    model: string;
                };
            };
            /** @description Translate a text, with an imported Marian or T5 model or one that you trained (many inputs) */
            "POST /v1/translate/batch": {
                body: {
                    inputs: {
                        text: string;
                        from: string;
                        to: string;
                        /** @description 1 by default, which takes the likeliest token each time. */
                        beam?: number;
                        /** @description `name` or `name@version` */
                        model?: string;
                    }[];
                    /** @description `name` or `name@version` */
                    model?: string;
                };
                result: {
                    results: {
                        text: string;
                        model: string;
                    }[];
                };
            };
            /** @description Turn texts into vectors, in OpenAI's protocol */
            "POST /v1/embeddings": {
                body: {
                    input: string | string[];
                    /** @default shared-encoder */
                    model?: string;
                    /**
                     * @default float
                     * @enum {string}
                     */
                    encoding_format?: "float" | "base64";
                    dimensions?: number;
                    user?: string;
                };
                result: {
                    /** @enum {string} */
                    object: "list";
                    data: {
                        /** @enum {string} */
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
            /** @description Propose rules from a corpus, or show those that a model obeys */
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
            /** @description List the sentences of a corpus that a classifier's selector rejected */
            "GET /v1/classify-relation/rejected": {
                query: {
                    after?: number | null;
                    /** @default 100 */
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
                    /** @description The pairs with a verdict, among those read for this page. */
                    judged: number;
                };
            };
            /** @description Add a file's examples, creating the corpus if need be */
            "POST /v1/corpora/{name}/examples": {
                query: {
                    /** @description New names for labels and types, as in {"P19": "place of birth"}. */
                    rename?: string;
                    /**
                     * @description For a file with no byte-order mark. By default UTF-8, or CP949 (euc-kr) if it is.
                     * @enum {string}
                     */
                    encoding?: "utf-8" | "euc-kr" | "windows-1252" | "utf-16le";
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    text_column?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    label_column?: string;
                    /** @description What stands between the labels of a text that has several. */
                    label_separator?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    translation_column?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    subject_column?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    predicate_column?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    object_column?: string;
                    /**
                     * @description Needed for a new corpus.
                     * @enum {string}
                     */
                    kind?: "graph-to-text" | "relations" | "labelled-text" | "questions" | "triples" | "text" | "parallel" | "lexicon";
                    filename?: string;
                    /** @description Add the rows that were deleted before, too. */
                    restore?: string;
                };
                result: components["schemas"]["Upload"];
            };
            /** @description List examples in upload order */
            "GET /v1/corpora/{name}/examples": {
                query: {
                    after?: number | null;
                    /** @default 100 */
                    limit?: number;
                    /** @description Only examples that contain this text. */
                    q?: string;
                    /** @description Only examples with this label, predicate or relation. */
                    label?: string;
                };
                result: {
                    data: components["schemas"]["Example"][];
                    has_more: boolean;
                };
            };
            /** @description Delete a range of examples, such as one upload's */
            "DELETE /v1/corpora/{name}/examples": {
                query: {
                    from?: number | null;
                    to?: number | null;
                };
                result: {
                    deleted: number;
                };
            };
            /** @description Read a file as an upload would, and store nothing */
            "POST /v1/corpora/{name}/preview": {
                query: {
                    /** @description New names for labels and types, as in {"P19": "place of birth"}. */
                    rename?: string;
                    /**
                     * @description For a file with no byte-order mark. By default UTF-8, or CP949 (euc-kr) if it is.
                     * @enum {string}
                     */
                    encoding?: "utf-8" | "euc-kr" | "windows-1252" | "utf-16le";
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    text_column?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    label_column?: string;
                    /** @description What stands between the labels of a text that has several. */
                    label_separator?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    translation_column?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    subject_column?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    predicate_column?: string;
                    /** @description A heading or a JSON key; in a table with no header, a number from 1. */
                    object_column?: string;
                    /**
                     * @description Needed for a new corpus.
                     * @enum {string}
                     */
                    kind?: "graph-to-text" | "relations" | "labelled-text" | "questions" | "triples" | "text" | "parallel" | "lexicon";
                    filename?: string;
                };
                result: components["schemas"]["Preview"];
            };
            /** @description Start a job that adds examples made from other corpora or by a model */
            "POST /v1/corpora/{name}/derive": {
                body: {
                    method: string;
                    /** @default [] */
                    corpora?: string[];
                    /** @description The model to use, if the method needs one. */
                    base?: string;
                    /** @default 0 */
                    seed?: number;
                    /**
                     * @description The method's own.
                     * @default {}
                     */
                    options?: {
                        [key: string]: unknown;
                    };
                };
                result: components["schemas"]["Job"];
            };
            /** @description List corpora */
            "GET /v1/corpora": {
                query: {
                    after?: string;
                    /** @default 100 */
                    limit?: number;
                };
                result: {
                    data: components["schemas"]["Corpus"][];
                    has_more: boolean;
                };
            };
            /** @description Describe a corpus */
            "GET /v1/corpora/{name}": {
                result: components["schemas"]["Corpus"];
            };
            /** @description Delete a corpus that no unfinished job needs */
            "DELETE /v1/corpora/{name}": Record<string, never>;
            /** @description Count the examples of each label, predicate or relation */
            "GET /v1/corpora/{name}/labels": {
                result: components["schemas"]["LabelCounts"];
            };
            /** @description List the uploads that can be undone, oldest first */
            "GET /v1/corpora/{name}/uploads": {
                query: {
                    after?: number | null;
                    /** @default 100 */
                    limit?: number;
                };
                result: {
                    data: components["schemas"]["PastUpload"][];
                    has_more: boolean;
                };
            };
            /** @description Replace an example with a corrected one, which gets a new id */
            "PUT /v1/corpora/{name}/examples/{id}": {
                body: {
                    example: {
                        [key: string]: unknown;
                    };
                };
                result: components["schemas"]["Example"];
            };
            /** @description Delete an example */
            "DELETE /v1/corpora/{name}/examples/{id}": Record<string, never>;
            /** @description Export a corpus as JSON Lines, or one of flat examples as CSV */
            "GET /v1/corpora/{name}/export": {
                query: {
                    /**
                     * @default jsonl
                     * @enum {string}
                     */
                    format?: "jsonl" | "csv";
                };
            };
            /** @description List models */
            "GET /v1/models": {
                query: {
                    after?: string;
                    /** @default 100 */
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
            /** @description Describe a model and its versions */
            "GET /v1/models/{name}": {
                result: components["schemas"]["Model"];
            };
            /** @description Delete a model that no unfinished job needs */
            "DELETE /v1/models/{name}": Record<string, never>;
            /** @description Promote a version, or roll back to one */
            "PUT /v1/models/{name}/live": {
                body: {
                    version: number;
                };
                result: components["schemas"]["Model"];
            };
            /** @description Delete a version that is not live */
            "DELETE /v1/models/{name}/versions/{version}": Record<string, never>;
            /** @description Export a version as one safetensors file */
            "GET /v1/models/{name}/export": {
                query: {
                    /** @description A corpus that the file carries as its probes. */
                    probes?: string;
                };
            };
            /** @description Add an exported file as a version */
            "POST /v1/models/{name}/versions": {
                query: {
                    /** @default false */
                    live?: string;
                    /**
                     * @default ieum
                     * @enum {string}
                     */
                    format?: "ieum" | "word2vec";
                };
                result: components["schemas"]["Model"];
            };
            /** @description Start a job that imports a model from Hugging Face */
            "POST /v1/models/{name}/import": {
                body: {
                    /**
                     * @description What the model is served in: int8 by default. Training always uses the original.
                     * @enum {string}
                     */
                    precision?: "int8" | "f32";
                    /** @description Drop the tokens that these languages' scripts never use. */
                    languages?: ("ko" | "en")[];
                    /** @description False leaves a classifier's head out, and imports its encoder for embed. */
                    head?: boolean;
                    source: string;
                    /** @description A branch, tag or commit: main by default. The job keeps to the commit that it names now. */
                    revision?: string;
                    /** @description Keep only the tokens that these corpora use, and those of any `languages`. */
                    corpora?: string[];
                };
                result: components["schemas"]["Job"];
            };
            /** @description Start a job that scores a model on a corpus */
            "POST /v1/models/{name}/evaluate": {
                body: {
                    corpus: string;
                    /**
                     * @default all
                     * @enum {string}
                     */
                    split?: "all" | "validation";
                };
                result: components["schemas"]["Job"];
            };
            /** @description Start training */
            "POST /v1/jobs": {
                body: {
                    task: string;
                    model: string;
                    corpora: (string | {
                        name: string;
                        /**
                         * @description How often each of its examples is drawn, relative to those of other corpora.
                         * @default 1
                         */
                        weight?: number;
                    })[];
                    /** @description Corpora to validate on, in place of the held-out split. */
                    validation?: string | string[];
                    /** @description The model to continue from. */
                    base?: string;
                    /** @default 0 */
                    seed?: number;
                    /**
                     * @default gate
                     * @enum {string}
                     */
                    promote?: "gate" | "always" | "never";
                    /**
                     * @description These, and the task's own.
                     * @default {}
                     */
                    options?: {
                        /**
                         * @description Parallel invocations, whose weights are averaged each round.
                         * @default 1
                         */
                        workers?: number;
                        /**
                         * @description With a base: the least share of draws that are examples it has already seen.
                         * @default 0.5
                         */
                        replay?: number;
                    } & {
                        [key: string]: unknown;
                    };
                };
                result: components["schemas"]["Job"];
            };
            /** @description List jobs, newest first */
            "GET /v1/jobs": {
                query: {
                    /** Format: uuid */
                    after?: string;
                    /** @default 100 */
                    limit?: number;
                };
                result: {
                    data: components["schemas"]["Job"][];
                    has_more: boolean;
                };
            };
            /** @description Describe a job */
            "GET /v1/jobs/{id}": {
                result: components["schemas"]["Job"];
            };
            /** @description Delete a finished job and its events */
            "DELETE /v1/jobs/{id}": Record<string, never>;
            /** @description Pause a job */
            "POST /v1/jobs/{id}/pause": {
                result: components["schemas"]["Job"];
            };
            /** @description Resume a job */
            "POST /v1/jobs/{id}/resume": {
                result: components["schemas"]["Job"];
            };
            /** @description Cancel a job */
            "POST /v1/jobs/{id}/cancel": {
                result: components["schemas"]["Job"];
            };
            /** @description List the tasks, each with the corpora and options that it trains with */
            "GET /v1/tasks": {
                result: {
                    data: components["schemas"]["Task"][];
                    has_more: boolean;
                };
            };
            /** @description List the methods of deriving a corpus, each with its options */
            "GET /v1/methods": {
                result: {
                    data: components["schemas"]["Method"][];
                    has_more: boolean;
                };
            };
            /** @description A job's events: a page, or a stream until it ends on Accept: text/event-stream */
            "GET /v1/jobs/{id}/events": {
                query: {
                    after?: number | null;
                    /** @default 100 */
                    limit?: number;
                };
                result: {
                    data: components["schemas"]["Event"][];
                    has_more: boolean;
                };
            };
            /** @description Create or replace a schedule */
            "PUT /v1/schedules/{name}": {
                body: {
                    task: string;
                    model: string;
                    corpora: (string | {
                        name: string;
                        /**
                         * @description How often each of its examples is drawn, relative to those of other corpora.
                         * @default 1
                         */
                        weight?: number;
                    })[];
                    /** @description Corpora to validate on, in place of the held-out split. */
                    validation?: string | string[];
                    /** @description The model to continue from until one is live. */
                    base?: string;
                    /** @default 0 */
                    seed?: number;
                    /**
                     * @default gate
                     * @enum {string}
                     */
                    promote?: "gate" | "always" | "never";
                    /**
                     * @description These, and the task's own.
                     * @default {}
                     */
                    options?: {
                        /**
                         * @description Parallel invocations, whose weights are averaged each round.
                         * @default 1
                         */
                        workers?: number;
                        /**
                         * @description With a base: the least share of draws that are examples it has already seen.
                         * @default 0.5
                         */
                        replay?: number;
                    } & {
                        [key: string]: unknown;
                    };
                    cron: string;
                    /** @default UTC */
                    timezone?: string;
                    /** @default 1 */
                    min_new_examples?: number;
                };
                result: components["schemas"]["Schedule"];
            };
            /** @description Describe a schedule */
            "GET /v1/schedules/{name}": {
                result: components["schemas"]["Schedule"];
            };
            /** @description Delete a schedule */
            "DELETE /v1/schedules/{name}": Record<string, never>;
            /** @description List schedules */
            "GET /v1/schedules": {
                query: {
                    after?: string;
                    /** @default 100 */
                    limit?: number;
                };
                result: {
                    data: components["schemas"]["Schedule"][];
                    has_more: boolean;
                };
            };
            /** @description Run a schedule now, if any example is new */
            "POST /v1/schedules/{name}/run": {
                result: components["schemas"]["Schedule"];
            };
            /** @description Fire due schedules and run one slice */
            "POST /v1/tick": {
                body: {
                    /** @default 10000 */
                    budget_ms?: number;
                    /**
                     * @description Go on with further slices until nothing is pending.
                     * @default true
                     */
                    chain?: boolean;
                };
                result: components["schemas"]["Tick"];
            };
            /** @description Everything but the keys, as of one moment */
            "GET /v1/backup": Record<string, never>;
            /** @description Restore a backup into a new database */
            "POST /v1/restore": Record<string, never>;
            /** @description Make a key */
            "POST /v1/keys": {
                body: components["schemas"]["KeyRequest"];
                result: components["schemas"]["NewKey"];
            };
            /** @description List keys, without their secrets */
            "GET /v1/keys": {
                query: {
                    after?: string;
                    /** @default 100 */
                    limit?: number;
                };
                result: {
                    data: components["schemas"]["Key"][];
                    has_more: boolean;
                };
            };
            /** @description Describe a key */
            "GET /v1/keys/{name}": {
                result: components["schemas"]["Key"];
            };
            /** @description Change some of an inference key's rules, keeping its secret */
            "PUT /v1/keys/{name}": {
                body: components["schemas"]["KeyRules"];
                result: components["schemas"]["Key"];
            };
            /** @description Revoke a key */
            "DELETE /v1/keys/{name}": Record<string, never>;
            /** @description Say what the caller's own key may use */
            "GET /v1/access": {
                result: components["schemas"]["Access"];
            };
            /** @description The inference tasks as tools, over the Model Context Protocol */
            "POST /v1/mcp": {
                /** @description One JSON-RPC message. */
                body: {
                    [key: string]: unknown;
                };
                /** Format: binary */
                result: string;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Problem = components['schemas']['Problem'];
export type FieldError = components['schemas']['FieldError'];
export type Upload = components['schemas']['Upload'];
export type Preview = components['schemas']['Preview'];
export type Job = components['schemas']['Job'];
export type Corpus = components['schemas']['Corpus'];
export type Example = components['schemas']['Example'];
export type LabelCounts = components['schemas']['LabelCounts'];
export type PastUpload = components['schemas']['PastUpload'];
export type Model = components['schemas']['Model'];
export type Task = components['schemas']['Task'];
export type Method = components['schemas']['Method'];
export type Event = components['schemas']['Event'];
export type Schedule = components['schemas']['Schedule'];
export type Tick = components['schemas']['Tick'];
export type NewKey = components['schemas']['NewKey'];
export type KeyRequest = components['schemas']['KeyRequest'];
export type Key = components['schemas']['Key'];
export type KeyRules = components['schemas']['KeyRules'];
export type Access = components['schemas']['Access'];
export type Routes = components['schemas']['Routes'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
