BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('a5fc9e98-fbe1-445c-952d-5926de450085','1',1798210213000,1798210213000,'groundplan');
CREATE TABLE commands (
	id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	attempt INTEGER NOT NULL, 
	issue INTEGER NOT NULL, 
	sender TEXT NOT NULL, 
	delivery TEXT NOT NULL, 
	status TEXT NOT NULL, 
	received_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	skips_queue BOOLEAN, 
	stage TEXT, 
	cancelled_by TEXT, 
	result TEXT, 
	verdict TEXT, 
	admission TEXT, 
	thread TEXT, 
	reads TEXT, 
	event TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "commands" VALUES(3000000015,3000000004,3000000002,1,2,'maintainer','38f2c9fa-b7c2-4d74-8a14-2378f168d7ec','done','2026-12-25 14:50:13.069230','2026-12-25 14:50:13.962370',0,NULL,NULL,'{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"command":{"name":"plan","options":[],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"cf0074a68488de23d08dd3e128ddd97910a276ba"}',NULL,NULL,'{"delivery":"38f2c9fa-b7c2-4d74-8a14-2378f168d7ec","installation_id":3000000004,"repository":{"id":3000000002,"full_name":"acme/demo","private":false,"default_branch":"main","url":"http://127.0.0.1:40545/acme/demo"},"issue":{"number":2,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/2","is_pull_request":false},"comment":{"id":3000000015,"body":"/plan","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:00Z","updated_at":"2026-01-01T00:00:00Z","url":"http://127.0.0.1:40545/acme/demo/issues/2#issuecomment-3000000015"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(3000000017,3000000004,3000000002,1,3,'maintainer','1ee4101c-1c8d-4dde-84ef-7151d4f766f2','running','2026-12-25 14:50:13.987528',NULL,0,'publish',NULL,'{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}',NULL,'{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"cf0074a68488de23d08dd3e128ddd97910a276ba"}','{"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/3","is_pull_request":false},"comments":[],"notes":[]}',NULL,'{"delivery":"1ee4101c-1c8d-4dde-84ef-7151d4f766f2","installation_id":3000000004,"repository":{"id":3000000002,"full_name":"acme/demo","private":false,"default_branch":"main","url":"http://127.0.0.1:40545/acme/demo"},"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/3","is_pull_request":false},"comment":{"id":3000000017,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:00Z","updated_at":"2026-01-01T00:00:00Z","url":"http://127.0.0.1:40545/acme/demo/issues/3#issuecomment-3000000017"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(3000000018,3000000004,3000000002,1,4,'maintainer','18f4be71-918e-4072-b65c-e82183b23441','running','2026-12-25 14:50:14.197929',NULL,0,'design',NULL,NULL,NULL,'{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"cf0074a68488de23d08dd3e128ddd97910a276ba"}','{"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/4","is_pull_request":false},"comments":[],"notes":[]}',NULL,'{"delivery":"18f4be71-918e-4072-b65c-e82183b23441","installation_id":3000000004,"repository":{"id":3000000002,"full_name":"acme/demo","private":false,"default_branch":"main","url":"http://127.0.0.1:40545/acme/demo"},"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/4","is_pull_request":false},"comment":{"id":3000000018,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:00Z","updated_at":"2026-01-01T00:00:00Z","url":"http://127.0.0.1:40545/acme/demo/issues/4#issuecomment-3000000018"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(3000000019,3000000004,3000000002,1,4,'maintainer','13511aa5-0de3-4f6e-aa4c-2e0bebda8a43','waiting','2026-12-25 14:50:14.329784',NULL,0,NULL,NULL,NULL,NULL,'{"command":{"name":"block","options":["label"],"guidance":"not yet","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["label"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"cf0074a68488de23d08dd3e128ddd97910a276ba"}',NULL,NULL,'{"delivery":"13511aa5-0de3-4f6e-aa4c-2e0bebda8a43","installation_id":3000000004,"repository":{"id":3000000002,"full_name":"acme/demo","private":false,"default_branch":"main","url":"http://127.0.0.1:40545/acme/demo"},"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/4","is_pull_request":false},"comment":{"id":3000000019,"body":"/block --label not yet","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:00Z","updated_at":"2026-01-01T00:00:00Z","url":"http://127.0.0.1:40545/acme/demo/issues/4#issuecomment-3000000019"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(3000000020,3000000004,3000000002,1,5,'maintainer','b234fcae-648f-43fb-9add-9877a0b8fde0','received','2026-12-25 14:50:14.388463',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"delivery":"b234fcae-648f-43fb-9add-9877a0b8fde0","installation_id":3000000004,"repository":{"id":3000000002,"full_name":"acme/demo","private":false,"default_branch":"main","url":"http://127.0.0.1:40545/acme/demo"},"issue":{"number":5,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/5","is_pull_request":false},"comment":{"id":3000000020,"body":"/plan-help","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:00Z","updated_at":"2026-01-01T00:00:00Z","url":"http://127.0.0.1:40545/acme/demo/issues/5#issuecomment-3000000020"},"sender":"maintainer"}');
CREATE TABLE comparisons (
	repository_id BIGINT NOT NULL, 
	issue INTEGER NOT NULL, 
	pull_request INTEGER NOT NULL, 
	content TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	PRIMARY KEY (repository_id, issue, pull_request)
);
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE groundplan_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT groundplan_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "groundplan_version" VALUES('0001');
CREATE TABLE issues (
	repository_id BIGINT NOT NULL, 
	issue INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	state TEXT NOT NULL, 
	readiness TEXT, 
	triage TEXT, 
	updated_at DATETIME NOT NULL, 
	PRIMARY KEY (repository_id, issue)
);
INSERT INTO "issues" VALUES(3000000002,2,'Retries never stop','{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[],"signals":[]},"approval":null,"changed_by":3000000015,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}','needs-review',NULL,'2026-12-25 14:50:13.947858');
INSERT INTO "issues" VALUES(3000000002,3,'Retries never stop','{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[],"signals":[]},"approval":null,"changed_by":3000000017,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}','needs-review',NULL,'2026-12-25 14:50:14.160060');
INSERT INTO "issues" VALUES(3000000002,4,'Retries never stop','{"revision":0,"review":null,"approval":null,"changed_by":0,"policy":null}',NULL,NULL,'2026-12-25 14:50:14.228927');
CREATE TABLE model_calls (
	id INTEGER NOT NULL, 
	command_id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	attempt INTEGER NOT NULL, 
	tokens_in INTEGER NOT NULL, 
	tokens_out INTEGER NOT NULL, 
	dollars DOUBLE NOT NULL, 
	made_at DATETIME NOT NULL, 
	sender TEXT NOT NULL, 
	request_digest TEXT NOT NULL, 
	reply TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "model_calls" VALUES(1,3000000015,3000000004,3000000002,1,2653,167,0.015784,'2026-12-25 14:50:13.911634','maintainer','9cb70b595a70a5eada06b4bdf19ddcadb2c663934269ddf96863441145d574da',NULL);
INSERT INTO "model_calls" VALUES(2,3000000015,3000000004,3000000002,1,2684,109,6.32080000000000054999e-03,'2026-12-25 14:50:13.937852','maintainer','509debbd35e001b89cb94ca161c5fa62dddbeeff2a1d6f82c6fa997851cf3c8d',NULL);
INSERT INTO "model_calls" VALUES(3,3000000017,3000000004,3000000002,1,2653,167,0.0094452,'2026-12-25 14:50:14.128099','maintainer','8e14c27fffb65d946d7b13dede63d91fdd4902e006423880b15b37109948b0bc',NULL);
INSERT INTO "model_calls" VALUES(4,3000000017,3000000004,3000000002,1,2684,109,6.32080000000000054999e-03,'2026-12-25 14:50:14.148911','maintainer','6fc152e9908d9a0d3a58370e8bca56fae6c0fa6b7ea76c98338783bc244264be',NULL);
INSERT INTO "model_calls" VALUES(5,3000000018,3000000004,3000000002,1,2653,167,0.0094452,'2026-12-25 14:50:14.308628','maintainer','970ce0069594107a217c561ab6ea60246338bab227e0e5bf7266c96ea4c5febf','{"message":{"role":"assistant","content":[{"signature":"signature_4","thinking":"","type":"thinking"},{"text":"{\"lacks_evidence\": [], \"action_plan\": {\"objective\": \"Give up after a bounded number of retries.\", \"scope\": [\"The retry loop\"], \"non_goals\": [\"Changing the delay between attempts\"], \"files\": [{\"path\": \"src/client.py\", \"action\": \"modify\", \"reason\": \"Holds the retry limit.\"}], \"steps\": [{\"id\": \"S1\", \"title\": \"Add the retry limit\", \"detail\": \"Stop after the configured number of attempts.\", \"files\": [\"src/client.py\"], \"depends_on\": [], \"validation\": \"A test counts the attempts.\"}], \"criteria\": []}, \"design\": null}","type":"text"}]},"text":"{\"lacks_evidence\": [], \"action_plan\": {\"objective\": \"Give up after a bounded number of retries.\", \"scope\": [\"The retry loop\"], \"non_goals\": [\"Changing the delay between attempts\"], \"files\": [{\"path\": \"src/client.py\", \"action\": \"modify\", \"reason\": \"Holds the retry limit.\"}], \"steps\": [{\"id\": \"S1\", \"title\": \"Add the retry limit\", \"detail\": \"Stop after the configured number of attempts.\", \"files\": [\"src/client.py\"], \"depends_on\": [], \"validation\": \"A test counts the attempts.\"}], \"criteria\": []}, \"design\": null}","tool_calls":[],"usage":{"input_tokens":821,"cache_write_tokens":454,"cache_read_tokens":1378,"output_tokens":167}}');
CREATE TABLE nodes (
	id TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
INSERT INTO "operation_outputs" VALUES('admissions-00000000003000000015-1',1,'admit','null',NULL,NULL,1798210213109,1798210213177,'portable_json','groundplan',1798210213000);
INSERT INTO "operation_outputs" VALUES('runs-00000000003000000015-1',1,'decide','null',NULL,NULL,1798210213216,1798210213952,'portable_json','groundplan',1798210213000);
INSERT INTO "operation_outputs" VALUES('runs-00000000003000000015-1',2,'publish','null',NULL,NULL,1798210213954,1798210213966,'portable_json','groundplan',1798210213000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000003000000017-1',1,'admit','null',NULL,NULL,1798210214003,1798210214025,'portable_json','groundplan',1798210214000);
INSERT INTO "operation_outputs" VALUES('runs-00000000003000000017-1',1,'decide','null',NULL,NULL,1798210214061,1798210214165,'portable_json','groundplan',1798210214000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000003000000018-1',1,'admit','null',NULL,NULL,1798210214214,1798210214235,'portable_json','groundplan',1798210214000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000003000000019-1',1,'admit','null',NULL,NULL,1798210214349,1798210214371,'portable_json','groundplan',1798210214000);
CREATE TABLE parts (
	write_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	comment_id BIGINT, 
	url TEXT, 
	shown_digest TEXT, 
	body TEXT NOT NULL, 
	PRIMARY KEY (write_id, number), 
	FOREIGN KEY(write_id) REFERENCES writes (id) ON DELETE CASCADE
);
INSERT INTO "parts" VALUES(1,1,1,NULL,NULL,NULL,'<!-- groundplan 3000000017.1.1 -->
**Revision 1** · commit [`cf0074a`](http://127.0.0.1:40545/acme/demo/tree/cf0074a68488de23d08dd3e128ddd97910a276ba) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:40545/acme/demo/blob/cf0074a68488de23d08dd3e128ddd97910a276ba/src/client.py)

<details>
<summary>Each step in detail, with its validation</summary>

#### S1. Add the retry limit

Stop after the configured number of attempts.

_Validation:_ A test counts the attempts.

</details>

<details>
<summary>Files (1)</summary>

| File | Change | Why |
| --- | --- | --- |
| [`src/client.py`](http://127.0.0.1:40545/acme/demo/blob/cf0074a68488de23d08dd3e128ddd97910a276ba/src/client.py) | modify | Holds the retry limit. |

</details>

<details>
<summary>Scope and non-goals</summary>

**In scope**

- The retry loop

**Non-goals**

- Changing the delay between attempts

</details>

## Design Specification

Count attempts in the loop.

<details>
<summary>Responsibilities (S1)</summary>

The loop owns the count of attempts.

</details>

<details>
<summary>Tests (S1)</summary>

One test reaches the limit, and one stays below it.

</details>

## Readiness

**`needs-review`** · Needed next: A maintainer''s review of the plan and its design.

It cites no lines of code. 3 of 3 files read, in whole or in part. Nothing was run.

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 5,337 tokens in (3,210 cached), 276 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

None were noted.

---

**Next:** reply `/approve 1` to accept this revision, or `/revise --comment` and what to change.');
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('4E21E3C8BF687869504BDC5AADBD732B','admissions',NULL,64,NULL,NULL,1,1,1.0,1798210212000,1798210212974,'groundplan',NULL,4,NULL,NULL);
INSERT INTO "queues" VALUES('F76E6FABBA21DE9E517E83DF305213D6','runs',NULL,256,NULL,NULL,1,1,1.0,1798210212000,1798210212989,'groundplan',NULL,50,NULL,NULL);
INSERT INTO "queues" VALUES('F7A1C6533D78DA8D58F3BDC99803781B','replies',NULL,64,NULL,NULL,1,1,1.0,1798210212000,1798210212994,'groundplan',NULL,4,NULL,NULL);
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	seen_in BIGINT NOT NULL, 
	name_key TEXT NOT NULL, 
	facts TEXT NOT NULL, 
	removed_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(3000000002,3000000004,3000000019,'acme/demo','{"id":3000000002,"full_name":"acme/demo","private":false,"default_branch":"main","url":"http://127.0.0.1:40545/acme/demo"}',NULL);
CREATE TABLE revisions (
	repository_id BIGINT NOT NULL, 
	command_id BIGINT NOT NULL, 
	issue INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	stored_at DATETIME NOT NULL, 
	appeared_at DATETIME NOT NULL, 
	content TEXT NOT NULL, 
	PRIMARY KEY (repository_id, issue, number)
);
INSERT INTO "revisions" VALUES(3000000002,3000000015,2,1,'2026-12-25 14:50:13.946383','2026-01-01 00:00:00.220303','{"format_version":1,"number":1,"repository":{"id":3000000002,"full_name":"acme/demo","private":false,"default_branch":"main","url":"http://127.0.0.1:40545/acme/demo"},"issue":{"number":2,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/2","is_pull_request":false},"commit":"cf0074a68488de23d08dd3e128ddd97910a276ba","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":1832,"cache_read_tokens":1832,"output_tokens":276},"dollars":0.0221048},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"93b23a1663666a9a52dae04a460ef3e0bb2cea88"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO "revisions" VALUES(3000000002,3000000017,3,1,'2026-12-25 14:50:14.159328','2026-01-01 00:00:00.081320','{"format_version":1,"number":1,"repository":{"id":3000000002,"full_name":"acme/demo","private":false,"default_branch":"main","url":"http://127.0.0.1:40545/acme/demo"},"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:40545/acme/demo/issues/3","is_pull_request":false},"commit":"cf0074a68488de23d08dd3e128ddd97910a276ba","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":454,"cache_read_tokens":3210,"output_tokens":276},"dollars":0.015766},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"93b23a1663666a9a52dae04a460ef3e0bb2cea88"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE sub_issues (
	id INTEGER NOT NULL, 
	repository_id BIGINT NOT NULL, 
	first_asked_by BIGINT NOT NULL, 
	sent_by BIGINT NOT NULL, 
	issue INTEGER NOT NULL, 
	line INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	first_asked_at DATETIME NOT NULL, 
	step TEXT NOT NULL, 
	sent_step TEXT NOT NULL, 
	made TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('admissions-00000000003000000015-1','{"namedArgs":{},"positionalArgs":[3000000015,1]}',1798210213000);
INSERT INTO "workflow_input" VALUES('runs-00000000003000000015-1','{"namedArgs":{},"positionalArgs":[3000000015,1]}',1798210213000);
INSERT INTO "workflow_input" VALUES('admissions-00000000003000000017-1','{"namedArgs":{},"positionalArgs":[3000000017,1]}',1798210213000);
INSERT INTO "workflow_input" VALUES('runs-00000000003000000017-1','{"namedArgs":{},"positionalArgs":[3000000017,1]}',1798210214000);
INSERT INTO "workflow_input" VALUES('admissions-00000000003000000018-1','{"namedArgs":{},"positionalArgs":[3000000018,1]}',1798210214000);
INSERT INTO "workflow_input" VALUES('runs-00000000003000000018-1','{"namedArgs":{},"positionalArgs":[3000000018,1]}',1798210214000);
INSERT INTO "workflow_input" VALUES('admissions-00000000003000000019-1','{"namedArgs":{},"positionalArgs":[3000000019,1]}',1798210214000);
INSERT INTO "workflow_input" VALUES('admissions-00000000003000000020-1','{"namedArgs":{},"positionalArgs":[3000000020,1]}',1798210214000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('admissions-00000000003000000015-1','null',NULL,1798210213000);
INSERT INTO "workflow_output" VALUES('runs-00000000003000000015-1','null',NULL,1798210213000);
INSERT INTO "workflow_output" VALUES('admissions-00000000003000000017-1','null',NULL,1798210214000);
INSERT INTO "workflow_output" VALUES('admissions-00000000003000000018-1','null',NULL,1798210214000);
INSERT INTO "workflow_output" VALUES('admissions-00000000003000000019-1','null',NULL,1798210214000);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000003000000015-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798210213000,1798210213000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798210213000,NULL,0,'3000000004',NULL,NULL,NULL,'portable_json',NULL,0,0,1798210213000,'null',NULL,NULL,0,'groundplan','425039f2-9a40-4ce6-a197-d73e77f3577f',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000003000000015-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798210213000,1798210213000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798210213000,NULL,0,'3000000004',NULL,NULL,NULL,'portable_json',NULL,0,0,1798210213000,'null',NULL,NULL,0,'groundplan','601044a4-ac40-4196-8d53-27d20e96b42b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000003000000017-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798210213000,1798210214000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798210213000,NULL,0,'3000000004',NULL,NULL,NULL,'portable_json',NULL,0,0,1798210214000,'null',NULL,NULL,0,'groundplan','54dd0e1d-f576-4cf6-81c4-8333d2234482',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000003000000017-1','PENDING','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798210214000,1798210214000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798210214000,NULL,0,'3000000004',NULL,'e85e6074-31be-40ac-848d-5edc46180c69',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'groundplan','35ff95d1-6049-4a98-adee-36e71208ee8b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000003000000018-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798210214000,1798210214000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798210214000,NULL,0,'3000000004',NULL,NULL,NULL,'portable_json',NULL,0,0,1798210214000,'null',NULL,NULL,0,'groundplan','2995c6fd-6145-4ddf-8f81-d494732d544e',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000003000000018-1','PENDING','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798210214000,1798210214000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798210214000,NULL,0,'3000000004',NULL,'0ef93fc1-cc92-4115-8f0f-63195f58a735',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'groundplan','82ea4f16-d943-4825-846a-8038316d7645',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000003000000019-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798210214000,1798210214000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798210214000,NULL,0,'3000000004',NULL,NULL,NULL,'portable_json',NULL,0,0,1798210214000,'null',NULL,NULL,0,'groundplan','e4438be6-78ed-4664-909d-3c395a797ef0',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000003000000020-1','PENDING','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798210214000,1798210214000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798210214000,NULL,0,'3000000004',NULL,'b5f629a4-a95f-43a0-a514-b4994944b3cc',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'groundplan','73912de8-c155-4a29-818c-6c4e97453d40',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE writes (
	id INTEGER NOT NULL, 
	command_id BIGINT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	attempt INTEGER NOT NULL, 
	issue INTEGER NOT NULL, 
	revision INTEGER, 
	status TEXT NOT NULL, 
	effect TEXT NOT NULL, 
	receipt TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "writes" VALUES(1,3000000017,3000000002,1,3,1,'pending','{"kind":"post-revision","number":1,"compared_with":null}',NULL);
CREATE INDEX ix_repositories_name_key ON repositories (name_key);
CREATE INDEX issues_by_readiness ON issues (repository_id, readiness, updated_at, issue);
CREATE INDEX revisions_by_day ON revisions (repository_id, stored_at, command_id);
CREATE INDEX commands_by_issue ON commands (repository_id, issue, status);
CREATE INDEX commands_by_status ON commands (status, sender);
CREATE INDEX ix_commands_delivery ON commands (delivery);
CREATE INDEX ix_writes_command_id ON writes (command_id);
CREATE INDEX writes_by_issue ON writes (repository_id, issue);
CREATE INDEX sub_issues_by_issue ON sub_issues (repository_id, issue);
CREATE INDEX model_calls_by_installation ON model_calls (installation_id, made_at);
CREATE INDEX model_calls_by_sender ON model_calls (sender, made_at);
CREATE INDEX ix_model_calls_command_id ON model_calls (command_id);
CREATE INDEX model_calls_by_repository ON model_calls (repository_id, made_at);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
