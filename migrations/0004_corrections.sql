CREATE TABLE "ieum"."uploads" (
	"corpus_id" integer NOT NULL,
	"first_id" integer NOT NULL,
	"last_id" integer NOT NULL,
	"relabelled" integer DEFAULT 0 NOT NULL,
	"source" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "uploads_corpus_id_first_id_pk" PRIMARY KEY("corpus_id","first_id")
);
--> statement-breakpoint
ALTER TABLE "ieum"."corpora" ADD COLUMN "reinstated" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "ieum"."examples" ADD COLUMN "replaced_by" integer;--> statement-breakpoint
ALTER TABLE "ieum"."examples" ADD COLUMN "former" json;--> statement-breakpoint
ALTER TABLE "ieum"."examples" ADD COLUMN "derivation" uuid;--> statement-breakpoint
ALTER TABLE "ieum"."uploads" ADD CONSTRAINT "uploads_corpus_id_corpora_id_fk" FOREIGN KEY ("corpus_id") REFERENCES "ieum"."corpora"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "examples_corpus_id_replaced_by_index" ON "ieum"."examples" USING btree ("corpus_id","replaced_by") WHERE replaced_by is not null;