BEGIN TRANSACTION;
CREATE TABLE accounts (id integer PRIMARY KEY, email text, name text);
INSERT INTO "accounts" VALUES(1,NULL,NULL);
INSERT INTO "accounts" VALUES(2,'kit@example.test','kit');
INSERT INTO "accounts" VALUES(3,NULL,NULL);
INSERT INTO "accounts" VALUES(4,'noor@example.test','noor');
INSERT INTO "accounts" VALUES(5,'sam@example.test','sam');
INSERT INTO "accounts" VALUES(6,NULL,NULL);
INSERT INTO "accounts" VALUES(7,'zoé@example.test','zoé');
CREATE TABLE complaints (sender text);
INSERT INTO "complaints" VALUES('ada@example.test');
CREATE TABLE "customers" (
	"id" BIGINT NOT NULL, 
	"email" TEXT, 
	"name" TEXT, 
	PRIMARY KEY ("id")
);
INSERT INTO "customers" VALUES(2,'kit@example.test','kit');
INSERT INTO "customers" VALUES(4,'noor@example.test','noor');
INSERT INTO "customers" VALUES(5,'sam@example.test','sam');
INSERT INTO "customers" VALUES(7,'zoé@example.test','zoé');
CREATE TABLE gone (guest varchar(80));
INSERT INTO "gone" VALUES('g1');
CREATE TABLE "guest_list" (
	"id" BIGINT NOT NULL, 
	"email" TEXT, 
	PRIMARY KEY ("id")
);
INSERT INTO "guest_list" VALUES(1,'someone@example.test');
CREATE TABLE "guests" (
	"id" BIGINT NOT NULL, 
	"email" TEXT, 
	PRIMARY KEY ("id")
);
INSERT INTO "guests" VALUES(1,'someone@example.test');
CREATE TABLE "joined" (
	"id" BIGINT NOT NULL, 
	PRIMARY KEY ("id")
);
INSERT INTO "joined" VALUES(2);
INSERT INTO "joined" VALUES(4);
INSERT INTO "joined" VALUES(5);
INSERT INTO "joined" VALUES(7);
CREATE TABLE late (id bigint, email text);
INSERT INTO "late" VALUES(2,'kit@example.test');
INSERT INTO "late" VALUES(4,'noor@example.test');
INSERT INTO "late" VALUES(5,'sam@example.test');
INSERT INTO "late" VALUES(6,'lee@example.test');
INSERT INTO "late" VALUES(7,'zoé@example.test');
CREATE TABLE mailing (id bigint, email text);
INSERT INTO "mailing" VALUES(2,'kit@example.test');
INSERT INTO "mailing" VALUES(4,'noor@example.test');
INSERT INTO "mailing" VALUES(5,'sam@example.test');
INSERT INTO "mailing" VALUES(7,'zoé@example.test');
INSERT INTO "mailing" VALUES(3,'someone else');
CREATE TABLE "revised" (
	"id" BIGINT NOT NULL, 
	"email" TEXT, 
	"name" TEXT, 
	PRIMARY KEY ("id")
);
INSERT INTO "revised" VALUES(2,'kit@example.test','kit');
INSERT INTO "revised" VALUES(4,'noor@example.test','noor');
INSERT INTO "revised" VALUES(5,'sam@example.test','sam');
INSERT INTO "revised" VALUES(6,'lee@example.test','lee');
INSERT INTO "revised" VALUES(7,'zoé@example.test','zoé');
CREATE TABLE "tickets" (
	"id" BIGINT NOT NULL, 
	"gone" BIGINT, 
	PRIMARY KEY ("id")
);
INSERT INTO "tickets" VALUES(2,0);
CREATE TABLE "typed" (
	"id" BIGINT NOT NULL, 
	"amount" NUMERIC NOT NULL, 
	"at" DATETIME NOT NULL, 
	"day" DATE NOT NULL, 
	"token" VARCHAR(36) NOT NULL, 
	"raw" BLOB NOT NULL, 
	PRIMARY KEY ("id", "amount", "at", "day", "token", "raw")
);
INSERT INTO "typed" VALUES(2,12.5,'2020-03-01 12:30:00+00:00','2020-03-01','00000000-0000-0000-0000-000000000007',X'00FF');
INSERT INTO "typed" VALUES(4,12.5,'2020-03-01 12:30:00+00:00','2020-03-01','00000000-0000-0000-0000-000000000007',X'00FF');
INSERT INTO "typed" VALUES(5,12.5,'2020-03-01 12:30:00+00:00','2020-03-01','00000000-0000-0000-0000-000000000007',X'00FF');
INSERT INTO "typed" VALUES(7,12.5,'2020-03-01 12:30:00+00:00','2020-03-01','00000000-0000-0000-0000-000000000007',X'00FF');
COMMIT;
