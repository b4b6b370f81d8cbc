BEGIN TRANSACTION;
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL, "name" varchar(255) NOT NULL);
CREATE TABLE "auth_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "first_name" varchar(150) NOT NULL);
INSERT INTO "auth_user" VALUES(1,'pbkdf2_sha256$1000000$l72zi5PYwsA8ohNbiZYfRB$Q58jBGBxXuZyYtvGMpUskFQvbxVBVkIH1U1om7WH9U0=','2026-12-25 19:39:24.320228',1,'owner','','',0,1,'2026-12-25 19:39:21.886149','');
INSERT INTO "auth_user" VALUES(2,'pbkdf2_sha256$1000000$oldHSR7Z4kfL0mmyw29SLH$Tm871DIZsxWdYRDz+FhPhNBn5SG2tCTliTirqAKDd3s=','2026-12-25 19:39:26.018494',0,'editor','','',0,1,'2026-12-25 19:39:24.979912','');
INSERT INTO "auth_user" VALUES(3,'pbkdf2_sha256$1000000$FrEWsedTkiV4fnwhBJhm1V$3WkwXRjj611I7yyfFVEN7FqDzElSMydXg5dKgvafOTA=','2026-12-25 19:39:27.137686',0,'reviewer','','',0,1,'2026-12-25 19:39:26.229209','');
INSERT INTO "auth_user" VALUES(4,'pbkdf2_sha256$1000000$pxu8eMnXOUfDnrAGn8bfQK$VQ4bqdm5HVxip946VmiwHnMg2J0wi6LDMAMcDaO7tY4=','2026-12-25 19:39:28.029104',0,'viewer','','',0,1,'2026-12-25 19:39:27.266231','');
CREATE TABLE "auth_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-25 19:39:18.247425');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2026-12-25 19:39:18.282991');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2026-12-25 19:39:18.332320');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2026-12-25 19:39:18.373738');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2026-12-25 19:39:18.416638');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2026-12-25 19:39:18.426599');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2026-12-25 19:39:18.471311');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2026-12-25 19:39:18.502320');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2026-12-25 19:39:18.521313');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2026-12-25 19:39:18.554017');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2026-12-25 19:39:18.592992');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2026-12-25 19:39:18.604125');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2026-12-25 19:39:18.620148');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2026-12-25 19:39:18.637118');
INSERT INTO "django_migrations" VALUES(15,'editor','0001_catalogs','2026-12-25 19:39:18.662134');
INSERT INTO "django_migrations" VALUES(16,'editor','0002_hint_verdicts','2026-12-25 19:39:18.686044');
INSERT INTO "django_migrations" VALUES(17,'editor','0003_targets_and_upstream','2026-12-25 19:39:18.733181');
INSERT INTO "django_migrations" VALUES(18,'editor','0004_team_review','2026-12-25 19:39:19.278195');
INSERT INTO "django_migrations" VALUES(19,'editor','0005_sources','2026-12-25 19:39:19.402378');
INSERT INTO "django_migrations" VALUES(20,'editor','0006_trials','2026-12-25 19:39:19.607204');
INSERT INTO "django_migrations" VALUES(21,'sessions','0001_initial','2026-12-25 19:39:19.630296');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "editor_allowedhost" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(255) NOT NULL UNIQUE);
INSERT INTO "editor_allowedhost" VALUES(1,'mcp.example');
CREATE TABLE "editor_apitoken" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL, "digest" varchar(64) NOT NULL UNIQUE, "created_at" datetime NOT NULL, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_apitoken" VALUES(1,'CI','a277c2ff01b67028afb8f178e370eb8dd16d990528b9b787843f9731cf9d680e','2026-12-25 19:39:29.246391',1);
CREATE TABLE "editor_catalog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL, "server_name" text NOT NULL, "instructions" text NOT NULL, "envelope" text NOT NULL, "details_revision" integer unsigned NOT NULL CHECK ("details_revision" >= 0), "details_page" varchar(40) NOT NULL, "created_at" datetime NOT NULL, "updated_at" datetime NOT NULL, "deleted_at" datetime NULL, "rule_levels" text NOT NULL, "clients" text NOT NULL, "token_budget" integer unsigned NOT NULL CHECK ("token_budget" >= 0), "approvals_needed" smallint unsigned NOT NULL CHECK ("approvals_needed" >= 0), "blocking_level" varchar(10) NOT NULL, "releases_are_public" bool NOT NULL, "source_url" text NOT NULL, "upstream_instructions" text NOT NULL);
INSERT INTO "editor_catalog" VALUES(1,'Imported tools','','','{}',1,'','2026-12-25 19:39:24.477028','2026-12-25 19:39:31.778289',NULL,'{"missing-example":"off"}','',0,1,'error',0,'','');
INSERT INTO "editor_catalog" VALUES(2,'Imported tools 2','','','{}',1,'','2026-12-25 19:39:24.735781','2026-12-25 19:39:29.282451',NULL,'{}','',0,1,'error',0,'','');
CREATE TABLE "editor_comment" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "body" text NOT NULL, "created_at" datetime NOT NULL, "author_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "thread_id" bigint NOT NULL REFERENCES "editor_thread" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_comment" VALUES(1,'What does it return, @editor','2026-12-25 19:39:29.140054',3,1);
INSERT INTO "editor_comment" VALUES(2,'Допишу завтра','2026-12-25 19:39:29.184718',2,1);
CREATE TABLE "editor_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "approves" bool NOT NULL, "since_release" integer unsigned NOT NULL CHECK ("since_release" >= 0), "version" varchar(100) NOT NULL, "seen" text NOT NULL, "created_at" datetime NOT NULL, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, "entry_id" bigint NULL REFERENCES "editor_entry" ("id") DEFERRABLE INITIALLY DEFERRED, "reviewer_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_decision" VALUES(1,1,0,'1:c28980a2ec797851d6d013fa8ccfb5c4f227a1a94f8cf4513aaf2e22366d8004','{"name":"search_books","description":"Search the library''s books by title, author or subject. Returns up to 20 matches, each with its ISBN, title and author. For the copies of a book whose ISBN you know, use get_book.","inputSchema":{"type":"object","properties":{"words":{"type":"string","description":"Words to look for, e.g. \"polar expeditions\"."},"audience":{"type":"string","enum":["children","teenagers","adults"],"description":"Whom the books are written for. If omitted, all books are searched."}},"required":["words"]},"annotations":{"readOnlyHint":true}}','2026-12-25 19:39:28.231648',1,1,3);
INSERT INTO "editor_decision" VALUES(2,1,0,'1:76336005a7e1158aacb01703d4572925c1a839947a407c85925320e5192ef887','{"name":"get_book","description":"Get one book by its ISBN. Returns its summary and the number of free copies at each branch. If you have no ISBN, use search_books.","inputSchema":{"type":"object","properties":{"isbn":{"type":"string","description":"The 13-digit ISBN without hyphens, e.g. 9780000000002."}},"required":["isbn"]},"annotations":{"readOnlyHint":true},"toolbrief/errors":["Error: no book has this ISBN. Find the right one with search_books."]}','2026-12-25 19:39:28.231696',1,2,3);
INSERT INTO "editor_decision" VALUES(3,1,0,'1:9b1303ce1e01eca24b07a740aeb5834d1e008887f1cb885769ac4d35dd4af62d','{"name":"list_loans","description":"List the loans on a reader''s card. Returns each loan''s id, title and due date, the soonest first.","inputSchema":{"type":"object","properties":{"card":{"type":"string","description":"The number on the reader''s card, e.g. R-20417."},"limit":{"type":"integer","minimum":1,"maximum":50,"default":20,"description":"How many loans to return. Defaults to 20."}},"required":["card"]},"annotations":{"readOnlyHint":true}}','2026-12-25 19:39:28.231717',1,3,3);
INSERT INTO "editor_decision" VALUES(4,1,1,'2:9aed14bf7e0e5015f57d117336a37b4d94fbd7dda1d09427a01fa2c152f902dd','{"name":"read_book","title":"Книга 📖","description":"Get one book by its ISBN. Returns its summary and the number of free copies at each branch. If you have no ISBN, use search_books.","inputSchema":{"type":"object","properties":{"isbn":{"type":"string","description":"The 13-digit ISBN without hyphens, e.g. 9780000000002."}},"required":["isbn"]},"annotations":{"readOnlyHint":true},"toolbrief/errors":["Error: no book has this ISBN. Find the right one with search_books."]}','2026-12-25 19:39:28.785599',1,2,3);
CREATE TABLE "editor_dismissal" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "rule" varchar(60) NOT NULL, "fingerprint" varchar(16) NOT NULL, "reason" text NOT NULL, "created_at" datetime NOT NULL, "entry_id" bigint NOT NULL REFERENCES "editor_entry" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_dismissal_a_finding" UNIQUE ("entry_id", "fingerprint"));
INSERT INTO "editor_dismissal" VALUES(1,'missing-return','b292f7393172247b','The name says it','2026-12-25 19:39:33.993661',3);
CREATE TABLE "editor_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "head_number" integer unsigned NOT NULL CHECK ("head_number" >= 0), "head_digest" varchar(64) NOT NULL, "deleted_at" datetime NULL, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, "upstream" text NOT NULL, "renames" text NOT NULL);
INSERT INTO "editor_entry" VALUES(1,1,1,'c28980a2ec797851d6d013fa8ccfb5c4f227a1a94f8cf4513aaf2e22366d8004',NULL,1,'{"name":"search_books","description":"Search the library''s books by title, author or subject. Returns up to 20 matches, each with its ISBN, title and author. For the copies of a book whose ISBN you know, use get_book.","inputSchema":{"type":"object","properties":{"words":{"type":"string","description":"Words to look for, e.g. \"polar expeditions\"."},"audience":{"type":"string","enum":["children","teenagers","adults"],"description":"Whom the books are written for. If omitted, all books are searched."}},"required":["words"]},"annotations":{"readOnlyHint":true}}','');
INSERT INTO "editor_entry" VALUES(2,2,2,'9aed14bf7e0e5015f57d117336a37b4d94fbd7dda1d09427a01fa2c152f902dd',NULL,1,'{"name":"get_book","description":"Get one book by its ISBN. Returns its summary and the number of free copies at each branch. If you have no ISBN, use search_books.","inputSchema":{"type":"object","properties":{"isbn":{"type":"string","description":"The 13-digit ISBN without hyphens, e.g. 9780000000002."}},"required":["isbn"]},"annotations":{"readOnlyHint":true},"toolbrief/errors":["Error: no book has this ISBN. Find the right one with search_books."]}','["read_book",{"tool":"get_book"}]');
INSERT INTO "editor_entry" VALUES(3,3,2,'8107f23a2324d972e2002954e80b08e02cb6230689bb3903e3e915c48d72e07e',NULL,1,'{"name":"list_loans","description":"List the loans on a reader''s card. Returns each loan''s id, title and due date, the soonest first.","inputSchema":{"type":"object","properties":{"card":{"type":"string","description":"The number on the reader''s card, e.g. R-20417."},"limit":{"type":"integer","minimum":1,"maximum":50,"default":20,"description":"How many loans to return. Defaults to 20."}},"required":["card"]},"annotations":{"readOnlyHint":true}}','');
INSERT INTO "editor_entry" VALUES(4,1,1,'6784ecfb448b4f2ff76641483fa42f68013e394b73a0d9021f0dd2a26e228126',NULL,2,'{"name":"book_visit","title":"Запись — не использовать для срочных случаев","description":"Записывает питомца к врачу и возвращает номер записи. Свободное время узнайте через list_slots.","inputSchema":{"type":"object","properties":{"pet_id":{"type":"string","description":"Номер карточки питомца."},"kind":{"type":"string","description":"Вид приёма: checkup, vaccination или surgery."},"complaint":{"type":"string","description":"Жалоба владельца, не более 300 символов."}},"required":["pet_id","kind","complaint"]},"toolbrief/errors":["Ошибка: время занято."]}','');
INSERT INTO "editor_entry" VALUES(5,2,1,'5a1ea88fb04cddf5ca4aa94b9cfd2525aec898ec33098e432b39a05f9f9db7d5','2026-12-25 19:39:29.284192',2,'{"name":"delete_pet","description":"Удаляет карточку питомца безвозвратно. Используйте с осторожностью.","inputSchema":{"type":"object","properties":{"pet_id":{"type":"string","description":"Номер карточки питомца."}},"required":["pet_id"]},"annotations":{"destructiveHint":false}}','');
CREATE TABLE "editor_event" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "kind" varchar(10) NOT NULL, "change" text NOT NULL, "since_release" integer unsigned NOT NULL CHECK ("since_release" >= 0), "created_at" datetime NOT NULL, "author_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, "entry_id" bigint NULL REFERENCES "editor_entry" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_event" VALUES(1,'details','[{"name":"","server_name":"","instructions":""},{"name":"Imported tools","server_name":"","instructions":""}]',0,'2026-12-25 19:39:24.507963',1,1,NULL);
INSERT INTO "editor_event" VALUES(2,'details','[{"name":"","server_name":"","instructions":""},{"name":"Imported tools 2","server_name":"","instructions":""}]',0,'2026-12-25 19:39:24.755194',1,2,NULL);
INSERT INTO "editor_event" VALUES(3,'deleted','',0,'2026-12-25 19:39:29.285489',1,2,5);
CREATE TABLE "editor_link" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "purpose" varchar(10) NOT NULL, "digest" varchar(64) NOT NULL UNIQUE, "role" varchar(10) NOT NULL, "expires_at" datetime NOT NULL, "catalog_id" bigint NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, "issuer_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "editor_membership" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "role" varchar(10) NOT NULL, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_role_a_person" UNIQUE ("catalog_id", "user_id"));
INSERT INTO "editor_membership" VALUES(1,'owner',1,1);
INSERT INTO "editor_membership" VALUES(2,'owner',2,1);
INSERT INTO "editor_membership" VALUES(3,'editor',1,2);
INSERT INTO "editor_membership" VALUES(4,'reviewer',1,3);
INSERT INTO "editor_membership" VALUES(5,'viewer',1,4);
CREATE TABLE "editor_mention" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "comment_id" bigint NOT NULL REFERENCES "editor_comment" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_mention" VALUES(1,1,2);
CREATE TABLE "editor_release" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "manifest" text NOT NULL, "digest" varchar(64) NOT NULL, "revisions" text NOT NULL, "details" text NOT NULL, "summary" text NOT NULL, "approvers" text NOT NULL, "note" text NOT NULL, "created_at" datetime NOT NULL, "author_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_release_a_number" UNIQUE ("catalog_id", "number"));
INSERT INTO "editor_release" VALUES(1,1,'{
  "tools": [
    {
      "name": "search_books",
      "description": "Search the library''s books by title, author or subject. Returns up to 20 matches, each with its ISBN, title and author. For the copies of a book whose ISBN you know, use get_book.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "words": {
            "type": "string",
            "description": "Words to look for, e.g. \"polar expeditions\"."
          },
          "audience": {
            "type": "string",
            "enum": [
              "children",
              "teenagers",
              "adults"
            ],
            "description": "Whom the books are written for. If omitted, all books are searched."
          }
        },
        "required": [
          "words"
        ]
      },
      "annotations": {
        "readOnlyHint": true
      }
    },
    {
      "name": "get_book",
      "description": "Get one book by its ISBN. Returns its summary and the number of free copies at each branch. If you have no ISBN, use search_books.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "isbn": {
            "type": "string",
            "description": "The 13-digit ISBN without hyphens, e.g. 9780000000002."
          }
        },
        "required": [
          "isbn"
        ]
      },
      "annotations": {
        "readOnlyHint": true
      }
    },
    {
      "name": "list_loans",
      "description": "List the loans on a reader''s card. Returns each loan''s id, title and due date, the soonest first.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "card": {
            "type": "string",
            "description": "The number on the reader''s card, e.g. R-20417."
          },
          "limit": {
            "type": "integer",
            "minimum": 1,
            "maximum": 50,
            "default": 20,
            "description": "How many loans to return. Defaults to 20."
          }
        },
        "required": [
          "card"
        ]
      },
      "annotations": {
        "readOnlyHint": true
      }
    }
  ],
  "resultType": "complete",
  "ttlMs": 0,
  "cacheScope": "private"
}
','8ac5ce7bd80f90c68439f5236cfdf8873083c38073b524cbfb08055241e0316a','[[1,1,"c28980a2ec797851d6d013fa8ccfb5c4f227a1a94f8cf4513aaf2e22366d8004"],[2,1,"76336005a7e1158aacb01703d4572925c1a839947a407c85925320e5192ef887"],[3,1,"9b1303ce1e01eca24b07a740aeb5834d1e008887f1cb885769ac4d35dd4af62d"]]','{}','{"added":["search_books","get_book","list_loans"],"changed":[],"removed":[],"breaking":[]}','["reviewer"]','The first release','2026-12-25 19:39:28.392841',1,1);
INSERT INTO "editor_release" VALUES(2,2,'{
  "tools": [
    {
      "name": "search_books",
      "description": "Search the library''s books by title, author or subject. Returns up to 20 matches, each with its ISBN, title and author. For the copies of a book whose ISBN you know, use get_book.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "words": {
            "type": "string",
            "description": "Words to look for, e.g. \"polar expeditions\"."
          },
          "audience": {
            "type": "string",
            "enum": [
              "children",
              "teenagers",
              "adults"
            ],
            "description": "Whom the books are written for. If omitted, all books are searched."
          }
        },
        "required": [
          "words"
        ]
      },
      "annotations": {
        "readOnlyHint": true
      }
    },
    {
      "name": "read_book",
      "title": "Книга 📖",
      "description": "Get one book by its ISBN. Returns its summary and the number of free copies at each branch. If you have no ISBN, use search_books.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "isbn": {
            "type": "string",
            "description": "The 13-digit ISBN without hyphens, e.g. 9780000000002."
          }
        },
        "required": [
          "isbn"
        ]
      },
      "annotations": {
        "readOnlyHint": true
      }
    },
    {
      "name": "list_loans",
      "description": "List the loans on a reader''s card. Returns each loan''s id, title and due date, the soonest first.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "card": {
            "type": "string",
            "description": "The number on the reader''s card, e.g. R-20417."
          },
          "limit": {
            "type": "integer",
            "minimum": 1,
            "maximum": 50,
            "default": 20,
            "description": "How many loans to return. Defaults to 20."
          }
        },
        "required": [
          "card"
        ]
      },
      "annotations": {
        "readOnlyHint": true
      }
    }
  ],
  "resultType": "complete",
  "ttlMs": 0,
  "cacheScope": "private",
  "_meta": {
    "toolbrief/server": {
      "renamed": {
        "read_book": {
          "tool": "get_book"
        }
      }
    }
  }
}
','901278679cf9b42de068807f13ecddc61015fff125908334513e8f916fa9b73a','[[1,1,"c28980a2ec797851d6d013fa8ccfb5c4f227a1a94f8cf4513aaf2e22366d8004"],[2,2,"9aed14bf7e0e5015f57d117336a37b4d94fbd7dda1d09427a01fa2c152f902dd"],[3,1,"9b1303ce1e01eca24b07a740aeb5834d1e008887f1cb885769ac4d35dd4af62d"]]','{}','{"added":[],"changed":["read_book"],"removed":[],"breaking":["read_book"]}','["reviewer"]','Второй выпуск','2026-12-25 19:39:28.928887',1,1);
CREATE TABLE "editor_reviewrequest" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "created_at" datetime NOT NULL, "author_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, "reviewer_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_request_a_reviewer" UNIQUE ("catalog_id", "reviewer_id"));
INSERT INTO "editor_reviewrequest" VALUES(1,'2026-12-25 19:39:29.093298',2,1,3);
CREATE TABLE "editor_revision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "content" text NOT NULL, "digest" varchar(64) NOT NULL, "unfinished" text NOT NULL, "page" varchar(40) NOT NULL, "created_at" datetime NOT NULL, "entry_id" bigint NOT NULL REFERENCES "editor_entry" ("id") DEFERRABLE INITIALLY DEFERRED, "author_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "one_revision_a_number" UNIQUE ("entry_id", "number"));
INSERT INTO "editor_revision" VALUES(1,1,'{"name":"search_books","description":"Search the library''s books by title, author or subject. Returns up to 20 matches, each with its ISBN, title and author. For the copies of a book whose ISBN you know, use get_book.","inputSchema":{"type":"object","properties":{"words":{"type":"string","description":"Words to look for, e.g. \"polar expeditions\"."},"audience":{"type":"string","enum":["children","teenagers","adults"],"description":"Whom the books are written for. If omitted, all books are searched."}},"required":["words"]},"annotations":{"readOnlyHint":true}}','c28980a2ec797851d6d013fa8ccfb5c4f227a1a94f8cf4513aaf2e22366d8004','{}','','2026-12-25 19:39:24.552236',1,1);
INSERT INTO "editor_revision" VALUES(2,1,'{"name":"get_book","description":"Get one book by its ISBN. Returns its summary and the number of free copies at each branch. If you have no ISBN, use search_books.","inputSchema":{"type":"object","properties":{"isbn":{"type":"string","description":"The 13-digit ISBN without hyphens, e.g. 9780000000002."}},"required":["isbn"]},"annotations":{"readOnlyHint":true},"toolbrief/errors":["Error: no book has this ISBN. Find the right one with search_books."]}','76336005a7e1158aacb01703d4572925c1a839947a407c85925320e5192ef887','{}','','2026-12-25 19:39:24.552273',2,1);
INSERT INTO "editor_revision" VALUES(3,1,'{"name":"list_loans","description":"List the loans on a reader''s card. Returns each loan''s id, title and due date, the soonest first.","inputSchema":{"type":"object","properties":{"card":{"type":"string","description":"The number on the reader''s card, e.g. R-20417."},"limit":{"type":"integer","minimum":1,"maximum":50,"default":20,"description":"How many loans to return. Defaults to 20."}},"required":["card"]},"annotations":{"readOnlyHint":true}}','9b1303ce1e01eca24b07a740aeb5834d1e008887f1cb885769ac4d35dd4af62d','{}','','2026-12-25 19:39:24.552293',3,1);
INSERT INTO "editor_revision" VALUES(4,1,'{"name":"book_visit","title":"Запись — не использовать для срочных случаев","description":"Записывает питомца к врачу и возвращает номер записи. Свободное время узнайте через list_slots.","inputSchema":{"type":"object","properties":{"pet_id":{"type":"string","description":"Номер карточки питомца."},"kind":{"type":"string","description":"Вид приёма: checkup, vaccination или surgery."},"complaint":{"type":"string","description":"Жалоба владельца, не более 300 символов."}},"required":["pet_id","kind","complaint"]},"toolbrief/errors":["Ошибка: время занято."]}','6784ecfb448b4f2ff76641483fa42f68013e394b73a0d9021f0dd2a26e228126','{}','','2026-12-25 19:39:24.774765',4,1);
INSERT INTO "editor_revision" VALUES(5,1,'{"name":"delete_pet","description":"Удаляет карточку питомца безвозвратно. Используйте с осторожностью.","inputSchema":{"type":"object","properties":{"pet_id":{"type":"string","description":"Номер карточки питомца."}},"required":["pet_id"]},"annotations":{"destructiveHint":false}}','5a1ea88fb04cddf5ca4aa94b9cfd2525aec898ec33098e432b39a05f9f9db7d5','{}','','2026-12-25 19:39:24.774822',5,1);
INSERT INTO "editor_revision" VALUES(6,2,'{"name":"read_book","title":"Книга 📖","description":"Get one book by its ISBN. Returns its summary and the number of free copies at each branch. If you have no ISBN, use search_books.","inputSchema":{"type":"object","properties":{"isbn":{"type":"string","description":"The 13-digit ISBN without hyphens, e.g. 9780000000002."}},"required":["isbn"]},"annotations":{"readOnlyHint":true},"toolbrief/errors":["Error: no book has this ISBN. Find the right one with search_books."]}','9aed14bf7e0e5015f57d117336a37b4d94fbd7dda1d09427a01fa2c152f902dd','{}','ea640bb75311a4c51d16f99a','2026-12-25 19:39:28.615833',2,2);
INSERT INTO "editor_revision" VALUES(7,2,'{"name":"list_loans","description":"List the loans on a card.","inputSchema":{"type":"object","properties":{"card":{"type":"string","description":"The number on the reader''s card, e.g. R-20417."},"limit":{"type":"integer","minimum":1,"maximum":50,"default":20,"description":"How many loans to return. Defaults to 20."}},"required":["card"]},"annotations":{"readOnlyHint":true}}','8107f23a2324d972e2002954e80b08e02cb6230689bb3903e3e915c48d72e07e','{}','9ee760cb60c0245c7459b642','2026-12-25 19:39:29.068354',3,2);
CREATE TABLE "editor_samplerequest" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "text" text NOT NULL, "arguments" text NOT NULL, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, "entry_id" bigint NULL REFERENCES "editor_entry" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_samplerequest" VALUES(1,'call','null',1,1);
INSERT INTO "editor_samplerequest" VALUES(2,'none','null',1,3);
CREATE TABLE "editor_signinattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "username" varchar(150) NOT NULL, "address" varchar(64) NOT NULL, "created_at" datetime NOT NULL);
CREATE TABLE "editor_thread" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "pointer" text NOT NULL, "quoted" text NOT NULL, "suggested" text NOT NULL, "is_resolved" bool NOT NULL, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED, "entry_id" bigint NULL REFERENCES "editor_entry" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_thread" VALUES(1,'','""','null',0,1,3);
CREATE TABLE "editor_trialanswer" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "place" integer unsigned NOT NULL CHECK ("place" >= 0), "answer" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "editor_trialrun" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_trialanswer" VALUES(1,1,'[null, "", "", 0]',1);
INSERT INTO "editor_trialanswer" VALUES(2,0,'["search_books", "Error: words is required (string).", "", 1]',1);
CREATE TABLE "editor_trialrun" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "model" text NOT NULL, "repeats" smallint unsigned NOT NULL CHECK ("repeats" >= 0), "release" integer unsigned NOT NULL CHECK ("release" >= 0), "digest" varchar(64) NOT NULL, "requests" text NOT NULL, "state" varchar(10) NOT NULL, "created_at" datetime NOT NULL, "author_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "catalog_id" bigint NOT NULL REFERENCES "editor_catalog" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "editor_trialrun" VALUES(1,'openai:m',1,0,'1b12ab1e50523c48783fb120e66260d1b50add25f74d4d170668b100f928ce29','[["call","search_books",null],["none","list_loans",null]]','finished','2026-12-25 19:39:31.786631',1,1);
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_user_groups_user_id_group_id_94350c0c_uniq" ON "auth_user_groups" ("user_id", "group_id");
CREATE INDEX "auth_user_groups_user_id_6a12ed8b" ON "auth_user_groups" ("user_id");
CREATE INDEX "auth_user_groups_group_id_97559544" ON "auth_user_groups" ("group_id");
CREATE UNIQUE INDEX "auth_user_user_permissions_user_id_permission_id_14a6b632_uniq" ON "auth_user_user_permissions" ("user_id", "permission_id");
CREATE INDEX "auth_user_user_permissions_user_id_a95ead1b" ON "auth_user_user_permissions" ("user_id");
CREATE INDEX "auth_user_user_permissions_permission_id_1fbb5f2c" ON "auth_user_user_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "editor_revision_entry_id_116f6429" ON "editor_revision" ("entry_id");
CREATE INDEX "editor_dismissal_entry_id_7df943a1" ON "editor_dismissal" ("entry_id");
CREATE INDEX "editor_signinattempt_username_36a2490f" ON "editor_signinattempt" ("username");
CREATE INDEX "editor_signinattempt_address_7f05d9ff" ON "editor_signinattempt" ("address");
CREATE INDEX "editor_revision_author_id_9a53f5f7" ON "editor_revision" ("author_id");
CREATE INDEX "editor_apitoken_user_id_10ac436a" ON "editor_apitoken" ("user_id");
CREATE INDEX "editor_decision_catalog_id_fb195c82" ON "editor_decision" ("catalog_id");
CREATE INDEX "editor_decision_entry_id_8cdc3ba5" ON "editor_decision" ("entry_id");
CREATE INDEX "editor_decision_reviewer_id_9137c7ee" ON "editor_decision" ("reviewer_id");
CREATE INDEX "editor_event_author_id_cd70e715" ON "editor_event" ("author_id");
CREATE INDEX "editor_event_catalog_id_c66d341a" ON "editor_event" ("catalog_id");
CREATE INDEX "editor_event_entry_id_86abec48" ON "editor_event" ("entry_id");
CREATE INDEX "editor_link_catalog_id_48c58204" ON "editor_link" ("catalog_id");
CREATE INDEX "editor_link_issuer_id_1668da36" ON "editor_link" ("issuer_id");
CREATE INDEX "editor_link_user_id_a7421b39" ON "editor_link" ("user_id");
CREATE INDEX "editor_mention_comment_id_68ed12a6" ON "editor_mention" ("comment_id");
CREATE INDEX "editor_mention_user_id_a21a519b" ON "editor_mention" ("user_id");
CREATE INDEX "editor_thread_catalog_id_50455557" ON "editor_thread" ("catalog_id");
CREATE INDEX "editor_thread_entry_id_2e9883d8" ON "editor_thread" ("entry_id");
CREATE INDEX "editor_comment_author_id_2fa4964f" ON "editor_comment" ("author_id");
CREATE INDEX "editor_comment_thread_id_0fd20640" ON "editor_comment" ("thread_id");
CREATE INDEX "editor_membership_catalog_id_8a6a0803" ON "editor_membership" ("catalog_id");
CREATE INDEX "editor_membership_user_id_827b0a73" ON "editor_membership" ("user_id");
CREATE INDEX "editor_release_author_id_bac6975d" ON "editor_release" ("author_id");
CREATE INDEX "editor_release_catalog_id_36412057" ON "editor_release" ("catalog_id");
CREATE INDEX "editor_reviewrequest_author_id_4e3b4a10" ON "editor_reviewrequest" ("author_id");
CREATE INDEX "editor_reviewrequest_catalog_id_52076cbb" ON "editor_reviewrequest" ("catalog_id");
CREATE INDEX "editor_reviewrequest_reviewer_id_bf95bdd3" ON "editor_reviewrequest" ("reviewer_id");
CREATE INDEX "editor_entry_catalog_id_fb7272fe" ON "editor_entry" ("catalog_id");
CREATE INDEX "editor_samplerequest_catalog_id_19637999" ON "editor_samplerequest" ("catalog_id");
CREATE INDEX "editor_samplerequest_entry_id_0a3fa718" ON "editor_samplerequest" ("entry_id");
CREATE INDEX "editor_trialrun_author_id_fd9ad517" ON "editor_trialrun" ("author_id");
CREATE INDEX "editor_trialrun_catalog_id_c7d7b2e3" ON "editor_trialrun" ("catalog_id");
CREATE INDEX "editor_trialanswer_run_id_f1d6f796" ON "editor_trialanswer" ("run_id");
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',21);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',0);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',0);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('auth_user',4);
INSERT INTO "sqlite_sequence" VALUES('editor_comment',2);
INSERT INTO "sqlite_sequence" VALUES('editor_catalog',2);
INSERT INTO "sqlite_sequence" VALUES('editor_entry',5);
INSERT INTO "sqlite_sequence" VALUES('editor_link',4);
INSERT INTO "sqlite_sequence" VALUES('editor_membership',5);
INSERT INTO "sqlite_sequence" VALUES('editor_event',3);
INSERT INTO "sqlite_sequence" VALUES('editor_revision',7);
INSERT INTO "sqlite_sequence" VALUES('editor_decision',4);
INSERT INTO "sqlite_sequence" VALUES('editor_release',2);
INSERT INTO "sqlite_sequence" VALUES('editor_reviewrequest',1);
INSERT INTO "sqlite_sequence" VALUES('editor_thread',1);
INSERT INTO "sqlite_sequence" VALUES('editor_mention',1);
INSERT INTO "sqlite_sequence" VALUES('editor_apitoken',1);
INSERT INTO "sqlite_sequence" VALUES('editor_allowedhost',1);
INSERT INTO "sqlite_sequence" VALUES('editor_samplerequest',2);
INSERT INTO "sqlite_sequence" VALUES('editor_trialrun',1);
INSERT INTO "sqlite_sequence" VALUES('editor_trialanswer',2);
INSERT INTO "sqlite_sequence" VALUES('editor_dismissal',1);
COMMIT;
