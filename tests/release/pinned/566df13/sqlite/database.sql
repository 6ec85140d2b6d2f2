BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('5a713001-93f4-4c63-863a-539c4c82a8d2','1',1798315055000,1798315055000,'groundplan');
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
INSERT INTO "commands" VALUES(4000000014,4000000003,4000000001,1,1,'maintainer','58d55307-dd50-4733-96b8-aca39ac88018','done','2026-12-26 19:57:36.051447','2026-12-26 19:57:39.007031',0,NULL,NULL,'{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"command":{"name":"plan","options":["comment","label"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment","label"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"58d55307-dd50-4733-96b8-aca39ac88018","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/1","is_pull_request":false},"comment":{"id":4000000014,"body":"/plan --comment --label","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:05Z","updated_at":"2026-01-01T00:00:05Z","url":"http://127.0.0.1:46763/example/plain/issues/1#issuecomment-4000000014"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000020,4000000003,4000000001,1,1,'maintainer','cf6b9092-60d1-4800-a20a-cd100330a1c2','done','2026-12-26 19:57:39.116965','2026-12-26 19:57:39.534800',0,NULL,NULL,'{"status":"done","code":"done","reason":"Stored revision 2, `needs-review`.","stage":null}','{"status":"done","code":"done","reason":"Stored revision 2, `needs-review`.","stage":null}','{"command":{"name":"revise","options":["comment"],"guidance":"Three attempts","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"cf6b9092-60d1-4800-a20a-cd100330a1c2","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":["plan: needs-review"],"url":"http://127.0.0.1:46763/example/plain/issues/1","is_pull_request":false},"comment":{"id":4000000020,"body":"/revise --comment Three attempts","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:10Z","updated_at":"2026-01-01T00:00:10Z","url":"http://127.0.0.1:46763/example/plain/issues/1#issuecomment-4000000020"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000024,4000000003,4000000001,1,1,'colleague','4b20890d-18a6-408e-9f4b-184eedc64f1f','done','2026-12-26 19:57:39.575602','2026-12-26 19:57:39.808502',0,NULL,NULL,'{"status":"done","code":"done","reason":"Approved revision 2.","stage":null}','{"status":"done","code":"done","reason":"Approved revision 2.","stage":null}','{"command":{"name":"approve","options":[],"guidance":"","revision":2,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"4b20890d-18a6-408e-9f4b-184eedc64f1f","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":["plan: needs-review"],"url":"http://127.0.0.1:46763/example/plain/issues/1","is_pull_request":false},"comment":{"id":4000000024,"body":"/approve 2","author":"colleague","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:15Z","updated_at":"2026-01-01T00:00:15Z","url":"http://127.0.0.1:46763/example/plain/issues/1#issuecomment-4000000024"},"sender":"colleague"}');
INSERT INTO "commands" VALUES(4000000027,4000000003,4000000001,1,1,'maintainer','90b787d7-65b1-462a-844c-fa97707541e7','done','2026-12-26 19:57:39.857700','2026-12-26 19:57:40.148538',0,NULL,NULL,'{"status":"done","code":"done","reason":"Pull request #8 against revision 2: 1 of 1 planned file touched, 0 files changed outside the plan, no test file planned. The model''s opinion of the steps: 1 \"partly done\".","stage":null}','{"status":"done","code":"done","reason":"Pull request #8 against revision 2: 1 of 1 planned file touched, 0 files changed outside the plan, no test file planned. The model''s opinion of the steps: 1 \"partly done\".","stage":null}','{"command":{"name":"plan-check","options":[],"guidance":"","revision":null,"pull_request":{"number":8,"repository":null},"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"90b787d7-65b1-462a-844c-fa97707541e7","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":["plan: needs-review"],"url":"http://127.0.0.1:46763/example/plain/issues/1","is_pull_request":false},"comment":{"id":4000000027,"body":"/plan-check #8","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:20Z","updated_at":"2026-01-01T00:00:20Z","url":"http://127.0.0.1:46763/example/plain/issues/1#issuecomment-4000000027"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000030,4000000003,4000000001,1,2,'maintainer','b1e722b3-ce0e-4d39-964b-e65a76018b00','done','2026-12-26 19:57:40.205650','2026-12-26 19:57:40.644421',0,NULL,NULL,'{"status":"done","code":"done","reason":"Stored the triage.","stage":null}','{"status":"done","code":"done","reason":"Stored the triage.","stage":null}','{"command":{"name":"triage","options":[],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"b1e722b3-ce0e-4d39-964b-e65a76018b00","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":2,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/2","is_pull_request":false},"comment":{"id":4000000030,"body":"/triage","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:25Z","updated_at":"2026-01-01T00:00:25Z","url":"http://127.0.0.1:46763/example/plain/issues/2#issuecomment-4000000030"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000033,4000000003,4000000001,1,2,'maintainer','0ce754a1-3c2d-46d2-b297-ead73fa26a72','done','2026-12-26 19:57:40.700542','2026-12-26 19:57:41.160545',0,NULL,NULL,'{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"command":{"name":"plan","options":[],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"0ce754a1-3c2d-46d2-b297-ead73fa26a72","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":2,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/2","is_pull_request":false},"comment":{"id":4000000033,"body":"/plan","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:30Z","updated_at":"2026-01-01T00:00:30Z","url":"http://127.0.0.1:46763/example/plain/issues/2#issuecomment-4000000033"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000036,4000000003,4000000001,1,3,'maintainer','0577eddb-5d61-4d08-bc8b-4c2e2dce6d4f','done','2026-12-26 19:57:41.201695','2026-12-26 19:57:41.569726',0,NULL,NULL,'{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"command":{"name":"plan","options":[],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"0577eddb-5d61-4d08-bc8b-4c2e2dce6d4f","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/3","is_pull_request":false},"comment":{"id":4000000036,"body":"/plan","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:35Z","updated_at":"2026-01-01T00:00:35Z","url":"http://127.0.0.1:46763/example/plain/issues/3#issuecomment-4000000036"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000039,4000000003,4000000001,1,3,'maintainer','49b0091b-192e-4127-88c6-91b7859514e3','done','2026-12-26 19:57:41.620125','2026-12-26 19:57:41.813269',0,NULL,NULL,'{"status":"done","code":"done","reason":"Recorded `/block`: revision 1 is `blocked`.","stage":null}','{"status":"done","code":"done","reason":"Recorded `/block`: revision 1 is `blocked`.","stage":null}','{"command":{"name":"block","options":[],"guidance":"Wait for the new transport","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"49b0091b-192e-4127-88c6-91b7859514e3","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/3","is_pull_request":false},"comment":{"id":4000000039,"body":"/block Wait for the new transport","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:40Z","updated_at":"2026-01-01T00:00:40Z","url":"http://127.0.0.1:46763/example/plain/issues/3#issuecomment-4000000039"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000042,4000000003,4000000004,1,1,'maintainer','f5aebf07-b08e-4688-a7b9-a8a8fc3b4f14','done','2026-12-26 19:57:41.841661','2026-12-26 19:57:42.572812',0,NULL,NULL,'{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}','{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"repository","name":".github/groundplan.yml"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[{"name":"plan-ask","help":"Sign off one revision","sources":["draft","needs-review","needs-clarification"],"target":null}],"approvals":{"count":2,"requester_counts":true,"requires":["plan-ask"],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]},"plan-ask":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"9d9e078f491370ba58e3ef03b569a268a5ca2fdf"}',NULL,NULL,'{"delivery":"f5aebf07-b08e-4688-a7b9-a8a8fc3b4f14","installation_id":4000000003,"repository":{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/strict"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/strict/issues/1","is_pull_request":false},"comment":{"id":4000000042,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:45Z","updated_at":"2026-01-01T00:00:45Z","url":"http://127.0.0.1:46763/example/strict/issues/1#issuecomment-4000000042"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000046,4000000003,4000000004,1,1,'maintainer','8720ce38-0a98-42ed-a984-893425ea99a3','done','2026-12-26 19:57:42.617582','2026-12-26 19:57:42.939525',0,NULL,NULL,'{"status":"done","code":"done","reason":"Recorded `/plan-ask`: revision 1 is `needs-review`.","stage":null}','{"status":"done","code":"done","reason":"Recorded `/plan-ask`: revision 1 is `needs-review`.","stage":null}','{"command":{"name":"plan-ask","options":[],"guidance":"","revision":1,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"repository","name":".github/groundplan.yml"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[{"name":"plan-ask","help":"Sign off one revision","sources":["draft","needs-review","needs-clarification"],"target":null}],"approvals":{"count":2,"requester_counts":true,"requires":["plan-ask"],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]},"plan-ask":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"9d9e078f491370ba58e3ef03b569a268a5ca2fdf"}',NULL,NULL,'{"delivery":"8720ce38-0a98-42ed-a984-893425ea99a3","installation_id":4000000003,"repository":{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/strict"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/strict/issues/1","is_pull_request":false},"comment":{"id":4000000046,"body":"/plan-ask 1","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:50Z","updated_at":"2026-01-01T00:00:50Z","url":"http://127.0.0.1:46763/example/strict/issues/1#issuecomment-4000000046"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000049,4000000003,4000000004,1,1,'maintainer','14078ad4-fed1-43cb-836d-2a4bc1e1f8f5','done','2026-12-26 19:57:42.984534','2026-12-26 19:57:43.269353',0,NULL,NULL,'{"status":"done","code":"done","reason":"Recorded `/approve`: revision 1 is `needs-review`.","stage":null}','{"status":"done","code":"done","reason":"Recorded `/approve`: revision 1 is `needs-review`.","stage":null}','{"command":{"name":"approve","options":[],"guidance":"","revision":1,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":[]},"policy":{"source":{"origin":"repository","name":".github/groundplan.yml"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[{"name":"plan-ask","help":"Sign off one revision","sources":["draft","needs-review","needs-clarification"],"target":null}],"approvals":{"count":2,"requester_counts":true,"requires":["plan-ask"],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]},"plan-ask":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"9d9e078f491370ba58e3ef03b569a268a5ca2fdf"}',NULL,NULL,'{"delivery":"14078ad4-fed1-43cb-836d-2a4bc1e1f8f5","installation_id":4000000003,"repository":{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/strict"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/strict/issues/1","is_pull_request":false},"comment":{"id":4000000049,"body":"/approve 1","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:00:55Z","updated_at":"2026-01-01T00:00:55Z","url":"http://127.0.0.1:46763/example/strict/issues/1#issuecomment-4000000049"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000052,4000000003,4000000001,1,4,'maintainer','468524b5-6d7a-46a0-9004-0e60e3ab3177','running','2026-12-26 19:57:43.327983',NULL,0,'design',NULL,NULL,NULL,'{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}','{"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/4","is_pull_request":false},"comments":[],"notes":[]}',NULL,'{"delivery":"468524b5-6d7a-46a0-9004-0e60e3ab3177","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/4","is_pull_request":false},"comment":{"id":4000000052,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:00Z","updated_at":"2026-01-01T00:01:00Z","url":"http://127.0.0.1:46763/example/plain/issues/4#issuecomment-4000000052"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000054,4000000003,4000000001,1,4,'maintainer','db29fb47-4c27-4cc4-bfb5-8a7cfae71ee8','waiting','2026-12-26 19:57:43.803516',NULL,0,NULL,NULL,NULL,NULL,'{"command":{"name":"block","options":["label"],"guidance":"Not yet","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["label"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}',NULL,NULL,'{"delivery":"db29fb47-4c27-4cc4-bfb5-8a7cfae71ee8","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":4,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/4","is_pull_request":false},"comment":{"id":4000000054,"body":"/block --label Not yet","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:05Z","updated_at":"2026-01-01T00:01:05Z","url":"http://127.0.0.1:46763/example/plain/issues/4#issuecomment-4000000054"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000056,4000000003,4000000001,1,6,'maintainer','fd9310e9-c980-4af7-8513-4f3355031eb0','running','2026-12-26 19:57:43.988695',NULL,0,'publish',NULL,'{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}',NULL,'{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}','{"issue":{"number":6,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/6","is_pull_request":false},"comments":[],"notes":[]}',NULL,'{"delivery":"fd9310e9-c980-4af7-8513-4f3355031eb0","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":6,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/6","is_pull_request":false},"comment":{"id":4000000056,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:10Z","updated_at":"2026-01-01T00:01:10Z","url":"http://127.0.0.1:46763/example/plain/issues/6#issuecomment-4000000056"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000059,4000000003,4000000001,1,5,'maintainer','d91d57ac-f66f-4c08-9f6c-ef4f3405f178','running','2026-12-26 19:57:44.589958',NULL,0,'publish',NULL,'{"status":"done","code":"done","reason":"Stored revision 1, `needs-review`.","stage":null}',NULL,'{"command":{"name":"plan","options":["comment"],"guidance":"","revision":null,"pull_request":null,"refusal":null},"role":"write","grant":{"permitted":true,"writes":["comment"]},"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""},"policy_problem":null,"team_problem":null,"commit":"59a28c600a47a32743bf558aeecf288aea129a0e"}','{"issue":{"number":5,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/5","is_pull_request":false},"comments":[],"notes":[]}',NULL,'{"delivery":"d91d57ac-f66f-4c08-9f6c-ef4f3405f178","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":5,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/5","is_pull_request":false},"comment":{"id":4000000059,"body":"/plan --comment","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:15Z","updated_at":"2026-01-01T00:01:15Z","url":"http://127.0.0.1:46763/example/plain/issues/5#issuecomment-4000000059"},"sender":"maintainer"}');
INSERT INTO "commands" VALUES(4000000061,4000000003,4000000001,1,7,'maintainer','0785dccb-bbac-4938-9cb6-b9a5791a8ac0','received','2026-12-26 19:57:45.113841',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"delivery":"0785dccb-bbac-4938-9cb6-b9a5791a8ac0","installation_id":4000000003,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":7,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":null,"state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/7","is_pull_request":false},"comment":{"id":4000000061,"body":"/plan-help","author":"maintainer","author_role":null,"author_is_bot":false,"created_at":"2026-01-01T00:01:20Z","updated_at":"2026-01-01T00:01:20Z","url":"http://127.0.0.1:46763/example/plain/issues/7#issuecomment-4000000061"},"sender":"maintainer"}');
CREATE TABLE comparisons (
	repository_id BIGINT NOT NULL, 
	issue INTEGER NOT NULL, 
	pull_request INTEGER NOT NULL, 
	content TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	PRIMARY KEY (repository_id, issue, pull_request)
);
INSERT INTO "comparisons" VALUES(4000000001,1,8,'{"revision":2,"pull_request":8,"url":"http://127.0.0.1:46763/example/plain/pull/8","steps":[{"id":"S1","title":"Add the retry limit","files":[{"path":"src/client.py","action":"modify","status":"modified","is_test":false}],"opinion":{"judgement":"partly done","reason":"The limit cannot be configured.","citations":[{"path":"src/client.py","number":2,"is_removed":false,"text":"for _ in range(LIMIT):"}],"unverified":0}}],"files":[{"path":"src/client.py","action":"modify","status":"modified","is_test":false}],"unplanned":[],"unplanned_hidden":0,"is_complete":true,"notes":[],"model":"claude-opus-5-5","cost":{"calls":1,"usage":{"input_tokens":34,"cache_write_tokens":943,"cache_read_tokens":0,"output_tokens":74},"dollars":0.006331}}','2026-12-26 19:57:40.108868');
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
INSERT INTO "issues" VALUES(4000000001,1,'Retries never stop','{"revision":2,"review":{"state":"approved","meaning":"approved","computed":"needs-review","requester":"maintainer","block":null,"approvals":[{"command":"approve","by":"colleague","at":"2026-01-01T00:00:15Z","remark":""}],"signals":[]},"approval":{"by":"colleague","at":"2026-01-01T00:00:15Z","revision":2,"digest":"04aea3e9f808f3d437758130ac379ca67ab8efc896393713569b0755f43ba4b0","commit":"59a28c600a47a32743bf558aeecf288aea129a0e","approvers":["colleague"],"still_open":["question 1"],"statement":"This approves the plan only. It authorizes no implementation: no code, branch, pull request or deployment."},"changed_by":4000000024,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}','approved',NULL,'2026-12-26 19:57:39.771962');
INSERT INTO "issues" VALUES(4000000001,2,'Retries never stop','{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[],"signals":[]},"approval":null,"changed_by":4000000033,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}','needs-review','{"kind":"bug","summary":"The client never stops retrying.","missing":[],"duplicates":[],"related":[],"candidates":[],"labels":[],"files":["src/client.py"],"owners":[],"owners_file":null,"assignee":null,"searches":["Retries stop","Retries","stop"],"searched_fully":true,"notes":["The repository has no CODEOWNERS file, so no owner is named."],"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","model":"claude-opus-5-5","cost":{"calls":1,"usage":{"input_tokens":40,"cache_write_tokens":1763,"cache_read_tokens":0,"output_tokens":66},"dollars":0.010295}}','2026-12-26 19:57:41.128747');
INSERT INTO "issues" VALUES(4000000001,3,'Retries never stop','{"revision":1,"review":{"state":"blocked","meaning":"blocked","computed":"needs-review","requester":"maintainer","block":{"command":"block","by":"maintainer","at":"2026-01-01T00:00:40Z","remark":"Wait for the new transport"},"approvals":[],"signals":[]},"approval":null,"changed_by":4000000039,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}','blocked',NULL,'2026-12-26 19:57:41.790233');
INSERT INTO "issues" VALUES(4000000004,1,'Retries never stop','{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[{"command":"approve","by":"maintainer","at":"2026-01-01T00:00:55Z","remark":""}],"signals":[{"command":"plan-ask","by":"maintainer","at":"2026-01-01T00:00:50Z","remark":""}]},"approval":null,"changed_by":4000000049,"policy":{"source":{"origin":"repository","name":".github/groundplan.yml"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[{"name":"plan-ask","help":"Sign off one revision","sources":["draft","needs-review","needs-clarification"],"target":null}],"approvals":{"count":2,"requester_counts":true,"requires":["plan-ask"],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]},"plan-ask":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}','needs-review',NULL,'2026-12-26 19:57:43.229323');
INSERT INTO "issues" VALUES(4000000001,4,'Retries never stop','{"revision":0,"review":null,"approval":null,"changed_by":0,"policy":null}',NULL,NULL,'2026-12-26 19:57:43.451024');
INSERT INTO "issues" VALUES(4000000001,6,'Retries never stop','{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[],"signals":[]},"approval":null,"changed_by":4000000056,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}','needs-review',NULL,'2026-12-26 19:57:44.485521');
INSERT INTO "issues" VALUES(4000000001,5,'Retries never stop','{"revision":1,"review":{"state":"needs-review","meaning":"needs-review","computed":"needs-review","requester":"maintainer","block":null,"approvals":[],"signals":[]},"approval":null,"changed_by":4000000059,"policy":{"source":{"origin":"built-in","name":"built-in"},"instructions":{"planning":"","triage":""},"sections":{"plan":["objective","scope","files","steps"],"design":[]},"states":[{"name":"draft","means":"draft","label":"plan: draft","color":"bfc5cc","hint":"Complete it with `/revise`, or accept it as it is with `/approve`.","entry":true},{"name":"needs-review","means":"needs-review","label":"plan: needs-review","color":"fbca04","hint":"Review it, then `/approve`, or ask for changes with `/revise`.","entry":true},{"name":"needs-clarification","means":"needs-clarification","label":"plan: needs-clarification","color":"d876e3","hint":"Answer the open questions with `/revise`.","entry":true},{"name":"blocked","means":"blocked","label":"plan: blocked","color":"b60205","hint":"Remove what blocks it, then `/reopen-plan`.","entry":true},{"name":"approved","means":"approved","label":"plan: approved","color":"0e8a16","hint":"Nothing more is needed. Approval authorizes no implementation.","entry":true}],"signals":[],"approvals":{"count":1,"requester_counts":true,"requires":[],"refuse_stale":false},"requirements":{"plan":{"role":"write","teams":[]},"revise":{"role":"write","teams":[]},"approve":{"role":"write","teams":[]},"publish":{"role":"write","teams":[]},"block":{"role":"write","teams":[]},"reopen-plan":{"role":"write","teams":[]},"triage":{"role":"write","teams":[]},"plan-split":{"role":"write","teams":[]},"plan-check":{"role":"write","teams":[]},"plan-cancel":{"role":"write","teams":[]},"plan-status":{"role":"write","teams":[]},"plan-help":{"role":"write","teams":[]}},"commands":{"disabled":[],"prefix":"gp-","prefixed":[]},"reactions":true,"hidden_paths":[],"limits":{"tool_turns":null,"deep_tool_turns":null,"calls":null,"dollars":null,"deadline_seconds":null,"context_tokens":null},"footer":""}}','needs-review',NULL,'2026-12-26 19:57:45.023455');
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
INSERT INTO "model_calls" VALUES(1,4000000014,4000000003,4000000001,1,2646,244,0.017289,'2026-12-26 19:57:38.581411','maintainer','5b5fad85f559ffc7ea63681c0b5cc3bda5cc3478e416ac8508af7929391ffdc5',NULL);
INSERT INTO "model_calls" VALUES(2,4000000014,4000000003,4000000001,1,2761,109,0.006654,'2026-12-26 19:57:38.658721','maintainer','facaccb145287e95868fe628adb3aeebfcc472b9a4bb327c924824d1afbdfedc',NULL);
INSERT INTO "model_calls" VALUES(3,4000000020,4000000003,4000000001,1,3132,245,0.0129592,'2026-12-26 19:57:39.377973','maintainer','a8be5a3fe2241355bc2efad80ba7532571c512c96624f974e8eac4159ab3450c',NULL);
INSERT INTO "model_calls" VALUES(4,4000000020,4000000003,4000000001,1,3090,109,0.007808,'2026-12-26 19:57:39.433100','maintainer','45d7748ec4f2b4a81469b80595a3240b2e92207072ca5e003b9ae9975611a5f0',NULL);
INSERT INTO "model_calls" VALUES(5,4000000027,4000000003,4000000001,1,977,74,0.006331,'2026-12-26 19:57:40.051522','maintainer','c0e5f421c5c3a7cbeea41c95fd3718bafb9a06c4b40eb8af210ab92569ac1277',NULL);
INSERT INTO "model_calls" VALUES(6,4000000030,4000000003,4000000001,1,1803,66,0.010295,'2026-12-26 19:57:40.598679','maintainer','b6f6ad5359e6f51581108c84fdf39cd9fa6a60b64fc4c57920f2afd3fb52fba9',NULL);
INSERT INTO "model_calls" VALUES(7,4000000033,4000000003,4000000001,1,2765,167,0.0100052,'2026-12-26 19:57:41.046531','maintainer','e014f3c772031a8019c297eca5210b6de86110ef0408304c666e18e50c35bfe6',NULL);
INSERT INTO "model_calls" VALUES(8,4000000033,4000000003,4000000001,1,2796,109,6.36560000000000077158e-03,'2026-12-26 19:57:41.095650','maintainer','917f69733af9f97be7173cd782d8d2a9590e365996bf8942363ea9fb96eff32d',NULL);
INSERT INTO "model_calls" VALUES(9,4000000036,4000000003,4000000001,1,2646,167,0.0094102,'2026-12-26 19:57:41.468113','maintainer','47718c77d707c4a66adfe350b427d3ebdc2d272f6b406161231494ada3d97061',NULL);
INSERT INTO "model_calls" VALUES(10,4000000036,4000000003,4000000001,1,2677,109,0.006318,'2026-12-26 19:57:41.512092','maintainer','1d922c576ade7e7914dca58ae797717d66c1cd7ea98bac4faf2b79c631474067',NULL);
INSERT INTO "model_calls" VALUES(11,4000000042,4000000003,4000000004,1,2653,167,0.0094452,'2026-12-26 19:57:42.430840','maintainer','1edfa39796b6181e5a6d7faeee3d5d967dc16b43384ae0420efe008ed21f9947',NULL);
INSERT INTO "model_calls" VALUES(12,4000000042,4000000003,4000000004,1,2684,109,6.32080000000000054999e-03,'2026-12-26 19:57:42.470777','maintainer','b0bd775fa05cb2e05dbcdc2b9ecdf8f7f2f22745ad84e859315c97da4f2eb644',NULL);
INSERT INTO "model_calls" VALUES(13,4000000052,4000000003,4000000001,1,2646,167,0.0094102,'2026-12-26 19:57:43.734805','maintainer','ffd18a6565b0e4568116816b803d027e9be08b80160fd637646cd3fcf5799ba2','{"message":{"role":"assistant","content":[{"signature":"signature_12","thinking":"","type":"thinking"},{"text":"{\"lacks_evidence\": [], \"action_plan\": {\"objective\": \"Give up after a bounded number of retries.\", \"scope\": [\"The retry loop\"], \"non_goals\": [\"Changing the delay between attempts\"], \"files\": [{\"path\": \"src/client.py\", \"action\": \"modify\", \"reason\": \"Holds the retry limit.\"}], \"steps\": [{\"id\": \"S1\", \"title\": \"Add the retry limit\", \"detail\": \"Stop after the configured number of attempts.\", \"files\": [\"src/client.py\"], \"depends_on\": [], \"validation\": \"A test counts the attempts.\"}], \"criteria\": []}, \"design\": null}","type":"text"}]},"text":"{\"lacks_evidence\": [], \"action_plan\": {\"objective\": \"Give up after a bounded number of retries.\", \"scope\": [\"The retry loop\"], \"non_goals\": [\"Changing the delay between attempts\"], \"files\": [{\"path\": \"src/client.py\", \"action\": \"modify\", \"reason\": \"Holds the retry limit.\"}], \"steps\": [{\"id\": \"S1\", \"title\": \"Add the retry limit\", \"detail\": \"Stop after the configured number of attempts.\", \"files\": [\"src/client.py\"], \"depends_on\": [], \"validation\": \"A test counts the attempts.\"}], \"criteria\": []}, \"design\": null}","tool_calls":[],"usage":{"input_tokens":821,"cache_write_tokens":447,"cache_read_tokens":1378,"output_tokens":167}}');
INSERT INTO "model_calls" VALUES(14,4000000056,4000000003,4000000001,1,2646,167,0.0094102,'2026-12-26 19:57:44.390360','maintainer','42620bafffcabe155508b9a9c6ec76c92148f7987f16cc1e77aaa78b0790823f',NULL);
INSERT INTO "model_calls" VALUES(15,4000000056,4000000003,4000000001,1,2677,109,0.006318,'2026-12-26 19:57:44.444218','maintainer','4fcff1911293106838e8184c6c944ad13f7c2f1745eef728b83b370f590eda48',NULL);
INSERT INTO "model_calls" VALUES(16,4000000059,4000000003,4000000001,1,2646,167,0.0094102,'2026-12-26 19:57:44.947898','maintainer','49ebff338f58664d6923d579e37abfc0d680e5a2913fc3906ac42f6c7ed57f4c',NULL);
INSERT INTO "model_calls" VALUES(17,4000000059,4000000003,4000000001,1,2677,109,0.006318,'2026-12-26 19:57:44.996201','maintainer','543a64b67f615e920190d79511f3c2af815ce09420c7a4d908a045dc1d6091b6',NULL);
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
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000014-1',1,'admit','null',NULL,NULL,1798315056171,1798315056460,'portable_json','groundplan',1798315056000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000014-1',1,'decide','null',NULL,NULL,1798315056624,1798315058717,'portable_json','groundplan',1798315058000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000014-1',2,'publish','null',NULL,NULL,1798315058731,1798315059049,'portable_json','groundplan',1798315059000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000020-1',1,'admit','null',NULL,NULL,1798315059143,1798315059180,'portable_json','groundplan',1798315059000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000020-1',1,'decide','null',NULL,NULL,1798315059213,1798315059460,'portable_json','groundplan',1798315059000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000020-1',2,'publish','null',NULL,NULL,1798315059466,1798315059542,'portable_json','groundplan',1798315059000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000024-1',1,'admit','null',NULL,NULL,1798315059609,1798315059651,'portable_json','groundplan',1798315059000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000024-1',1,'decide','null',NULL,NULL,1798315059701,1798315059782,'portable_json','groundplan',1798315059000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000024-1',2,'publish','null',NULL,NULL,1798315059788,1798315059825,'portable_json','groundplan',1798315059000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000027-1',1,'admit','null',NULL,NULL,1798315059902,1798315059967,'portable_json','groundplan',1798315059000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000027-1',1,'decide','null',NULL,NULL,1798315059994,1798315060118,'portable_json','groundplan',1798315060000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000027-1',2,'publish','null',NULL,NULL,1798315060129,1798315060162,'portable_json','groundplan',1798315060000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000030-1',1,'admit','null',NULL,NULL,1798315060271,1798315060342,'portable_json','groundplan',1798315060000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000030-1',1,'decide','null',NULL,NULL,1798315060443,1798315060618,'portable_json','groundplan',1798315060000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000030-1',2,'publish','null',NULL,NULL,1798315060630,1798315060665,'portable_json','groundplan',1798315060000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000033-1',1,'admit','null',NULL,NULL,1798315060736,1798315060826,'portable_json','groundplan',1798315060000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000033-1',1,'decide','null',NULL,NULL,1798315060873,1798315061138,'portable_json','groundplan',1798315061000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000033-1',2,'publish','null',NULL,NULL,1798315061150,1798315061168,'portable_json','groundplan',1798315061000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000036-1',1,'admit','null',NULL,NULL,1798315061246,1798315061291,'portable_json','groundplan',1798315061000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000036-1',1,'decide','null',NULL,NULL,1798315061339,1798315061543,'portable_json','groundplan',1798315061000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000036-1',2,'publish','null',NULL,NULL,1798315061554,1798315061587,'portable_json','groundplan',1798315061000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000039-1',1,'admit','null',NULL,NULL,1798315061674,1798315061735,'portable_json','groundplan',1798315061000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000039-1',1,'decide','null',NULL,NULL,1798315061777,1798315061793,'portable_json','groundplan',1798315061000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000039-1',2,'publish','null',NULL,NULL,1798315061798,1798315061822,'portable_json','groundplan',1798315061000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000042-1',1,'admit','null',NULL,NULL,1798315061874,1798315061998,'portable_json','groundplan',1798315062000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000042-1',1,'decide','null',NULL,NULL,1798315062079,1798315062498,'portable_json','groundplan',1798315062000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000042-1',2,'publish','null',NULL,NULL,1798315062508,1798315062584,'portable_json','groundplan',1798315062000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000046-1',1,'admit','null',NULL,NULL,1798315062705,1798315062781,'portable_json','groundplan',1798315062000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000046-1',1,'decide','null',NULL,NULL,1798315062831,1798315062907,'portable_json','groundplan',1798315062000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000046-1',2,'publish','null',NULL,NULL,1798315062914,1798315062949,'portable_json','groundplan',1798315062000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000049-1',1,'admit','null',NULL,NULL,1798315063026,1798315063065,'portable_json','groundplan',1798315063000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000049-1',1,'decide','null',NULL,NULL,1798315063138,1798315063242,'portable_json','groundplan',1798315063000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000049-1',2,'publish','null',NULL,NULL,1798315063249,1798315063283,'portable_json','groundplan',1798315063000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000052-1',1,'admit','null',NULL,NULL,1798315063383,1798315063464,'portable_json','groundplan',1798315063000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000054-1',1,'admit','null',NULL,NULL,1798315063878,1798315063950,'portable_json','groundplan',1798315063000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000056-1',1,'admit','null',NULL,NULL,1798315064051,1798315064166,'portable_json','groundplan',1798315064000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000056-1',1,'decide','null',NULL,NULL,1798315064233,1798315064513,'portable_json','groundplan',1798315064000);
INSERT INTO "operation_outputs" VALUES('admissions-00000000004000000059-1',1,'admit','null',NULL,NULL,1798315064658,1798315064722,'portable_json','groundplan',1798315064000);
INSERT INTO "operation_outputs" VALUES('runs-00000000004000000059-1',1,'decide','null',NULL,NULL,1798315064784,1798315065034,'portable_json','groundplan',1798315065000);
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
INSERT INTO "parts" VALUES(2,1,1,4000000018,'http://127.0.0.1:46763/example/plain/issues/1#issuecomment-4000000018','f7b2bfd6c5406357a34da6e9af7af46323803dab56535ce797558f6999efaf62','<!-- groundplan 4000000014.2.1 -->
**Revision 1** · commit [`59a28c6`](http://127.0.0.1:46763/example/plain/tree/59a28c600a47a32743bf558aeecf288aea129a0e) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py)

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
| [`src/client.py`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py) | modify | Holds the retry limit. |

</details>

<details>
<summary>What the code does today</summary>

- The loop has no bound. · [`src/client.py:1-2`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py#L1-L2)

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

1 of 1 citation verified against the code. 3 of 3 files read, in whole or in part. Nothing was run.

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 5,407 tokens in (1,825 cached), 353 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

**Open questions**

1. Is 3 enough?

**Risks**

- A caller may rely on endless retries.

## Confirmed Actions

- Set the label `plan: needs-review`.

---

**Next:** reply `/approve 1` to accept this revision, or `/revise --comment` and what to change.');
INSERT INTO "parts" VALUES(3,1,1,4000000022,'http://127.0.0.1:46763/example/plain/issues/1#issuecomment-4000000022','13efdefe5de25f31ca70f719a0bc3859133ca31901d57f4b35679a330dedd9c3','<!-- groundplan 4000000020.3.1 -->
**Revision 2** · commit [`59a28c6`](http://127.0.0.1:46763/example/plain/tree/59a28c600a47a32743bf558aeecf288aea129a0e) · `needs-review`

## Action Plan

**Objective:** Give up after three attempts — no more.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py)

<details>
<summary>Changes since revision 1: Objective changed</summary>

Objective changed

```diff
- Give up after a bounded number of retries.
+ Give up after three attempts — no more.
```

</details>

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
| [`src/client.py`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py) | modify | Holds the retry limit. |

</details>

<details>
<summary>What the code does today</summary>

- The loop has no bound. · [`src/client.py:1-2`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py#L1-L2)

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

1 of 1 citation verified against the code. 3 of 3 files read, in whole or in part. Nothing was run.

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 6,222 tokens in (3,248 cached), 354 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

**Open questions**

1. Is 3 enough?

**Risks**

- A caller may rely on endless retries.

---

**Next:** reply `/approve 2` to accept this revision, or `/revise --comment` and what to change.');
INSERT INTO "parts" VALUES(4,1,1,4000000044,'http://127.0.0.1:46763/example/strict/issues/1#issuecomment-4000000044','697940f45bb3701fc528975dc8543caae3412f8d254918c44d56aaeb5595eb39','<!-- groundplan 4000000042.4.1 -->
**Revision 1** · commit [`9d9e078`](http://127.0.0.1:46763/example/strict/tree/9d9e078f491370ba58e3ef03b569a268a5ca2fdf) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:46763/example/strict/blob/9d9e078f491370ba58e3ef03b569a268a5ca2fdf/src/client.py)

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
| [`src/client.py`](http://127.0.0.1:46763/example/strict/blob/9d9e078f491370ba58e3ef03b569a268a5ca2fdf/src/client.py) | modify | Holds the retry limit. |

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

It cites no lines of code. 3 of 4 files read, in whole or in part. Nothing was run.

<sub>Policy `.github/groundplan.yml` · `claude-opus-5-5` · 2 calls · 5,337 tokens in (3,210 cached), 276 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

None were noted.

---

**Next:** Review it, then `/approve`, or ask for changes with `/revise`. Approval waits for `/plan-ask`. Approvals so far: 0 of 2.');
INSERT INTO "parts" VALUES(5,1,1,NULL,NULL,NULL,'<!-- groundplan 4000000056.5.1 -->
**Revision 1** · commit [`59a28c6`](http://127.0.0.1:46763/example/plain/tree/59a28c600a47a32743bf558aeecf288aea129a0e) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py)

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
| [`src/client.py`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py) | modify | Holds the retry limit. |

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

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 5,323 tokens in (3,203 cached), 276 out · $0.02</sub>

## Assumptions, Risks, and Open Questions

None were noted.

---

**Next:** reply `/approve 1` to accept this revision, or `/revise --comment` and what to change.');
INSERT INTO "parts" VALUES(6,1,1,NULL,NULL,NULL,'<!-- groundplan 4000000059.6.1 -->
**Revision 1** · commit [`59a28c6`](http://127.0.0.1:46763/example/plain/tree/59a28c600a47a32743bf558aeecf288aea129a0e) · `needs-review`

## Action Plan

**Objective:** Give up after a bounded number of retries.

**Steps**

- **S1** Add the retry limit · [`src/client.py`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py)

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
| [`src/client.py`](http://127.0.0.1:46763/example/plain/blob/59a28c600a47a32743bf558aeecf288aea129a0e/src/client.py) | modify | Holds the retry limit. |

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

<sub>Policy `built-in` · `claude-opus-5-5` · 2 calls · 5,323 tokens in (3,203 cached), 276 out · $0.02</sub>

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
INSERT INTO "queues" VALUES('3D42B9D83DBF94032948877260E32242','admissions',NULL,64,NULL,NULL,1,1,1.0,1798315055000,1798315055747,'groundplan',NULL,4,NULL,NULL);
INSERT INTO "queues" VALUES('98BB9170F61E79E4BCA9D8D653F5C601','runs',NULL,256,NULL,NULL,1,1,1.0,1798315055000,1798315055783,'groundplan',NULL,50,NULL,NULL);
INSERT INTO "queues" VALUES('F1125023EF3721452E2CBD9C1AEA31F2','replies',NULL,64,NULL,NULL,1,1,1.0,1798315055000,1798315055793,'groundplan',NULL,4,NULL,NULL);
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	seen_in BIGINT NOT NULL, 
	name_key TEXT NOT NULL, 
	facts TEXT NOT NULL, 
	removed_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(4000000001,4000000003,4000000059,'example/plain','{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"}',NULL);
INSERT INTO "repositories" VALUES(4000000004,4000000003,4000000049,'example/strict','{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/strict"}',NULL);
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
INSERT INTO "revisions" VALUES(4000000001,4000000014,1,1,'2026-12-26 19:57:38.692352','2026-01-01 00:00:05.634814','{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/1","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1757,"cache_write_tokens":1825,"cache_read_tokens":1825,"output_tokens":353},"dollars":0.023943},"plan":{"findings":[{"statement":"The loop has no bound.","basis":"evidence","citations":[{"path":"src/client.py","start_line":1,"end_line":2,"symbol":"fetch"}],"search_term":"","found_only_in":[]}],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":["A caller may rely on endless retries."],"questions":[{"text":"Is 3 enough?","blocking":false,"assumed_answer":""}],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":1,"citations_verified":1,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO "revisions" VALUES(4000000001,4000000020,1,2,'2026-12-26 19:57:39.454082','2026-01-01 00:00:10.005750','{"format_version":1,"number":2,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":["plan: needs-review"],"url":"http://127.0.0.1:46763/example/plain/issues/1","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"Three attempts","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":2482,"cache_write_tokens":492,"cache_read_tokens":3248,"output_tokens":354},"dollars":0.0207672},"plan":{"findings":[{"statement":"The loop has no bound.","basis":"evidence","citations":[{"path":"src/client.py","start_line":1,"end_line":2,"symbol":"fetch"}],"search_term":"","found_only_in":[]}],"objective":"Give up after three attempts — no more.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":["A caller may rely on endless retries."],"questions":[{"text":"Is 3 enough?","blocking":false,"assumed_answer":""}],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":1,"citations_verified":1,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":{"old_number":1,"new_number":2,"changes":[{"area":"plan","key":"objective","kind":"changed","before":"Give up after a bounded number of retries.","after":"Give up after three attempts — no more."}]},"notes":[],"last_step_number":1,"revised_from":1}');
INSERT INTO "revisions" VALUES(4000000001,4000000033,2,1,'2026-12-26 19:57:41.128090','2026-01-01 00:00:30.184441','{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":2,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/2","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":566,"cache_read_tokens":3322,"output_tokens":276},"dollars":0.016370799999999998},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO "revisions" VALUES(4000000001,4000000036,3,1,'2026-12-26 19:57:41.531243','2026-01-01 00:00:35.157755','{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":3,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/3","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":447,"cache_read_tokens":3203,"output_tokens":276},"dollars":0.0157282},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO "revisions" VALUES(4000000004,4000000042,1,1,'2026-12-26 19:57:42.488910','2026-01-01 00:00:45.140113','{"format_version":1,"number":1,"repository":{"id":4000000004,"full_name":"example/strict","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/strict"},"issue":{"number":1,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/strict/issues/1","is_pull_request":false},"commit":"9d9e078f491370ba58e3ef03b569a268a5ca2fdf","is_exact":true,"policy":".github/groundplan.yml","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":454,"cache_read_tokens":3210,"output_tokens":276},"dollars":0.015766},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":4,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO "revisions" VALUES(4000000001,4000000056,6,1,'2026-12-26 19:57:44.484103','2026-01-01 00:01:10.201393','{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":6,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/6","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":447,"cache_read_tokens":3203,"output_tokens":276},"dollars":0.0157282},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
INSERT INTO "revisions" VALUES(4000000001,4000000059,5,1,'2026-12-26 19:57:45.017241','2026-01-01 00:01:15.189491','{"format_version":1,"number":1,"repository":{"id":4000000001,"full_name":"example/plain","private":false,"default_branch":"main","url":"http://127.0.0.1:46763/example/plain"},"issue":{"number":5,"title":"Retries never stop","body":"`fetch` retries for ever.","author":"reporter","author_role":"read","state":"open","labels":[],"url":"http://127.0.0.1:46763/example/plain/issues/5","is_pull_request":false},"commit":"59a28c600a47a32743bf558aeecf288aea129a0e","is_exact":true,"policy":"built-in","guidance":"","requested_by":"maintainer","model":"claude-opus-5-5","cost":{"calls":2,"usage":{"input_tokens":1673,"cache_write_tokens":447,"cache_read_tokens":3203,"output_tokens":276},"dollars":0.0157282},"plan":{"findings":[],"objective":"Give up after a bounded number of retries.","scope":["The retry loop"],"non_goals":["Changing the delay between attempts"],"files":[{"path":"src/client.py","action":"modify","reason":"Holds the retry limit."}],"steps":[{"id":"S1","title":"Add the retry limit","detail":"Stop after the configured number of attempts.","files":["src/client.py"],"depends_on":[],"validation":"A test counts the attempts."}],"criteria":[],"alternatives":[],"departures":[],"sections":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"design":{"summary":"Count attempts in the loop.","sections":[{"name":"responsibilities","steps":["S1"],"files":[],"body":"The loop owns the count of attempts.","citations":[]},{"name":"tests","steps":["S1"],"files":[],"body":"One test reaches the limit, and one stays below it.","citations":[]}],"diagram":"","scope_changes":[],"findings":[],"caveats":{"assumptions":[],"risks":[],"questions":[],"blockers":[]}},"checks":[{"stage":"plan","name":"files","problems":[]},{"stage":"plan","name":"citations","problems":[]},{"stage":"plan","name":"steps","problems":[]},{"stage":"plan","name":"criteria","problems":[]},{"stage":"plan","name":"sections","problems":[]},{"stage":"design","name":"files","problems":[]},{"stage":"design","name":"citations","problems":[]},{"stage":"design","name":"steps","problems":[]},{"stage":"design","name":"scope","problems":[]},{"stage":"design","name":"sections","problems":[]}],"coverage":{"citations":0,"citations_verified":0,"files_in_repository":3,"files_read":["README.md","src/client.py","tests/test_client.py"],"references_read":[],"not_inspected":[],"used_tools":false},"readiness":"needs-review","next_input":"A maintainer''s review of the plan and its design.","blobs":{"src/client.py":"ff3a18c864d857b708688c07048b8a8a258730ff"},"diff":null,"notes":[],"last_step_number":1,"revised_from":null}');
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
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000014-1','{"namedArgs":{},"positionalArgs":[4000000014,1]}',1798315056000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000014-1','{"namedArgs":{},"positionalArgs":[4000000014,1]}',1798315056000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000020-1','{"namedArgs":{},"positionalArgs":[4000000020,1]}',1798315059000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000020-1','{"namedArgs":{},"positionalArgs":[4000000020,1]}',1798315059000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000024-1','{"namedArgs":{},"positionalArgs":[4000000024,1]}',1798315059000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000024-1','{"namedArgs":{},"positionalArgs":[4000000024,1]}',1798315059000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000027-1','{"namedArgs":{},"positionalArgs":[4000000027,1]}',1798315059000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000027-1','{"namedArgs":{},"positionalArgs":[4000000027,1]}',1798315059000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000030-1','{"namedArgs":{},"positionalArgs":[4000000030,1]}',1798315060000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000030-1','{"namedArgs":{},"positionalArgs":[4000000030,1]}',1798315060000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000033-1','{"namedArgs":{},"positionalArgs":[4000000033,1]}',1798315060000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000033-1','{"namedArgs":{},"positionalArgs":[4000000033,1]}',1798315060000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000036-1','{"namedArgs":{},"positionalArgs":[4000000036,1]}',1798315061000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000036-1','{"namedArgs":{},"positionalArgs":[4000000036,1]}',1798315061000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000039-1','{"namedArgs":{},"positionalArgs":[4000000039,1]}',1798315061000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000039-1','{"namedArgs":{},"positionalArgs":[4000000039,1]}',1798315061000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000042-1','{"namedArgs":{},"positionalArgs":[4000000042,1]}',1798315061000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000042-1','{"namedArgs":{},"positionalArgs":[4000000042,1]}',1798315061000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000046-1','{"namedArgs":{},"positionalArgs":[4000000046,1]}',1798315062000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000046-1','{"namedArgs":{},"positionalArgs":[4000000046,1]}',1798315062000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000049-1','{"namedArgs":{},"positionalArgs":[4000000049,1]}',1798315062000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000049-1','{"namedArgs":{},"positionalArgs":[4000000049,1]}',1798315063000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000052-1','{"namedArgs":{},"positionalArgs":[4000000052,1]}',1798315063000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000052-1','{"namedArgs":{},"positionalArgs":[4000000052,1]}',1798315063000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000054-1','{"namedArgs":{},"positionalArgs":[4000000054,1]}',1798315063000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000056-1','{"namedArgs":{},"positionalArgs":[4000000056,1]}',1798315064000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000056-1','{"namedArgs":{},"positionalArgs":[4000000056,1]}',1798315064000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000059-1','{"namedArgs":{},"positionalArgs":[4000000059,1]}',1798315064000);
INSERT INTO "workflow_input" VALUES('runs-00000000004000000059-1','{"namedArgs":{},"positionalArgs":[4000000059,1]}',1798315064000);
INSERT INTO "workflow_input" VALUES('admissions-00000000004000000061-1','{"namedArgs":{},"positionalArgs":[4000000061,1]}',1798315065000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000014-1','null',NULL,1798315056000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000014-1','null',NULL,1798315059000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000020-1','null',NULL,1798315059000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000020-1','null',NULL,1798315059000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000024-1','null',NULL,1798315059000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000024-1','null',NULL,1798315059000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000027-1','null',NULL,1798315059000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000027-1','null',NULL,1798315060000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000030-1','null',NULL,1798315060000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000030-1','null',NULL,1798315060000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000033-1','null',NULL,1798315060000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000033-1','null',NULL,1798315061000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000036-1','null',NULL,1798315061000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000036-1','null',NULL,1798315061000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000039-1','null',NULL,1798315061000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000039-1','null',NULL,1798315061000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000042-1','null',NULL,1798315062000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000042-1','null',NULL,1798315062000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000046-1','null',NULL,1798315062000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000046-1','null',NULL,1798315062000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000049-1','null',NULL,1798315063000);
INSERT INTO "workflow_output" VALUES('runs-00000000004000000049-1','null',NULL,1798315063000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000052-1','null',NULL,1798315063000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000054-1','null',NULL,1798315063000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000056-1','null',NULL,1798315064000);
INSERT INTO "workflow_output" VALUES('admissions-00000000004000000059-1','null',NULL,1798315064000);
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
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000014-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315056000,1798315056000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315056000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315056000,'null',NULL,NULL,0,'groundplan','3d23cb09-5bb3-48d8-84dc-e41bab960e13',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000014-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315056000,1798315059000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315056000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315059000,'null',NULL,NULL,0,'groundplan','a101de66-5b80-4f42-8cf4-6dc829365be3',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000020-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315059000,1798315059000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315059000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315059000,'null',NULL,NULL,0,'groundplan','695c1fce-7318-4a1c-99d6-c2532c418595',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000020-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315059000,1798315059000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315059000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315059000,'null',NULL,NULL,0,'groundplan','4295e99c-b156-4262-8954-f27fd0486ddb',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000024-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315059000,1798315059000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315059000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315059000,'null',NULL,NULL,0,'groundplan','77763ca9-4196-427f-b55a-bbed330e8cbb',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000024-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315059000,1798315059000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315059000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315059000,'null',NULL,NULL,0,'groundplan','f659b2b4-a49d-4794-a6bf-db3e25ff0e78',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000027-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315059000,1798315059000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315059000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315059000,'null',NULL,NULL,0,'groundplan','f31c6493-2bac-4c85-92b2-03cb8cf175a0',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000027-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315059000,1798315060000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315059000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315060000,'null',NULL,NULL,0,'groundplan','062967fc-5719-4d9a-8444-0feec410b7cf',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000030-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315060000,1798315060000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315060000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315060000,'null',NULL,NULL,0,'groundplan','e937985a-6212-4e68-8252-f5d95938621c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000030-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315060000,1798315060000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315060000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315060000,'null',NULL,NULL,0,'groundplan','b2de3b4f-f7eb-47da-8809-a8b2b68a8f91',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000033-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315060000,1798315060000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315060000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315060000,'null',NULL,NULL,0,'groundplan','7661b64a-f65c-40c2-bdaa-d2357ff0e551',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000033-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315060000,1798315061000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315060000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315061000,'null',NULL,NULL,0,'groundplan','35a82596-d7ef-47d8-aece-d12f939d2cbf',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000036-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315061000,1798315061000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315061000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315061000,'null',NULL,NULL,0,'groundplan','20acabe5-668b-4e6f-8a09-8cfa7b725060',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000036-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315061000,1798315061000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315061000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315061000,'null',NULL,NULL,0,'groundplan','3a0a1006-63dd-4321-b29b-0087c77628c9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000039-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315061000,1798315061000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315061000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315061000,'null',NULL,NULL,0,'groundplan','ddceddbb-4f17-4235-97c1-96f03a9797ca',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000039-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315061000,1798315061000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315061000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315061000,'null',NULL,NULL,0,'groundplan','d4f83a55-2ec5-49b6-bd93-e1823ee846f5',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000042-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315061000,1798315062000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315061000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315062000,'null',NULL,NULL,0,'groundplan','af2a5549-8d0a-41e9-a692-84e42855c84e',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000042-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315061000,1798315062000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315062000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315062000,'null',NULL,NULL,0,'groundplan','9cbd36a4-7d2b-4960-ad6d-ef0b77e24c0c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000046-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315062000,1798315062000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315062000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315062000,'null',NULL,NULL,0,'groundplan','9c97b2a3-307c-4c32-a9f5-e558a776ba77',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000046-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315062000,1798315062000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315062000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315062000,'null',NULL,NULL,0,'groundplan','13bd4a03-9572-448b-83c3-ba764ce270c3',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000049-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315062000,1798315063000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315063000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315063000,'null',NULL,NULL,0,'groundplan','9829801c-f8ab-4d23-acb5-143b726858f2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000049-1','SUCCESS','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315063000,1798315063000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315063000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315063000,'null',NULL,NULL,0,'groundplan','722e44fa-ea24-4b63-8110-da1cda368f92',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000052-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315063000,1798315063000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315063000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315063000,'null',NULL,NULL,0,'groundplan','2edb4ef5-09cb-4de3-94f7-02c7284ed84c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000052-1','PENDING','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315063000,1798315063000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315063000,NULL,0,'4000000003',NULL,'93c644fa-c1e6-4493-bb22-88750435ac19',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'groundplan','c556ee7b-5439-40b9-a672-705df6843103',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000054-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315063000,1798315063000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315063000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315063000,'null',NULL,NULL,0,'groundplan','53035dcb-a83e-4dca-b25d-b2200ea84182',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000056-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315064000,1798315064000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315064000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315064000,'null',NULL,NULL,0,'groundplan','f86a0340-85d2-418f-89f7-98d541be192e',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000056-1','PENDING','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315064000,1798315064000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315064000,NULL,0,'4000000003',NULL,'307c7eaa-10c5-4257-b93d-efccfb115d03',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'groundplan','3ed5ae32-bcfe-43fd-becf-0f152b4f8444',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000059-1','SUCCESS','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315064000,1798315064000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315064000,NULL,0,'4000000003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798315064000,'null',NULL,NULL,0,'groundplan','a04d9e0e-39ac-472d-8895-c10c780ce1d0',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('runs-00000000004000000059-1','PENDING','runs',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315064000,1798315064000,'1',NULL,NULL,NULL,1,'runs',NULL,NULL,NULL,1798315064000,NULL,0,'4000000003',NULL,'b10ca8ab-d32f-4f3f-8a76-612029720400',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'groundplan','7a570316-6363-4448-991a-994b1ebfdd32',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('admissions-00000000004000000061-1','PENDING','admissions',NULL,NULL,NULL,NULL,NULL,NULL,'only',1798315065000,1798315065000,'1',NULL,NULL,NULL,1,'admissions',NULL,NULL,NULL,1798315065000,NULL,0,'4000000003',NULL,'ee750412-1af0-44ed-9982-c7f72a75fc88',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'groundplan','91da00cc-4ea5-49b8-bdda-6a627bc1d79c',NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "writes" VALUES(1,4000000014,4000000001,1,1,NULL,'confirmed','{"kind":"set-readiness-label","name":"plan: needs-review","colour":"fbca04","description":"Review it, then /approve, or ask for changes with /revise.","replaces":["plan: draft","plan: needs-clarification","plan: blocked","plan: approved"]}','Set the label `plan: needs-review`.');
INSERT INTO "writes" VALUES(2,4000000014,4000000001,1,1,1,'confirmed','{"kind":"post-revision","number":1,"compared_with":null}','Posted http://127.0.0.1:46763/example/plain/issues/1#issuecomment-4000000018');
INSERT INTO "writes" VALUES(3,4000000020,4000000001,1,1,2,'confirmed','{"kind":"post-revision","number":2,"compared_with":1}','Posted http://127.0.0.1:46763/example/plain/issues/1#issuecomment-4000000022');
INSERT INTO "writes" VALUES(4,4000000042,4000000004,1,1,1,'confirmed','{"kind":"post-revision","number":1,"compared_with":null}','Posted http://127.0.0.1:46763/example/strict/issues/1#issuecomment-4000000044');
INSERT INTO "writes" VALUES(5,4000000056,4000000001,1,6,1,'pending','{"kind":"post-revision","number":1,"compared_with":null}',NULL);
INSERT INTO "writes" VALUES(6,4000000059,4000000001,1,5,1,'pending','{"kind":"post-revision","number":1,"compared_with":null}',NULL);
CREATE INDEX ix_repositories_name_key ON repositories (name_key);
CREATE INDEX issues_by_readiness ON issues (repository_id, readiness, updated_at, issue);
CREATE INDEX revisions_by_day ON revisions (repository_id, stored_at, command_id);
CREATE INDEX commands_by_issue ON commands (repository_id, issue, status);
CREATE INDEX commands_by_status ON commands (status, sender);
CREATE INDEX ix_commands_delivery ON commands (delivery);
CREATE INDEX ix_writes_command_id ON writes (command_id);
CREATE INDEX writes_by_issue ON writes (repository_id, issue);
CREATE INDEX sub_issues_by_issue ON sub_issues (repository_id, issue);
CREATE INDEX model_calls_by_repository ON model_calls (repository_id, made_at);
CREATE INDEX ix_model_calls_command_id ON model_calls (command_id);
CREATE INDEX model_calls_by_sender ON model_calls (sender, made_at);
CREATE INDEX model_calls_by_installation ON model_calls (installation_id, made_at);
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
