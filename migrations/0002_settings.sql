CREATE TABLE "ieum"."settings" (
	"collection" text NOT NULL,
	"key" text NOT NULL,
	"entry" json NOT NULL,
	CONSTRAINT "settings_collection_key_pk" PRIMARY KEY("collection","key")
);
