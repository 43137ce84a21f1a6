CREATE TABLE "ieum"."starters" (
	"name" text PRIMARY KEY NOT NULL,
	"sha256" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "ieum"."models" ADD COLUMN "chosen" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "ieum"."models" ADD COLUMN "tried" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "ieum"."versions" ADD COLUMN "probes" json DEFAULT '[]'::json NOT NULL;