BEGIN TRANSACTION;
CREATE TABLE dgs_accepted_fields (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	server TEXT NOT NULL, 
	db_name TEXT NOT NULL, 
	schema_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	field TEXT NOT NULL, 
	accepted_by TEXT, 
	accepted_at DOUBLE, 
	reason TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_accepted_fields" VALUES(1,'sqlite','<<folder>>','<<warehouse>>','','complaints','sender','test',1.79888968739633035658e+09,'It is not what this is about');
CREATE TABLE dgs_access_grants (
	dag_id TEXT NOT NULL, 
	task_id TEXT NOT NULL, 
	map_index INTEGER NOT NULL, 
	server TEXT NOT NULL, 
	db_name TEXT NOT NULL, 
	schema_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	relation BIGINT NOT NULL
);
CREATE TABLE dgs_batch_waits (
	batch TEXT NOT NULL, 
	writer TEXT NOT NULL, 
	finished TEXT NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	PRIMARY KEY (batch, writer)
);
CREATE TABLE dgs_batches (
	id TEXT NOT NULL, 
	format SMALLINT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	dag_id TEXT, 
	run_id TEXT, 
	task_id TEXT, 
	map_index INTEGER NOT NULL, 
	url TEXT, 
	fields BLOB, set_aside INTEGER, trail TEXT, revoked_rows TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_batches" VALUES('59847fcd7b6842709e29209a4f82ccea',2,4.95248968626816463449e+09,'dag','run1','read',-1,NULL,X'FFFFFFFF080100001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000004000000A000000060000000300000000400000080FFFFFF0000010510000000180000000400000000000000040000006E616D6500000000D8FFFFFFA8FFFFFF00000105100000001C000000040000000000000005000000656D61696C0000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C0008000700080000000000000140000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "people"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "copied", 0]], "name": [[0, "name", "copied", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": ["email", "id"], "subjects": ["email", "id"]}',NULL);
INSERT INTO "dgs_batches" VALUES('1189eddbfef34df797642daf600e88e3',2,4.9524896862814369201e+09,'dag','run2','transform',-1,NULL,X'FFFFFFFF000400001000000000000A000C000600050008000A000000000104000C000000080008000000040008000000040000000A000000940300005403000018030000D8020000A4020000F4010000B4010000080100006000000004000000A4FCFFFF0000010C140000002000000004000000010000001800000009000000646773416273656E7400000090FEFFFFD4FCFFFF0000010510000000180000000400000000000000040000006974656D00000000B8FEFFFF8AFEFFFF000001051400000094000000080000001400000000000000060000006E6573746564000002000000400000000400000070FDFFFF18000000040000000A0000006467732E7461676765640000140000004152524F573A657874656E73696F6E3A6E616D6500000000A8FDFFFF10000000040000000000000000000000180000004152524F573A657874656E73696F6E3A6D65746164617461000000005CFFFFFF2EFFFFFF00000105140000009800000008000000140000000000000004000000687567650000000002000000400000000400000014FEFFFF18000000040000000A0000006467732E7461676765640000140000004152524F573A657874656E73696F6E3A6E616D65000000004CFEFFFF10000000040000000000000000000000180000004152524F573A657874656E73696F6E3A6D6574616461746100000000040004000400000048FEFFFF0000010410000000180000000400000000000000030000007261770004000600040000000000120018000800060007000C00000010001400120000000000010F140000009800000008000000140000000000000005000000746F6B656E000000020000004000000004000000F8FEFFFF18000000040000000A0000006172726F772E757569640000140000004152524F573A657874656E73696F6E3A6E616D650000000030FFFFFF10000000040000000000000000000000180000004152524F573A657874656E73696F6E3A6D657461646174610000060008000400060000001000000030FFFFFF00000108100000001C000000040000000000000003000000646179000000060008000600060000000000000060FFFFFF0000010A100000001C0000000400000000000000020000006174000008000C000600080008000000000002000400000003000000555443009CFFFFFF000001071000000020000000040000000000000006000000616D6F756E74000008000C0004000800080000000400000002000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "people"], "shop"]], "steps": [[["dag", "transform", "kept its name through a function"]]], "fields": {"id": [[0, "id", "inferred", 0]]}, "untraced": ["amount", "at", "day", "huge", "nested", "raw", "token"], "at_hand": [[0, "email"], [0, "id"], [0, "name"]], "kinds": [["id", "customer"]], "one_person": ["id"], "subjects": ["id"]}',NULL);
INSERT INTO "dgs_batches" VALUES('4e80fba439eb46ddb3710eacbd7e7174',2,4.95248968629491329203e+09,'dag','run3','transform',-1,NULL,X'FFFFFFFF100100001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000003000000A4000000640000000400000078FFFFFF0000010C140000002000000004000000010000001800000009000000646773416273656E74000000D8FFFFFFA8FFFFFF00000105100000001C0000000400000000000000040000006974656D000000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "people"], "shop"]], "steps": [[["dag", "transform", "kept its name through a function"], ["dag", "transform", "kept its name through a function"]]], "fields": {"id": [[0, "id", "inferred", 0]]}, "kinds": [["id", "customer"]], "one_person": [], "subjects": ["id"]}',NULL);
INSERT INTO "dgs_batches" VALUES('2e7479dc2f484f99bd6c97716b809ce6',2,4.95248968659516620614e+09,'dag','run13','filter',-1,NULL,X'FFFFFFFF680100001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000005000000FC000000BC0000008C000000600000000400000028FFFFFF0000010C140000002000000004000000010000001800000009000000646773416273656E7400000088FFFFFF58FFFFFF0000010510000000180000000400000000000000040000006974656D00000000B0FFFFFF80FFFFFF0000010510000000180000000400000000000000040000006E616D6500000000D8FFFFFFA8FFFFFF00000105100000001C000000040000000000000005000000656D61696C0000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "people"], "shop"]], "steps": [[], [["dag", "filter", "masked by the filter f by the tag pii"]]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "computed", 1]], "name": [[0, "name", "copied", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": ["email", "id"], "subjects": ["email", "id"]}',NULL);
INSERT INTO "dgs_batches" VALUES('e887b9f11330495396c87c0268feea4e',2,4.9524896866027650834e+09,'dag','run14','receive',-1,NULL,X'FFFFFFFF680100001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000005000000FC000000BC0000008C000000600000000400000028FFFFFF0000010C140000002000000004000000010000001800000009000000646773416273656E7400000088FFFFFF58FFFFFF0000010510000000180000000400000000000000040000006974656D00000000B0FFFFFF80FFFFFF0000010510000000180000000400000000000000040000006E616D6500000000D8FFFFFFA8FFFFFF00000105100000001C000000040000000000000005000000656D61696C0000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "people"], "shop"]], "steps": [[], [["dag", "filter", "masked by the filter f by the tag pii"]]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "computed", 1]], "name": [[0, "name", "copied", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": ["email", "id"], "subjects": ["email", "id"]}',NULL);
INSERT INTO "dgs_batches" VALUES('e2a0840994b842438c845572aea5b02d',2,4.95248968663120841962e+09,'dag','run1','to_objects',-1,'file://<<folder>>/files/staging',X'FFFFFFFF680100001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000005000000FC000000BC0000008C000000600000000400000028FFFFFF0000010C140000002000000004000000010000001800000009000000646773416273656E7400000088FFFFFF58FFFFFF0000010510000000180000000400000000000000040000006974656D00000000B0FFFFFF80FFFFFF0000010510000000180000000400000000000000040000006E616D6500000000D8FFFFFFA8FFFFFF00000105100000001C000000040000000000000005000000656D61696C0000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "people"], "shop"]], "steps": [[["dag", "to_objects", "kept its name through a function"]]], "fields": {"id": [[0, "id", "inferred", 0]], "email": [[0, "email", "inferred", 0]], "name": [[0, "name", "inferred", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": ["email", "id"], "subjects": ["email", "id"]}',NULL);
INSERT INTO "dgs_batches" VALUES('6635fd021b69405aad6296f5f79091a3',2,4.95248968695127201071e+09,'dag','run18','remove',-1,NULL,X'FFFFFFFF800000001000000000000A000C000600050008000A000000000104000C000000080008000000040008000000040000000100000014000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,NULL,NULL);
INSERT INTO "dgs_batches" VALUES('7abde80e85d54ad9a50b64985bbcf2d1',2,4.95248968698456287383e+09,'dag','run19','delete',-1,NULL,X'FFFFFFFF800000001000000000000A000C000600050008000A000000000104000C000000080008000000040008000000040000000100000014000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,NULL,NULL);
INSERT INTO "dgs_batches" VALUES('ea7dfd8cc77c46af8227d3fed5bb501b',2,4.95248968751773643512e+09,'dag','run23','read',-1,NULL,X'FFFFFFFF080100001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000004000000A000000060000000300000000400000080FFFFFF0000010510000000180000000400000000000000040000006E616D6500000000D8FFFFFFA8FFFFFF00000105100000001C000000040000000000000005000000656D61696C0000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C0008000700080000000000000140000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "people"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "copied", 0]], "name": [[0, "name", "copied", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": [], "subjects": ["email"]}','[0, 1, [], []]');
INSERT INTO "dgs_batches" VALUES('72d1db7b1f694b3b9e5ba7bfc3109f04',2,4.95248968771590614319e+09,'dag','run28','remove',-1,NULL,X'FFFFFFFF800000001000000000000A000C000600050008000A000000000104000C000000080008000000040008000000040000000100000014000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,NULL,NULL);
INSERT INTO "dgs_batches" VALUES('98809721d02247ba844af66c4225c98b',2,4.9524896877517433167e+09,'dag','run29','delete',-1,NULL,X'FFFFFFFF800000001000000000000A000C000600050008000A000000000104000C000000080008000000040008000000040000000100000014000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,NULL,NULL);
INSERT INTO "dgs_batches" VALUES('c6ff10c92fdd42ba9f3fff0db3372a0d',2,4.95248968814704894998e+09,'dag','run33','read',-1,NULL,X'FFFFFFFFE00000001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000003000000740000003400000004000000A8FFFFFF00000105100000001C000000040000000000000005000000656D61696C0000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "guests"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "copied", 0]]}, "kinds": [["email", "email"]], "one_person": [], "subjects": ["email"]}',NULL);
INSERT INTO "dgs_batches" VALUES('3696df66cde14ba0b8a7080a6ad746ac',2,4.95248968820362949361e+09,'dag','run35','read',-1,NULL,X'FFFFFFFFE00000001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000003000000740000003400000004000000A8FFFFFF00000105100000001C000000040000000000000005000000656D61696C0000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<warehouse>>", "", "guests"], "warehouse"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "copied", 0]]}, "kinds": [["email", "email"]], "one_person": [], "subjects": []}',NULL);
INSERT INTO "dgs_batches" VALUES('c60aac33d41f4420ac70d485263c1401',2,4.95248968833745670335e+09,'dag','run40','stage',-1,NULL,X'FFFFFFFF100100001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000003000000A4000000640000000400000078FFFFFF0000010C140000002000000004000000010000001800000009000000646773416273656E74000000D8FFFFFFA8FFFFFF00000105100000001C0000000400000000000000040000006974656D000000000400040004000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,NULL,NULL);
INSERT INTO "dgs_batches" VALUES('23e34b6c55594b0bb4ce814915f763d1',2,4.9524896884039964675e+09,'dag','run44','delete',-1,NULL,X'FFFFFFFF800000001000000000000A000C000600050008000A000000000104000C000000080008000000040008000000040000000100000014000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,NULL,NULL);
INSERT INTO "dgs_batches" VALUES('b8a334e01b9940b88f48306bfd6f2b73',2,4.95248968852416229227e+09,'dag','run46','tickets',-1,NULL,X'FFFFFFFFE00000001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000003000000780000003800000004000000A4FFFFFF000001021000000018000000040000000000000004000000676F6E650000000094FFFFFF0000000140000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C0008000700080000000000000140000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "tickets"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "gone": [[0, "gone", "copied", 0]]}, "kinds": [], "one_person": [], "subjects": []}',NULL);
INSERT INTO "dgs_batches" VALUES('8b836c086c794f6cbff8270e7a899289',2,4.95248968858730316154e+09,'dag','run48','tickets',-1,NULL,X'FFFFFFFFE00000001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000003000000780000003800000004000000A4FFFFFF000001021000000018000000040000000000000004000000676F6E650000000094FFFFFF0000000140000000D4FFFFFF00000102100000001400000004000000000000000200000069640000C0FFFFFF0000000140000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C0008000700080000000000000140000000',NULL,'{"read": 1, "sites": [[["sqlite", "<<folder>>", "<<shop>>", "", "tickets"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "gone": [[0, "gone", "copied", 0]]}, "kinds": [["id", "ticket"]], "one_person": [], "subjects": ["id"]}',NULL);
INSERT INTO "dgs_batches" VALUES('97ed103a67cc4d679e5d5093f315d967',2,4.95248968890512657149e+09,'dag','run56','delete',-1,NULL,X'FFFFFFFF800000001000000000000A000C000600050008000A000000000104000C000000080008000000040008000000040000000100000014000000100014000800060007000C000000100010000000000001021000000020000000040000000000000005000000646773496400000008000C000800070008000000000000014000000000000000',NULL,NULL,NULL);
CREATE TABLE dgs_catalog (
	next_id BIGINT NOT NULL, 
	settings TEXT NOT NULL
);
INSERT INTO "dgs_catalog" VALUES(82,'{"rules": [{"tags": ["contact"], "field": ["email"], "type": [], "dataset": []}], "teams": {}, "personal": ["pii", "subject:*"], "keep_days": 90, "keys": {}}');
CREATE TABLE dgs_catalog_changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DOUBLE NOT NULL, 
	entity INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	who TEXT NOT NULL, 
	dag_id TEXT NOT NULL, 
	how TEXT NOT NULL, 
	action TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	routine INTEGER NOT NULL
);
INSERT INTO "dgs_catalog_changes" VALUES(1,1.79888968624969577785e+09,1,'database=shop','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(2,1.79888968624969577785e+09,1,'database=shop','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "sqlite"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(3,1.79888968624969577785e+09,1,'database=shop','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "database_name", "source": null, "root": null, "inferred": false, "before": null, "after": "<<shop>>"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(4,1.79888968624969577785e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(5,1.79888968624969577785e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(6,1.79888968624969577785e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"integer\", \"email\": \"text\", \"name\": \"text\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(7,1.79888968624969577785e+09,3,'database=shop,table=people,field=id','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(8,1.79888968624969577785e+09,3,'database=shop,table=people,field=id','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(9,1.79888968624969577785e+09,4,'database=shop,table=people,field=email','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(10,1.79888968624969577785e+09,4,'database=shop,table=people,field=email','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(11,1.79888968624969577785e+09,5,'database=shop,table=people,field=name','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(12,1.79888968624969577785e+09,5,'database=shop,table=people,field=name','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(13,1.79888968624969577785e+09,6,'dag=dag','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(14,1.79888968624969577785e+09,7,'dag=dag,task=read','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(15,1.79888968626478934292e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(16,1.79888968626478934292e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(17,1.79888968626478934292e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run1"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(18,1.79888968626478934292e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "ttl", "source": null, "root": null, "inferred": false, "before": null, "after": "3153600000"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(19,1.79888968626478934292e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(20,1.79888968626478934292e+09,4,'database=shop,table=people,field=email','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "read_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(21,1.79888968626478934292e+09,3,'database=shop,table=people,field=id','task ''read'' of DAG ''dag'', run ''run1''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "read_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(22,1.79888968630403470998e+09,8,'database=warehouse','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(23,1.79888968630403470998e+09,8,'database=warehouse','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "sqlite"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(24,1.79888968630403470998e+09,8,'database=warehouse','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "database_name", "source": null, "root": null, "inferred": false, "before": null, "after": "<<warehouse>>"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(25,1.79888968630403470998e+09,9,'database=warehouse,table=customers','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(26,1.79888968630403470998e+09,9,'database=warehouse,table=customers','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(27,1.79888968630403470998e+09,9,'database=warehouse,table=customers','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\", \"name\": \"text\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(28,1.79888968630403470998e+09,10,'database=warehouse,table=customers,field=id','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(29,1.79888968630403470998e+09,10,'database=warehouse,table=customers,field=id','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(30,1.79888968630403470998e+09,11,'database=warehouse,table=customers,field=email','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(31,1.79888968630403470998e+09,11,'database=warehouse,table=customers,field=email','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(32,1.79888968630403470998e+09,12,'database=warehouse,table=customers,field=name','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(33,1.79888968630403470998e+09,12,'database=warehouse,table=customers,field=name','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(34,1.79888968630403470998e+09,13,'dag=dag,task=customers','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(35,1.79888968630403470998e+09,11,'database=warehouse,table=customers,field=email','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(36,1.79888968630403470998e+09,10,'database=warehouse,table=customers,field=id','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(37,1.7988896863284134865e+09,9,'database=warehouse,table=customers','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(38,1.7988896863284134865e+09,9,'database=warehouse,table=customers','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(39,1.7988896863284134865e+09,9,'database=warehouse,table=customers','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run4"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(40,1.7988896863284134865e+09,9,'database=warehouse,table=customers','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(41,1.7988896863284134865e+09,10,'database=warehouse,table=customers,field=id','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(42,1.7988896863284134865e+09,11,'database=warehouse,table=customers,field=email','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(43,1.7988896863284134865e+09,12,'database=warehouse,table=customers,field=name','task ''customers'' of DAG ''dag'', run ''run4''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(44,1.79888968633859324458e+09,14,'database=warehouse,table=accounts','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(45,1.79888968633859324458e+09,14,'database=warehouse,table=accounts','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(46,1.79888968633859324458e+09,14,'database=warehouse,table=accounts','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"integer\", \"email\": \"text\", \"name\": \"text\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(47,1.79888968633859324458e+09,15,'database=warehouse,table=accounts,field=id','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(48,1.79888968633859324458e+09,15,'database=warehouse,table=accounts,field=id','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(49,1.79888968633859324458e+09,16,'database=warehouse,table=accounts,field=email','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(50,1.79888968633859324458e+09,16,'database=warehouse,table=accounts,field=email','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(51,1.79888968633859324458e+09,17,'database=warehouse,table=accounts,field=name','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(52,1.79888968633859324458e+09,17,'database=warehouse,table=accounts,field=name','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(53,1.79888968633859324458e+09,18,'dag=dag,task=accounts','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(54,1.79888968633859324458e+09,16,'database=warehouse,table=accounts,field=email','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(55,1.79888968633859324458e+09,15,'database=warehouse,table=accounts,field=id','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(56,1.7988896863594112396e+09,14,'database=warehouse,table=accounts','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(57,1.7988896863594112396e+09,14,'database=warehouse,table=accounts','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(58,1.7988896863594112396e+09,14,'database=warehouse,table=accounts','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run5"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(59,1.7988896863594112396e+09,14,'database=warehouse,table=accounts','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(60,1.7988896863594112396e+09,15,'database=warehouse,table=accounts,field=id','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(61,1.7988896863594112396e+09,16,'database=warehouse,table=accounts,field=email','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(62,1.7988896863594112396e+09,17,'database=warehouse,table=accounts,field=name','task ''accounts'' of DAG ''dag'', run ''run5''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(63,1.79888968637273097034e+09,19,'database=warehouse,table=typed','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(64,1.79888968637273097034e+09,19,'database=warehouse,table=typed','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(65,1.79888968637273097034e+09,19,'database=warehouse,table=typed','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"amount\": \"numeric\", \"at\": \"datetime\", \"day\": \"date\", \"token\": \"varchar(36)\", \"raw\": \"blob\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(66,1.79888968637273097034e+09,20,'database=warehouse,table=typed,field=id','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(67,1.79888968637273097034e+09,20,'database=warehouse,table=typed,field=id','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(68,1.79888968637273097034e+09,21,'database=warehouse,table=typed,field=amount','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(69,1.79888968637273097034e+09,21,'database=warehouse,table=typed,field=amount','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "numeric"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(70,1.79888968637273097034e+09,22,'database=warehouse,table=typed,field=at','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(71,1.79888968637273097034e+09,22,'database=warehouse,table=typed,field=at','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "datetime"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(72,1.79888968637273097034e+09,23,'database=warehouse,table=typed,field=day','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(73,1.79888968637273097034e+09,23,'database=warehouse,table=typed,field=day','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "date"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(74,1.79888968637273097034e+09,24,'database=warehouse,table=typed,field=token','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(75,1.79888968637273097034e+09,24,'database=warehouse,table=typed,field=token','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "varchar(36)"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(76,1.79888968637273097034e+09,25,'database=warehouse,table=typed,field=raw','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(77,1.79888968637273097034e+09,25,'database=warehouse,table=typed,field=raw','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "blob"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(78,1.79888968637273097034e+09,26,'dag=dag,task=typed','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(79,1.79888968637273097034e+09,20,'database=warehouse,table=typed,field=id','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(80,1.79888968640141463277e+09,19,'database=warehouse,table=typed','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(81,1.79888968640141463277e+09,19,'database=warehouse,table=typed','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(82,1.79888968640141463277e+09,19,'database=warehouse,table=typed','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run6"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(83,1.79888968640141463277e+09,19,'database=warehouse,table=typed','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"id\"]"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(84,1.79888968640141463277e+09,20,'database=warehouse,table=typed,field=id','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(85,1.79888968640141463277e+09,21,'database=warehouse,table=typed,field=amount','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(86,1.79888968640141463277e+09,22,'database=warehouse,table=typed,field=at','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(87,1.79888968640141463277e+09,23,'database=warehouse,table=typed,field=day','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(88,1.79888968640141463277e+09,24,'database=warehouse,table=typed,field=token','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(89,1.79888968640141463277e+09,25,'database=warehouse,table=typed,field=raw','task ''typed'' of DAG ''dag'', run ''run6''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(90,1.79888968641344523433e+09,27,'database=warehouse,table=joined','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(91,1.79888968641344523433e+09,27,'database=warehouse,table=joined','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(92,1.79888968641344523433e+09,27,'database=warehouse,table=joined','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(93,1.79888968641344523433e+09,28,'database=warehouse,table=joined,field=id','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(94,1.79888968641344523433e+09,28,'database=warehouse,table=joined,field=id','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(95,1.79888968641344523433e+09,29,'dag=dag,task=joined','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(96,1.79888968641344523433e+09,28,'database=warehouse,table=joined,field=id','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(97,1.79888968642982268334e+09,27,'database=warehouse,table=joined','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(98,1.79888968642982268334e+09,27,'database=warehouse,table=joined','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(99,1.79888968642982268334e+09,27,'database=warehouse,table=joined','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(100,1.79888968642982268334e+09,28,'database=warehouse,table=joined,field=id','task ''joined'' of DAG ''dag'', run ''run7''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(101,1.79888968643710589413e+09,30,'folder=<<folder>>/files/','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(102,1.79888968643710589413e+09,31,'folder=<<folder>>/files/,file=people.csv','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(103,1.79888968643710589413e+09,31,'folder=<<folder>>/files/,file=people.csv','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "file"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(104,1.79888968643710589413e+09,31,'folder=<<folder>>/files/,file=people.csv','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(105,1.79888968643710589413e+09,32,'folder=<<folder>>/files/,file=people.csv,field=id','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(106,1.79888968643710589413e+09,32,'folder=<<folder>>/files/,file=people.csv,field=id','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "int64"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(107,1.79888968643710589413e+09,33,'folder=<<folder>>/files/,file=people.csv,field=email','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(108,1.79888968643710589413e+09,33,'folder=<<folder>>/files/,file=people.csv,field=email','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(109,1.79888968643710589413e+09,34,'folder=<<folder>>/files/,file=people.csv,field=name','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(110,1.79888968643710589413e+09,34,'folder=<<folder>>/files/,file=people.csv,field=name','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(111,1.79888968643710589413e+09,35,'dag=dag,task=file','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(112,1.79888968643710589413e+09,33,'folder=<<folder>>/files/,file=people.csv,field=email','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(113,1.79888968643710589413e+09,32,'folder=<<folder>>/files/,file=people.csv,field=id','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(114,1.79888968645684504512e+09,31,'folder=<<folder>>/files/,file=people.csv','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(115,1.79888968645684504512e+09,31,'folder=<<folder>>/files/,file=people.csv','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(116,1.79888968645684504512e+09,31,'folder=<<folder>>/files/,file=people.csv','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run8"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(117,1.79888968645684504512e+09,31,'folder=<<folder>>/files/,file=people.csv','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(118,1.79888968645684504512e+09,32,'folder=<<folder>>/files/,file=people.csv,field=id','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(119,1.79888968645684504512e+09,33,'folder=<<folder>>/files/,file=people.csv,field=email','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(120,1.79888968645684504512e+09,34,'folder=<<folder>>/files/,file=people.csv,field=name','task ''file'' of DAG ''dag'', run ''run8''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(121,1.79888968646498560903e+09,36,'folder=<<folder>>/files/export/','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(122,1.79888968646498560903e+09,36,'folder=<<folder>>/files/export/','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "folder"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(123,1.79888968646498560903e+09,36,'folder=<<folder>>/files/export/','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(124,1.79888968646498560903e+09,37,'folder=<<folder>>/files/export/,field=id','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(125,1.79888968646498560903e+09,37,'folder=<<folder>>/files/export/,field=id','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "int64"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(126,1.79888968646498560903e+09,38,'folder=<<folder>>/files/export/,field=email','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(127,1.79888968646498560903e+09,38,'folder=<<folder>>/files/export/,field=email','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(128,1.79888968646498560903e+09,39,'folder=<<folder>>/files/export/,field=name','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(129,1.79888968646498560903e+09,39,'folder=<<folder>>/files/export/,field=name','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(130,1.79888968646498560903e+09,40,'dag=dag,task=folder','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(131,1.79888968646498560903e+09,38,'folder=<<folder>>/files/export/,field=email','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(132,1.79888968646498560903e+09,37,'folder=<<folder>>/files/export/,field=id','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(133,1.79888968648791623119e+09,36,'folder=<<folder>>/files/export/','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(134,1.79888968648791623119e+09,36,'folder=<<folder>>/files/export/','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(135,1.79888968648791623119e+09,36,'folder=<<folder>>/files/export/','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run9"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(136,1.79888968648791623119e+09,36,'folder=<<folder>>/files/export/','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(137,1.79888968648791623119e+09,37,'folder=<<folder>>/files/export/,field=id','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(138,1.79888968648791623119e+09,38,'folder=<<folder>>/files/export/,field=email','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(139,1.79888968648791623119e+09,39,'folder=<<folder>>/files/export/,field=name','task ''folder'' of DAG ''dag'', run ''run9''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(140,1.79888968649341106417e+09,41,'service=crm','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(141,1.79888968649341106417e+09,41,'service=crm','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "service"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(142,1.79888968649341106417e+09,41,'service=crm','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(143,1.79888968649341106417e+09,42,'service=crm,field=id','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(144,1.79888968649341106417e+09,42,'service=crm,field=id','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "int64"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(145,1.79888968649341106417e+09,43,'service=crm,field=email','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(146,1.79888968649341106417e+09,43,'service=crm,field=email','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(147,1.79888968649341106417e+09,44,'service=crm,field=name','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(148,1.79888968649341106417e+09,44,'service=crm,field=name','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(149,1.79888968649341106417e+09,45,'dag=dag,task=push','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(150,1.79888968649341106417e+09,43,'service=crm,field=email','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(151,1.79888968649341106417e+09,42,'service=crm,field=id','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(152,1.79888968650749206542e+09,41,'service=crm','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(153,1.79888968650749206542e+09,41,'service=crm','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(154,1.79888968650749206542e+09,41,'service=crm','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run10"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(155,1.79888968650749206542e+09,41,'service=crm','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(156,1.79888968650749206542e+09,42,'service=crm,field=id','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(157,1.79888968650749206542e+09,43,'service=crm,field=email','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(158,1.79888968650749206542e+09,44,'service=crm,field=name','task ''push'' of DAG ''dag'', run ''run10''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(159,1.79888968656487083438e+09,46,'dag=dag,task=copy','task ''copy'' of DAG ''dag'', run ''run12''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(160,1.79888968656487083438e+09,9,'database=warehouse,table=customers','task ''copy'' of DAG ''dag'', run ''run12''','dag','reader','changed','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run4", "after": "run12"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(161,1.79888968656487083438e+09,9,'database=warehouse,table=customers','task ''copy'' of DAG ''dag'', run ''run12''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(162,1.7988896865686457157e+09,47,'database=warehouse,table=mailing','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(163,1.7988896865686457157e+09,47,'database=warehouse,table=mailing','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(164,1.7988896865686457157e+09,47,'database=warehouse,table=mailing','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(165,1.7988896865686457157e+09,48,'database=warehouse,table=mailing,field=id','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(166,1.7988896865686457157e+09,48,'database=warehouse,table=mailing,field=id','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(167,1.7988896865686457157e+09,49,'database=warehouse,table=mailing,field=email','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(168,1.7988896865686457157e+09,49,'database=warehouse,table=mailing,field=email','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(169,1.7988896865686457157e+09,49,'database=warehouse,table=mailing,field=email','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(170,1.7988896865686457157e+09,48,'database=warehouse,table=mailing,field=id','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(171,1.79888968657240772247e+09,47,'database=warehouse,table=mailing','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(172,1.79888968657240772247e+09,47,'database=warehouse,table=mailing','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(173,1.79888968657240772247e+09,47,'database=warehouse,table=mailing','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run12"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(174,1.79888968657240772247e+09,47,'database=warehouse,table=mailing','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "untracked_rows", "source": null, "root": null, "inferred": false, "before": null, "after": "0"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(175,1.79888968657240772247e+09,48,'database=warehouse,table=mailing,field=id','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(176,1.79888968657240772247e+09,49,'database=warehouse,table=mailing,field=email','task ''copy'' of DAG ''dag'', run ''run12''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(177,1.7988896865752072334e+09,4,'database=shop,table=people,field=email','tester','','hook','added','{"scope": "USER", "sort": "tag", "name": "pii", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(178,1.7988896865752072334e+09,11,'database=warehouse,table=customers,field=email','tester','','propagation','added','{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(179,1.7988896865752072334e+09,16,'database=warehouse,table=accounts,field=email','tester','','propagation','added','{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(180,1.7988896865752072334e+09,33,'folder=<<folder>>/files/,file=people.csv,field=email','tester','','propagation','added','{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(181,1.7988896865752072334e+09,38,'folder=<<folder>>/files/export/,field=email','tester','','propagation','added','{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(182,1.7988896865752072334e+09,43,'service=crm,field=email','tester','','propagation','added','{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(183,1.7988896865752072334e+09,49,'database=warehouse,table=mailing,field=email','tester','','propagation','added','{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=warehouse,table=customers,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(184,1.79888968663637495038e+09,4,'database=shop,table=people,field=email','tester','','hook','added','{"scope": "USER", "sort": "template", "name": "owner", "source": null, "root": null, "inferred": false, "before": null, "after": {"team": "sales"}}',0);
INSERT INTO "dgs_catalog_changes" VALUES(185,1.79888968664026570321e+09,4,'database=shop,table=people,field=email','tester','','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(186,1.79888968664026570321e+09,11,'database=warehouse,table=customers,field=email','tester','','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(187,1.79888968664026570321e+09,16,'database=warehouse,table=accounts,field=email','tester','','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(188,1.79888968664026570321e+09,33,'folder=<<folder>>/files/,file=people.csv,field=email','tester','','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(189,1.79888968664026570321e+09,38,'folder=<<folder>>/files/export/,field=email','tester','','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(190,1.79888968664026570321e+09,43,'service=crm,field=email','tester','','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(191,1.79888968664026570321e+09,49,'database=warehouse,table=mailing,field=email','tester','','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(192,1.79888968679337406158e+09,50,'dag=dag,task=check','task ''check'' of DAG ''dag'', run ''run16''','dag','quality check','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(193,1.79888968680326294903e+09,2,'database=shop,table=people','task ''check'' of DAG ''dag'', run ''run16''','dag','quality check','added','{"scope": "SYSTEM", "sort": "property", "name": "dq_score", "source": null, "root": null, "inferred": false, "before": null, "after": "1.0"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(194,1.79888968680326294903e+09,2,'database=shop,table=people','task ''check'' of DAG ''dag'', run ''run16''','dag','quality check','added','{"scope": "SYSTEM", "sort": "property", "name": "dq_class", "source": null, "root": null, "inferred": false, "before": null, "after": "DQ100"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(195,1.79888968680900764463e+09,47,'database=warehouse,table=mailing','tester','','hook','added','{"scope": "USER", "sort": "template", "name": "data_product", "source": null, "root": null, "inferred": false, "before": null, "after": {"data_domain": "Sales", "data_product_status": "PENDING", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily"}}',0);
INSERT INTO "dgs_catalog_changes" VALUES(196,1.79888968681203293797e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','products DAG','added','{"scope": "SYSTEM", "sort": "property", "name": "registering_run", "source": null, "root": null, "inferred": false, "before": null, "after": "dag/registration"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(197,1.79888968681653571126e+09,51,'dag=dag,task=task','task ''task'' of DAG ''dag'', run ''registration''','dag','crawler','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(198,1.79888968681653571126e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','crawler','added','{"scope": "SYSTEM", "sort": "property", "name": "last_crawled", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:46+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(199,1.79888968684489250178e+09,48,'database=warehouse,table=mailing,field=id','task ''task'' of DAG ''dag'', run ''registration''','dag','detection','added','{"scope": "SYSTEM", "sort": "property", "name": "col_class", "source": null, "root": null, "inferred": false, "before": null, "after": "public"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(200,1.79888968684489250178e+09,49,'database=warehouse,table=mailing,field=email','task ''task'' of DAG ''dag'', run ''registration''','dag','detection','added','{"scope": "SYSTEM", "sort": "property", "name": "detected", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(201,1.79888968684489250178e+09,49,'database=warehouse,table=mailing,field=email','task ''task'' of DAG ''dag'', run ''registration''','dag','detection','added','{"scope": "SYSTEM", "sort": "property", "name": "suggested_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(202,1.79888968684489250178e+09,49,'database=warehouse,table=mailing,field=email','task ''task'' of DAG ''dag'', run ''registration''','dag','detection','added','{"scope": "SYSTEM", "sort": "property", "name": "col_class", "source": null, "root": null, "inferred": false, "before": null, "after": "sensitive"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(203,1.79888968684489250178e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','detection','added','{"scope": "SYSTEM", "sort": "property", "name": "tbl_class", "source": null, "root": null, "inferred": false, "before": null, "after": "sensitive"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(204,1.7988896868519821167e+09,49,'database=warehouse,table=mailing,field=email','task ''task'' of DAG ''dag'', run ''registration''','dag','enrichment','added','{"scope": "USER", "sort": "template", "name": "data_sensitivity", "source": null, "root": null, "inferred": false, "before": null, "after": {"sensitive_field": true, "sensitive_type": "Personal_Identifiable_Information"}}',0);
INSERT INTO "dgs_catalog_changes" VALUES(205,1.7988896868519821167e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','enrichment','added','{"scope": "USER", "sort": "template", "name": "data_resource", "source": null, "root": null, "inferred": false, "before": null, "after": {"data_sensitivity": "Personal_Identifiable_Information", "num_fields": 2.0, "num_records": 7.0, "size": 0.004096, "recent_data_update": "2027-01-02T11:34:46+00:00"}}',0);
INSERT INTO "dgs_catalog_changes" VALUES(206,1.79888968685674834253e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','products DAG','changed','{"scope": "USER", "sort": "template", "name": "data_product", "source": null, "root": null, "inferred": false, "before": {"data_domain": "Sales", "data_product_status": "PENDING", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily"}, "after": {"data_domain": "Sales", "data_product_status": "REVIEW", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}}',0);
INSERT INTO "dgs_catalog_changes" VALUES(207,1.79888968685970377921e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','products DAG','changed','{"scope": "USER", "sort": "template", "name": "data_product", "source": null, "root": null, "inferred": false, "before": {"data_domain": "Sales", "data_product_status": "REVIEW", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}, "after": {"data_domain": "Sales", "data_product_status": "DEPLOY", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}}',0);
INSERT INTO "dgs_catalog_changes" VALUES(208,1.79888968685970377921e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','products DAG','added','{"scope": "SYSTEM", "sort": "property", "name": "approved_by", "source": null, "root": null, "inferred": false, "before": null, "after": "alex"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(209,1.79888968685970377921e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','products DAG','added','{"scope": "SYSTEM", "sort": "property", "name": "approved_retention", "source": null, "root": null, "inferred": false, "before": null, "after": "100_years"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(210,1.79888968686638045305e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','products DAG','changed','{"scope": "USER", "sort": "template", "name": "data_product", "source": null, "root": null, "inferred": false, "before": {"data_domain": "Sales", "data_product_status": "DEPLOY", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}, "after": {"data_domain": "Sales", "data_product_status": "LAUNCHED", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}}',0);
INSERT INTO "dgs_catalog_changes" VALUES(211,1.79888968686638045305e+09,47,'database=warehouse,table=mailing','task ''task'' of DAG ''dag'', run ''registration''','dag','products DAG','removed','{"scope": "SYSTEM", "sort": "property", "name": "registering_run", "source": null, "root": null, "inferred": false, "before": "dag/registration", "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(212,1.79888968695750093456e+09,41,'service=crm','task ''remove'' of DAG ''dag'', run ''run18''','dag','deleter','added','{"scope": "SYSTEM", "sort": "property", "name": "has_deleter", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(213,1.79888968751490497589e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run23''','dag','reader','changed','{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": "2027-01-02T11:34:46+00:00", "after": "2027-01-02T11:34:47+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(214,1.79888968751490497589e+09,2,'database=shop,table=people','task ''read'' of DAG ''dag'', run ''run23''','dag','reader','changed','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run1", "after": "run23"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(215,1.79888968752772593503e+09,52,'database=warehouse,table=revised','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(216,1.79888968752772593503e+09,52,'database=warehouse,table=revised','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(217,1.79888968752772593503e+09,52,'database=warehouse,table=revised','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\", \"name\": \"text\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(218,1.79888968752772593503e+09,53,'database=warehouse,table=revised,field=id','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(219,1.79888968752772593503e+09,53,'database=warehouse,table=revised,field=id','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(220,1.79888968752772593503e+09,54,'database=warehouse,table=revised,field=email','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(221,1.79888968752772593503e+09,54,'database=warehouse,table=revised,field=email','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(222,1.79888968752772593503e+09,54,'database=warehouse,table=revised,field=email','task ''revise'' of DAG ''dag'', run ''run24''','dag','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(223,1.79888968752772593503e+09,55,'database=warehouse,table=revised,field=name','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(224,1.79888968752772593503e+09,55,'database=warehouse,table=revised,field=name','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(225,1.79888968752772593503e+09,56,'dag=dag,task=revise','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(226,1.79888968752772593503e+09,54,'database=warehouse,table=revised,field=email','task ''revise'' of DAG ''dag'', run ''run24''','dag','propagation','added','{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(227,1.79888968752772593503e+09,54,'database=warehouse,table=revised,field=email','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(228,1.79888968752772593503e+09,53,'database=warehouse,table=revised,field=id','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(229,1.79888968755750775331e+09,52,'database=warehouse,table=revised','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "6"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(230,1.79888968755750775331e+09,52,'database=warehouse,table=revised','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:47+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(231,1.79888968755750775331e+09,52,'database=warehouse,table=revised','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run24"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(232,1.79888968755750775331e+09,53,'database=warehouse,table=revised,field=id','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(233,1.79888968755750775331e+09,54,'database=warehouse,table=revised,field=email','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(234,1.79888968755750775331e+09,55,'database=warehouse,table=revised,field=name','task ''revise'' of DAG ''dag'', run ''run24''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(235,1.79888968760401988028e+09,52,'database=warehouse,table=revised','task ''revise'' of DAG ''dag'', run ''run25''','dag','writer','changed','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run24", "after": "run25"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(236,1.79888968813361740115e+09,57,'database=shop,table=guests','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(237,1.79888968813361740115e+09,57,'database=shop,table=guests','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(238,1.79888968813361740115e+09,57,'database=shop,table=guests','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"integer\", \"email\": \"text\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(239,1.79888968813361740115e+09,58,'database=shop,table=guests,field=id','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(240,1.79888968813361740115e+09,58,'database=shop,table=guests,field=id','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(241,1.79888968813361740115e+09,59,'database=shop,table=guests,field=email','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(242,1.79888968813361740115e+09,59,'database=shop,table=guests,field=email','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(243,1.79888968813361740115e+09,59,'database=shop,table=guests,field=email','task ''read'' of DAG ''dag'', run ''run33''','dag','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(244,1.79888968814435601232e+09,57,'database=shop,table=guests','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(245,1.79888968814435601232e+09,57,'database=shop,table=guests','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:48+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(246,1.79888968814435601232e+09,57,'database=shop,table=guests','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run33"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(247,1.79888968814435601232e+09,59,'database=shop,table=guests,field=email','task ''read'' of DAG ''dag'', run ''run33''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "read_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(248,1.79888968815709471707e+09,60,'database=warehouse,table=guests','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(249,1.79888968815709471707e+09,60,'database=warehouse,table=guests','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(250,1.79888968815709471707e+09,60,'database=warehouse,table=guests','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(251,1.79888968815709471707e+09,61,'database=warehouse,table=guests,field=id','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(252,1.79888968815709471707e+09,61,'database=warehouse,table=guests,field=id','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(253,1.79888968815709471707e+09,62,'database=warehouse,table=guests,field=email','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(254,1.79888968815709471707e+09,62,'database=warehouse,table=guests,field=email','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(255,1.79888968815709471707e+09,62,'database=warehouse,table=guests,field=email','task ''guests'' of DAG ''dag'', run ''run34''','dag','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(256,1.79888968815709471707e+09,63,'dag=dag,task=guests','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(257,1.79888968815709471707e+09,62,'database=warehouse,table=guests,field=email','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(258,1.79888968818173432349e+09,60,'database=warehouse,table=guests','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(259,1.79888968818173432349e+09,60,'database=warehouse,table=guests','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:48+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(260,1.79888968818173432349e+09,60,'database=warehouse,table=guests','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run34"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(261,1.79888968818173432349e+09,61,'database=warehouse,table=guests,field=id','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(262,1.79888968818173432349e+09,62,'database=warehouse,table=guests,field=email','task ''guests'' of DAG ''dag'', run ''run34''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(263,1.79888968820123195651e+09,60,'database=warehouse,table=guests','task ''read'' of DAG ''dag'', run ''run35''','dag','reader','changed','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run34", "after": "run35"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(264,1.79888968820123195651e+09,60,'database=warehouse,table=guests','task ''read'' of DAG ''dag'', run ''run35''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(265,1.79888968820123195651e+09,60,'database=warehouse,table=guests','task ''read'' of DAG ''dag'', run ''run35''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:48+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(266,1.79888968821338438982e+09,64,'database=warehouse,table=guest_list','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(267,1.79888968821338438982e+09,64,'database=warehouse,table=guest_list','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(268,1.79888968821338438982e+09,64,'database=warehouse,table=guest_list','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(269,1.79888968821338438982e+09,65,'database=warehouse,table=guest_list,field=id','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(270,1.79888968821338438982e+09,65,'database=warehouse,table=guest_list,field=id','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(271,1.79888968821338438982e+09,66,'database=warehouse,table=guest_list,field=email','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(272,1.79888968821338438982e+09,66,'database=warehouse,table=guest_list,field=email','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(273,1.79888968821338438982e+09,66,'database=warehouse,table=guest_list,field=email','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','rule','added','{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}',0);
INSERT INTO "dgs_catalog_changes" VALUES(274,1.79888968821338438982e+09,67,'dag=dag,task=guest_list','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(275,1.79888968821338438982e+09,66,'database=warehouse,table=guest_list,field=email','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(276,1.79888968823939037321e+09,64,'database=warehouse,table=guest_list','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(277,1.79888968823939037321e+09,64,'database=warehouse,table=guest_list','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:48+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(278,1.79888968823939037321e+09,64,'database=warehouse,table=guest_list','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run36"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(279,1.79888968823939037321e+09,65,'database=warehouse,table=guest_list,field=id','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(280,1.79888968823939037321e+09,66,'database=warehouse,table=guest_list,field=email','task ''guest_list'' of DAG ''dag'', run ''run36''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(281,1.79888968834239196779e+09,68,'service=jar:history.json','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(282,1.79888968834239196779e+09,68,'service=jar:history.json','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "service"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(283,1.79888968834239196779e+09,68,'service=jar:history.json','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"int64\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(284,1.79888968834239196779e+09,69,'service=jar:history.json,field=id','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(285,1.79888968834239196779e+09,69,'service=jar:history.json,field=id','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "int64"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(286,1.79888968834239196779e+09,70,'dag=dag,task=write','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(287,1.79888968835888433451e+09,68,'service=jar:history.json','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(288,1.79888968835888433451e+09,68,'service=jar:history.json','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:48+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(289,1.79888968835888433451e+09,68,'service=jar:history.json','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run41"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(290,1.79888968835888433451e+09,69,'service=jar:history.json,field=id','task ''write'' of DAG ''dag'', run ''run41''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(291,1.79888968846917510031e+09,71,'database=warehouse,table=gone','task ''purge'' of DAG ''dag'', run ''run45''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(292,1.79888968846917510031e+09,71,'database=warehouse,table=gone','task ''purge'' of DAG ''dag'', run ''run45''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(293,1.79888968846917510031e+09,71,'database=warehouse,table=gone','task ''purge'' of DAG ''dag'', run ''run45''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"guest\": \"varchar(80)\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(294,1.79888968846917510031e+09,71,'database=warehouse,table=gone','task ''purge'' of DAG ''dag'', run ''run45''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:48+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(295,1.79888968846917510031e+09,71,'database=warehouse,table=gone','task ''purge'' of DAG ''dag'', run ''run45''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run45"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(296,1.79888968846917510031e+09,72,'database=warehouse,table=gone,field=guest','task ''purge'' of DAG ''dag'', run ''run45''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(297,1.79888968846917510031e+09,72,'database=warehouse,table=gone,field=guest','task ''purge'' of DAG ''dag'', run ''run45''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "varchar(80)"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(298,1.79888968846917510031e+09,73,'dag=dag,task=purge','task ''purge'' of DAG ''dag'', run ''run45''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(299,1.79888968850893449778e+09,74,'database=shop,table=tickets','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(300,1.79888968850893449778e+09,74,'database=shop,table=tickets','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(301,1.79888968850893449778e+09,74,'database=shop,table=tickets','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"integer\", \"gone\": \"integer\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(302,1.79888968850893449778e+09,75,'database=shop,table=tickets,field=id','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(303,1.79888968850893449778e+09,75,'database=shop,table=tickets,field=id','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(304,1.79888968850893449778e+09,76,'database=shop,table=tickets,field=gone','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(305,1.79888968850893449778e+09,76,'database=shop,table=tickets,field=gone','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(306,1.79888968850893449778e+09,77,'dag=dag,task=tickets','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(307,1.79888968852072787286e+09,74,'database=shop,table=tickets','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(308,1.79888968852072787286e+09,74,'database=shop,table=tickets','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:48+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(309,1.79888968852072787286e+09,74,'database=shop,table=tickets','task ''tickets'' of DAG ''dag'', run ''run46''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run46"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(310,1.79888968853490448002e+09,78,'database=warehouse,table=tickets','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(311,1.79888968853490448002e+09,78,'database=warehouse,table=tickets','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(312,1.79888968853490448002e+09,78,'database=warehouse,table=tickets','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"gone\": \"bigint\"}"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(313,1.79888968853490448002e+09,79,'database=warehouse,table=tickets,field=id','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(314,1.79888968853490448002e+09,79,'database=warehouse,table=tickets,field=id','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(315,1.79888968853490448002e+09,80,'database=warehouse,table=tickets,field=gone','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(316,1.79888968853490448002e+09,80,'database=warehouse,table=tickets,field=gone','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(317,1.79888968853490448002e+09,81,'dag=dag,task=write_tickets','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','created','{}',0);
INSERT INTO "dgs_catalog_changes" VALUES(318,1.79888968855781626694e+09,78,'database=warehouse,table=tickets','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(319,1.79888968855781626694e+09,78,'database=warehouse,table=tickets','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:48+00:00"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(320,1.79888968855781626694e+09,78,'database=warehouse,table=tickets','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run47"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(321,1.79888968855781626694e+09,79,'database=warehouse,table=tickets,field=id','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(322,1.79888968855781626694e+09,80,'database=warehouse,table=tickets,field=gone','task ''write_tickets'' of DAG ''dag'', run ''run47''','dag','writer','added','{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}',0);
INSERT INTO "dgs_catalog_changes" VALUES(323,1.79888968857567191125e+09,74,'database=shop,table=tickets','task ''tickets'' of DAG ''dag'', run ''run48''','dag','reader','changed','{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": "2", "after": "1"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(324,1.79888968857567191125e+09,74,'database=shop,table=tickets','task ''tickets'' of DAG ''dag'', run ''run48''','dag','reader','changed','{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run46", "after": "run48"}',1);
INSERT INTO "dgs_catalog_changes" VALUES(325,1.79888968857567191125e+09,75,'database=shop,table=tickets,field=id','task ''tickets'' of DAG ''dag'', run ''run48''','dag','reader','added','{"scope": "SYSTEM", "sort": "property", "name": "read_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "ticket"}',0);
CREATE TABLE dgs_catalog_databases (
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	server TEXT NOT NULL, 
	db_name TEXT NOT NULL, 
	conn_ids TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "dgs_catalog_databases" VALUES('shop','sqlite','<<folder>>','<<shop>>','["shop"]');
INSERT INTO "dgs_catalog_databases" VALUES('warehouse','sqlite','<<folder>>','<<warehouse>>','["warehouse"]');
CREATE TABLE dgs_catalog_edges (
	shape TEXT NOT NULL, 
	source INTEGER NOT NULL, 
	target INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	dag_id TEXT NOT NULL, 
	task_id TEXT NOT NULL, 
	steps TEXT NOT NULL, 
	passes TEXT NOT NULL, 
	PRIMARY KEY (shape, source, target)
);
INSERT INTO "dgs_catalog_edges" VALUES('e6c358172a44c7d40de725cfb9769177',2,9,'computed','dag','customers','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('e6c358172a44c7d40de725cfb9769177',3,10,'copied','dag','customers','[["dag", "customers", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('e6c358172a44c7d40de725cfb9769177',4,11,'copied','dag','customers','[["dag", "customers", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('e6c358172a44c7d40de725cfb9769177',5,12,'copied','dag','customers','[["dag", "customers", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('097bfa58dcaa85d84e1d2e843d5f5667',2,14,'computed','dag','accounts','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('097bfa58dcaa85d84e1d2e843d5f5667',3,15,'copied','dag','accounts','[["dag", "accounts", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('097bfa58dcaa85d84e1d2e843d5f5667',4,16,'copied','dag','accounts','[["dag", "accounts", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('097bfa58dcaa85d84e1d2e843d5f5667',5,17,'copied','dag','accounts','[["dag", "accounts", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('89550c3db68d02e88c0fb3ff8b2336dd',2,19,'computed','dag','typed','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('89550c3db68d02e88c0fb3ff8b2336dd',3,20,'inferred','dag','typed','[["dag", "transform", "kept its name through a function"], ["dag", "typed", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('35a77ee0996a14acb26b1d16bb2ad299',2,27,'computed','dag','joined','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('35a77ee0996a14acb26b1d16bb2ad299',3,28,'inferred','dag','joined','[["dag", "transform", "kept its name through a function"], ["dag", "transform", "kept its name through a function"], ["dag", "joined", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('01777972b1457a6ac7bb59c05c987dca',2,31,'computed','dag','file','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('01777972b1457a6ac7bb59c05c987dca',3,32,'copied','dag','file','[["dag", "file", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('01777972b1457a6ac7bb59c05c987dca',4,33,'copied','dag','file','[["dag", "file", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('01777972b1457a6ac7bb59c05c987dca',5,34,'copied','dag','file','[["dag", "file", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('7d2983e72c5e0d20d47873e7377e6688',2,36,'computed','dag','folder','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('7d2983e72c5e0d20d47873e7377e6688',3,37,'copied','dag','folder','[["dag", "folder", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('7d2983e72c5e0d20d47873e7377e6688',4,38,'copied','dag','folder','[["dag", "folder", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('7d2983e72c5e0d20d47873e7377e6688',5,39,'copied','dag','folder','[["dag", "folder", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('cedab9b919589d928389295a092bae24',2,41,'computed','dag','push','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('cedab9b919589d928389295a092bae24',3,42,'copied','dag','push','[["dag", "push", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('cedab9b919589d928389295a092bae24',4,43,'copied','dag','push','[["dag", "push", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('cedab9b919589d928389295a092bae24',5,44,'copied','dag','push','[["dag", "push", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('1d7a4c11257c74120ec4bcb4da583db3',9,47,'computed','dag','copy','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('1d7a4c11257c74120ec4bcb4da583db3',10,48,'copied','dag','copy','[["dag", "copy", "selected in SQL"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('1d7a4c11257c74120ec4bcb4da583db3',11,49,'copied','dag','copy','[["dag", "copy", "selected in SQL"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('d5352b621b504ed32b518991399fe781',2,52,'computed','dag','revise','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('d5352b621b504ed32b518991399fe781',3,53,'copied','dag','revise','[["dag", "revise", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('d5352b621b504ed32b518991399fe781',4,54,'copied','dag','revise','[["dag", "revise", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('d5352b621b504ed32b518991399fe781',5,55,'copied','dag','revise','[["dag", "revise", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('ab38eec483ea80619486746311d9687b',57,60,'computed','dag','guests','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('ab38eec483ea80619486746311d9687b',58,61,'copied','dag','guests','[["dag", "guests", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('ab38eec483ea80619486746311d9687b',59,62,'copied','dag','guests','[["dag", "guests", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('ccb414fb06be1ee65f053b64ce700195',60,64,'computed','dag','guest_list','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('ccb414fb06be1ee65f053b64ce700195',61,65,'copied','dag','guest_list','[["dag", "guest_list", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('ccb414fb06be1ee65f053b64ce700195',62,66,'copied','dag','guest_list','[["dag", "guest_list", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('de7d7aa81a5bf85cc10db20a79928ee4',74,78,'computed','dag','write_tickets','[]','[]');
INSERT INTO "dgs_catalog_edges" VALUES('de7d7aa81a5bf85cc10db20a79928ee4',75,79,'copied','dag','write_tickets','[["dag", "write_tickets", "wrote it"]]','["*"]');
INSERT INTO "dgs_catalog_edges" VALUES('de7d7aa81a5bf85cc10db20a79928ee4',76,80,'copied','dag','write_tickets','[["dag", "write_tickets", "wrote it"]]','["*"]');
CREATE TABLE dgs_catalog_entities (
	id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	entity TEXT NOT NULL, 
	type TEXT NOT NULL, 
	parent INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	labels TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_catalog_entities" VALUES(1,'database=shop','database=shop','database',0,1.79888968624969577785e+09,'[["SYSTEM", "property", "type", "sqlite", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2496958, null, null, false, true], ["SYSTEM", "property", "database_name", "<<shop>>", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2496958, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(2,'database=shop,table=people','database=shop,table=people','table',1,1.79888968624969577785e+09,'[["SYSTEM", "property", "type", "table", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2496958, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"integer\", \"email\": \"text\", \"name\": \"text\"}", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2496958, null, null, false, true], ["SYSTEM", "property", "rows_read", "7", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2647893, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:47+00:00", "reader", "task ''read'' of DAG ''dag'', run ''run23''", "dag", 1798889687.514905, null, null, false, true], ["SYSTEM", "property", "last_run", "run23", "reader", "task ''read'' of DAG ''dag'', run ''run23''", "dag", 1798889687.514905, null, null, false, true], ["SYSTEM", "property", "ttl", "3153600000", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2647893, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2647893, null, null, false, true], ["SYSTEM", "property", "dq_score", "1.0", "quality check", "task ''check'' of DAG ''dag'', run ''run16''", "dag", 1798889686.803263, null, null, false, true], ["SYSTEM", "property", "dq_class", "DQ100", "quality check", "task ''check'' of DAG ''dag'', run ''run16''", "dag", 1798889686.803263, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(3,'database=shop,table=people,field=id','database=shop,table=people,field=id','field',2,1.79888968624969577785e+09,'[["SYSTEM", "property", "type", "integer", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2496958, null, null, false, true], ["SYSTEM", "property", "read_as_subject", "customer", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2647893, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(4,'database=shop,table=people,field=email','database=shop,table=people,field=email','field',2,1.79888968624969577785e+09,'[["SYSTEM", "property", "type", "text", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2496958, null, null, false, true], ["SYSTEM", "property", "read_as_subject", "email", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2647893, null, null, false, true], ["USER", "tag", "pii", null, "hook", "tester", "", 1798889686.5752072, null, null, false, true], ["USER", "template", "owner", {"team": "sales"}, "hook", "tester", "", 1798889686.636375, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889686.6402657, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(5,'database=shop,table=people,field=name','database=shop,table=people,field=name','field',2,1.79888968624969577785e+09,'[["SYSTEM", "property", "type", "text", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889686.2496958, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(6,'dag=dag','dag=dag','dag',0,1.79888968624969577785e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(7,'dag=dag,task=read','dag=dag,task=read','task',6,1.79888968624969577785e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(8,'database=warehouse','database=warehouse','database',0,1.79888968630403470998e+09,'[["SYSTEM", "property", "type", "sqlite", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true], ["SYSTEM", "property", "database_name", "<<warehouse>>", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(9,'database=warehouse,table=customers','database=warehouse,table=customers','table',8,1.79888968630403470998e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\", \"name\": \"text\"}", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3284135, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:46+00:00", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3284135, null, null, false, true], ["SYSTEM", "property", "last_run", "run12", "reader", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5648708, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3284135, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:46+00:00", "reader", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5648708, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(10,'database=warehouse,table=customers,field=id','database=warehouse,table=customers,field=id','field',9,1.79888968630403470998e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3284135, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(11,'database=warehouse,table=customers,field=email','database=warehouse,table=customers,field=email','field',9,1.79888968630403470998e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3284135, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889686.5752072, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889686.6402657, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(12,'database=warehouse,table=customers,field=name','database=warehouse,table=customers,field=name','field',9,1.79888968630403470998e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3040347, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889686.3284135, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(13,'dag=dag,task=customers','dag=dag,task=customers','task',6,1.79888968630403470998e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(14,'database=warehouse,table=accounts','database=warehouse,table=accounts','table',8,1.79888968633859324458e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3385932, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"integer\", \"email\": \"text\", \"name\": \"text\"}", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3385932, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3594112, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:46+00:00", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3594112, null, null, false, true], ["SYSTEM", "property", "last_run", "run5", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3594112, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3594112, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(15,'database=warehouse,table=accounts,field=id','database=warehouse,table=accounts,field=id','field',14,1.79888968633859324458e+09,'[["SYSTEM", "property", "type", "integer", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3385932, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3385932, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3594112, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(16,'database=warehouse,table=accounts,field=email','database=warehouse,table=accounts,field=email','field',14,1.79888968633859324458e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3385932, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3385932, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3594112, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889686.5752072, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889686.6402657, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(17,'database=warehouse,table=accounts,field=name','database=warehouse,table=accounts,field=name','field',14,1.79888968633859324458e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3385932, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889686.3594112, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(18,'dag=dag,task=accounts','dag=dag,task=accounts','task',6,1.79888968633859324458e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(19,'database=warehouse,table=typed','database=warehouse,table=typed','table',8,1.79888968637273097034e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"amount\": \"numeric\", \"at\": \"datetime\", \"day\": \"date\", \"token\": \"varchar(36)\", \"raw\": \"blob\"}", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:46+00:00", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true], ["SYSTEM", "property", "last_run", "run6", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"id\"]", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(20,'database=warehouse,table=typed,field=id','database=warehouse,table=typed,field=id','field',19,1.79888968637273097034e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(21,'database=warehouse,table=typed,field=amount','database=warehouse,table=typed,field=amount','field',19,1.79888968637273097034e+09,'[["SYSTEM", "property", "type", "numeric", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(22,'database=warehouse,table=typed,field=at','database=warehouse,table=typed,field=at','field',19,1.79888968637273097034e+09,'[["SYSTEM", "property", "type", "datetime", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(23,'database=warehouse,table=typed,field=day','database=warehouse,table=typed,field=day','field',19,1.79888968637273097034e+09,'[["SYSTEM", "property", "type", "date", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(24,'database=warehouse,table=typed,field=token','database=warehouse,table=typed,field=token','field',19,1.79888968637273097034e+09,'[["SYSTEM", "property", "type", "varchar(36)", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(25,'database=warehouse,table=typed,field=raw','database=warehouse,table=typed,field=raw','field',19,1.79888968637273097034e+09,'[["SYSTEM", "property", "type", "blob", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.372731, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889686.4014146, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(26,'dag=dag,task=typed','dag=dag,task=typed','task',6,1.79888968637273097034e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(27,'database=warehouse,table=joined','database=warehouse,table=joined','table',8,1.79888968641344523433e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889686.4134452, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\"}", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889686.4134452, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889686.4298227, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:46+00:00", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889686.4298227, null, null, false, true], ["SYSTEM", "property", "last_run", "run7", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889686.4298227, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(28,'database=warehouse,table=joined,field=id','database=warehouse,table=joined,field=id','field',27,1.79888968641344523433e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889686.4134452, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889686.4134452, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889686.4298227, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(29,'dag=dag,task=joined','dag=dag,task=joined','task',6,1.79888968641344523433e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(30,'folder=<<folder>>/files/','folder=<<folder>>/files/','folder',0,1.79888968643710589413e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(31,'folder=<<folder>>/files/,file=people.csv','folder=<<folder>>/files/,file=people.csv','file',30,1.79888968643710589413e+09,'[["SYSTEM", "property", "type", "file", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.437106, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.437106, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.456845, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:46+00:00", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.456845, null, null, false, true], ["SYSTEM", "property", "last_run", "run8", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.456845, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.456845, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(32,'folder=<<folder>>/files/,file=people.csv,field=id','folder=<<folder>>/files/,file=people.csv,field=id','field',31,1.79888968643710589413e+09,'[["SYSTEM", "property", "type", "int64", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.437106, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.437106, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.456845, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(33,'folder=<<folder>>/files/,file=people.csv,field=email','folder=<<folder>>/files/,file=people.csv,field=email','field',31,1.79888968643710589413e+09,'[["SYSTEM", "property", "type", "string", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.437106, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.437106, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.456845, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889686.5752072, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889686.6402657, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(34,'folder=<<folder>>/files/,file=people.csv,field=name','folder=<<folder>>/files/,file=people.csv,field=name','field',31,1.79888968643710589413e+09,'[["SYSTEM", "property", "type", "string", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.437106, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889686.456845, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(35,'dag=dag,task=file','dag=dag,task=file','task',6,1.79888968643710589413e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(36,'folder=<<folder>>/files/export/','folder=<<folder>>/files/export/','folder',0,1.79888968646498560903e+09,'[["SYSTEM", "property", "type", "folder", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4649856, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4649856, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4879162, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:46+00:00", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4879162, null, null, false, true], ["SYSTEM", "property", "last_run", "run9", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4879162, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4879162, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(37,'folder=<<folder>>/files/export/,field=id','folder=<<folder>>/files/export/,field=id','field',36,1.79888968646498560903e+09,'[["SYSTEM", "property", "type", "int64", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4649856, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4649856, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4879162, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(38,'folder=<<folder>>/files/export/,field=email','folder=<<folder>>/files/export/,field=email','field',36,1.79888968646498560903e+09,'[["SYSTEM", "property", "type", "string", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4649856, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4649856, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4879162, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889686.5752072, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889686.6402657, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(39,'folder=<<folder>>/files/export/,field=name','folder=<<folder>>/files/export/,field=name','field',36,1.79888968646498560903e+09,'[["SYSTEM", "property", "type", "string", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4649856, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889686.4879162, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(40,'dag=dag,task=folder','dag=dag,task=folder','task',6,1.79888968646498560903e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(41,'service=crm','service=crm','service',0,1.79888968649341106417e+09,'[["SYSTEM", "property", "type", "service", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.493411, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.493411, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.507492, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:46+00:00", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.507492, null, null, false, true], ["SYSTEM", "property", "last_run", "run10", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.507492, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.507492, null, null, false, true], ["SYSTEM", "property", "has_deleter", "true", "deleter", "task ''remove'' of DAG ''dag'', run ''run18''", "dag", 1798889686.957501, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(42,'service=crm,field=id','service=crm,field=id','field',41,1.79888968649341106417e+09,'[["SYSTEM", "property", "type", "int64", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.493411, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.493411, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.507492, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(43,'service=crm,field=email','service=crm,field=email','field',41,1.79888968649341106417e+09,'[["SYSTEM", "property", "type", "string", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.493411, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.493411, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.507492, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889686.5752072, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889686.6402657, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(44,'service=crm,field=name','service=crm,field=name','field',41,1.79888968649341106417e+09,'[["SYSTEM", "property", "type", "string", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.493411, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889686.507492, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(45,'dag=dag,task=push','dag=dag,task=push','task',6,1.79888968649341106417e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(46,'dag=dag,task=copy','dag=dag,task=copy','task',6,1.79888968656487083438e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(47,'database=warehouse,table=mailing','database=warehouse,table=mailing','table',8,1.7988896865686457157e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5686457, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\"}", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5686457, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5724077, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:46+00:00", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5724077, null, null, false, true], ["SYSTEM", "property", "last_run", "run12", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5724077, null, null, false, true], ["SYSTEM", "property", "untracked_rows", "0", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5724077, null, null, false, true], ["USER", "template", "data_product", {"data_domain": "Sales", "data_product_status": "LAUNCHED", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}, "products DAG", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8663805, null, null, false, true], ["SYSTEM", "property", "last_crawled", "2027-01-02T11:34:46+00:00", "crawler", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8165357, null, null, false, true], ["SYSTEM", "property", "tbl_class", "sensitive", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8448925, null, null, false, true], ["USER", "template", "data_resource", {"data_sensitivity": "Personal_Identifiable_Information", "num_fields": 2.0, "num_records": 7.0, "size": 0.004096, "recent_data_update": "2027-01-02T11:34:46+00:00"}, "enrichment", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.851982, null, null, false, true], ["SYSTEM", "property", "approved_by", "alex", "products DAG", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8597038, null, null, false, true], ["SYSTEM", "property", "approved_retention", "100_years", "products DAG", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8597038, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(48,'database=warehouse,table=mailing,field=id','database=warehouse,table=mailing,field=id','field',47,1.7988896865686457157e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5686457, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5686457, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5724077, null, null, false, true], ["SYSTEM", "property", "col_class", "public", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8448925, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(49,'database=warehouse,table=mailing,field=email','database=warehouse,table=mailing,field=email','field',47,1.7988896865686457157e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5686457, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5686457, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889686.5724077, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889686.5752072, "database=warehouse,table=customers,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889686.6402657, null, null, false, true], ["SYSTEM", "property", "detected", "email", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8448925, null, null, false, true], ["SYSTEM", "property", "suggested_subject", "email", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8448925, null, null, false, true], ["SYSTEM", "property", "col_class", "sensitive", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.8448925, null, null, false, true], ["USER", "template", "data_sensitivity", {"sensitive_field": true, "sensitive_type": "Personal_Identifiable_Information"}, "enrichment", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889686.851982, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(50,'dag=dag,task=check','dag=dag,task=check','task',6,1.79888968679337406158e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(51,'dag=dag,task=task','dag=dag,task=task','task',6,1.79888968681653571126e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(52,'database=warehouse,table=revised','database=warehouse,table=revised','table',8,1.79888968752772593503e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\", \"name\": \"text\"}", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, null, null, false, true], ["SYSTEM", "property", "rows_written", "6", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.5575078, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:47+00:00", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.5575078, null, null, false, true], ["SYSTEM", "property", "last_run", "run25", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889687.6040199, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(53,'database=warehouse,table=revised,field=id','database=warehouse,table=revised,field=id','field',52,1.79888968752772593503e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.5575078, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(54,'database=warehouse,table=revised,field=email','database=warehouse,table=revised,field=email','field',52,1.79888968752772593503e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.5575078, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(55,'database=warehouse,table=revised,field=name','database=warehouse,table=revised,field=name','field',52,1.79888968752772593503e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.527726, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''revise'' of DAG ''dag'', run ''run24''", "dag", 1798889687.5575078, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(56,'dag=dag,task=revise','dag=dag,task=revise','task',6,1.79888968752772593503e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(57,'database=shop,table=guests','database=shop,table=guests','table',1,1.79888968813361740115e+09,'[["SYSTEM", "property", "type", "table", "reader", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.1336174, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"integer\", \"email\": \"text\"}", "reader", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.1336174, null, null, false, true], ["SYSTEM", "property", "rows_read", "1", "reader", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.144356, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:48+00:00", "reader", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.144356, null, null, false, true], ["SYSTEM", "property", "last_run", "run33", "reader", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.144356, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(58,'database=shop,table=guests,field=id','database=shop,table=guests,field=id','field',57,1.79888968813361740115e+09,'[["SYSTEM", "property", "type", "integer", "reader", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.1336174, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(59,'database=shop,table=guests,field=email','database=shop,table=guests,field=email','field',57,1.79888968813361740115e+09,'[["SYSTEM", "property", "type", "text", "reader", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.1336174, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.1336174, null, null, false, true], ["SYSTEM", "property", "read_as_subject", "email", "reader", "task ''read'' of DAG ''dag'', run ''run33''", "dag", 1798889688.144356, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(60,'database=warehouse,table=guests','database=warehouse,table=guests','table',8,1.79888968815709471707e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1570947, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\"}", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1570947, null, null, false, true], ["SYSTEM", "property", "rows_written", "1", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1817343, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:48+00:00", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1817343, null, null, false, true], ["SYSTEM", "property", "last_run", "run35", "reader", "task ''read'' of DAG ''dag'', run ''run35''", "dag", 1798889688.201232, null, null, false, true], ["SYSTEM", "property", "rows_read", "1", "reader", "task ''read'' of DAG ''dag'', run ''run35''", "dag", 1798889688.201232, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:48+00:00", "reader", "task ''read'' of DAG ''dag'', run ''run35''", "dag", 1798889688.201232, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(61,'database=warehouse,table=guests,field=id','database=warehouse,table=guests,field=id','field',60,1.79888968815709471707e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1570947, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1817343, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(62,'database=warehouse,table=guests,field=email','database=warehouse,table=guests,field=email','field',60,1.79888968815709471707e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1570947, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1570947, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1570947, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''guests'' of DAG ''dag'', run ''run34''", "dag", 1798889688.1817343, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(63,'dag=dag,task=guests','dag=dag,task=guests','task',6,1.79888968815709471707e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(64,'database=warehouse,table=guest_list','database=warehouse,table=guest_list','table',8,1.79888968821338438982e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2133844, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\"}", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2133844, null, null, false, true], ["SYSTEM", "property", "rows_written", "1", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2393904, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:48+00:00", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2393904, null, null, false, true], ["SYSTEM", "property", "last_run", "run36", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2393904, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(65,'database=warehouse,table=guest_list,field=id','database=warehouse,table=guest_list,field=id','field',64,1.79888968821338438982e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2133844, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2393904, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(66,'database=warehouse,table=guest_list,field=email','database=warehouse,table=guest_list,field=email','field',64,1.79888968821338438982e+09,'[["SYSTEM", "property", "type", "text", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2133844, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2133844, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2133844, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''guest_list'' of DAG ''dag'', run ''run36''", "dag", 1798889688.2393904, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(67,'dag=dag,task=guest_list','dag=dag,task=guest_list','task',6,1.79888968821338438982e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(68,'service=jar:history.json','service=jar:history.json','service',0,1.79888968834239196779e+09,'[["SYSTEM", "property", "type", "service", "writer", "task ''write'' of DAG ''dag'', run ''run41''", "dag", 1798889688.342392, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"int64\"}", "writer", "task ''write'' of DAG ''dag'', run ''run41''", "dag", 1798889688.342392, null, null, false, true], ["SYSTEM", "property", "rows_written", "1", "writer", "task ''write'' of DAG ''dag'', run ''run41''", "dag", 1798889688.3588843, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:48+00:00", "writer", "task ''write'' of DAG ''dag'', run ''run41''", "dag", 1798889688.3588843, null, null, false, true], ["SYSTEM", "property", "last_run", "run41", "writer", "task ''write'' of DAG ''dag'', run ''run41''", "dag", 1798889688.3588843, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(69,'service=jar:history.json,field=id','service=jar:history.json,field=id','field',68,1.79888968834239196779e+09,'[["SYSTEM", "property", "type", "int64", "writer", "task ''write'' of DAG ''dag'', run ''run41''", "dag", 1798889688.342392, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''write'' of DAG ''dag'', run ''run41''", "dag", 1798889688.3588843, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(70,'dag=dag,task=write','dag=dag,task=write','task',6,1.79888968834239196779e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(71,'database=warehouse,table=gone','database=warehouse,table=gone','table',8,1.79888968846917510031e+09,'[["SYSTEM", "property", "type", "table", "reader", "task ''purge'' of DAG ''dag'', run ''run45''", "dag", 1798889688.469175, null, null, false, true], ["SYSTEM", "property", "schema", "{\"guest\": \"varchar(80)\"}", "reader", "task ''purge'' of DAG ''dag'', run ''run45''", "dag", 1798889688.469175, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:48+00:00", "reader", "task ''purge'' of DAG ''dag'', run ''run45''", "dag", 1798889688.469175, null, null, false, true], ["SYSTEM", "property", "last_run", "run45", "reader", "task ''purge'' of DAG ''dag'', run ''run45''", "dag", 1798889688.469175, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(72,'database=warehouse,table=gone,field=guest','database=warehouse,table=gone,field=guest','field',71,1.79888968846917510031e+09,'[["SYSTEM", "property", "type", "varchar(80)", "reader", "task ''purge'' of DAG ''dag'', run ''run45''", "dag", 1798889688.469175, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(73,'dag=dag,task=purge','dag=dag,task=purge','task',6,1.79888968846917510031e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(74,'database=shop,table=tickets','database=shop,table=tickets','table',1,1.79888968850893449778e+09,'[["SYSTEM", "property", "type", "table", "reader", "task ''tickets'' of DAG ''dag'', run ''run46''", "dag", 1798889688.5089345, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"integer\", \"gone\": \"integer\"}", "reader", "task ''tickets'' of DAG ''dag'', run ''run46''", "dag", 1798889688.5089345, null, null, false, true], ["SYSTEM", "property", "rows_read", "1", "reader", "task ''tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889688.575672, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:48+00:00", "reader", "task ''tickets'' of DAG ''dag'', run ''run46''", "dag", 1798889688.5207279, null, null, false, true], ["SYSTEM", "property", "last_run", "run48", "reader", "task ''tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889688.575672, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(75,'database=shop,table=tickets,field=id','database=shop,table=tickets,field=id','field',74,1.79888968850893449778e+09,'[["SYSTEM", "property", "type", "integer", "reader", "task ''tickets'' of DAG ''dag'', run ''run46''", "dag", 1798889688.5089345, null, null, false, true], ["SYSTEM", "property", "read_as_subject", "ticket", "reader", "task ''tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889688.575672, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(76,'database=shop,table=tickets,field=gone','database=shop,table=tickets,field=gone','field',74,1.79888968850893449778e+09,'[["SYSTEM", "property", "type", "integer", "reader", "task ''tickets'' of DAG ''dag'', run ''run46''", "dag", 1798889688.5089345, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(77,'dag=dag,task=tickets','dag=dag,task=tickets','task',6,1.79888968850893449778e+09,'[]');
INSERT INTO "dgs_catalog_entities" VALUES(78,'database=warehouse,table=tickets','database=warehouse,table=tickets','table',8,1.79888968853490448002e+09,'[["SYSTEM", "property", "type", "table", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5349045, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"gone\": \"bigint\"}", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5349045, null, null, false, true], ["SYSTEM", "property", "rows_written", "2", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5578163, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:48+00:00", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5578163, null, null, false, true], ["SYSTEM", "property", "last_run", "run47", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5578163, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(79,'database=warehouse,table=tickets,field=id','database=warehouse,table=tickets,field=id','field',78,1.79888968853490448002e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5349045, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5578163, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(80,'database=warehouse,table=tickets,field=gone','database=warehouse,table=tickets,field=gone','field',78,1.79888968853490448002e+09,'[["SYSTEM", "property", "type", "bigint", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5349045, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889688.5578163, null, null, false, true]]');
INSERT INTO "dgs_catalog_entities" VALUES(81,'dag=dag,task=write_tickets','dag=dag,task=write_tickets','task',6,1.79888968853490448002e+09,'[]');
CREATE TABLE dgs_catalog_templates (
	name TEXT NOT NULL, 
	definition TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "dgs_catalog_templates" VALUES('owner','{"name": "owner", "display_name": "", "public": false, "fields": [{"field": "team", "type": "string", "display": "", "description": "", "required": false, "order": 0, "values": [], "retired": []}]}');
INSERT INTO "dgs_catalog_templates" VALUES('data_product','{"name": "data_product", "display_name": "Data product", "public": false, "fields": [{"field": "data_product_name", "type": "string", "display": "Name", "description": "", "required": false, "order": 16, "values": [], "retired": []}, {"field": "data_product_description", "type": "richtext", "display": "What it is for", "description": "", "required": false, "order": 15, "values": [], "retired": []}, {"field": "data_domain", "type": "enum", "display": "Domain", "description": "The part of the business that it serves.", "required": true, "order": 14, "values": ["Customer", "Engineering", "Finance", "HR", "Legal", "Logistics", "Marketing", "Operations", "Reference", "Retail", "Sales"], "retired": []}, {"field": "data_subdomain", "type": "string", "display": "Subdomain", "description": "", "required": false, "order": 13, "values": [], "retired": []}, {"field": "data_product_status", "type": "enum", "display": "Status", "description": "", "required": false, "order": 12, "values": ["DRAFT", "PENDING", "REVIEW", "DEPLOY", "LAUNCHED", "RELEASED", "DEPRECATED"], "retired": []}, {"field": "data_confidentiality", "type": "enum", "display": "Confidentiality", "description": "", "required": true, "order": 11, "values": ["Public", "Internal_Use_Only", "Confidential", "Highly_Confidential", "Price_Sensitive_and_Secret"], "retired": []}, {"field": "business_criticality", "type": "enum", "display": "Criticality", "description": "", "required": false, "order": 10, "values": ["Low", "Medium", "High"], "retired": []}, {"field": "business_owner", "type": "string", "display": "Business owner", "description": "Who decides what it holds.", "required": true, "order": 9, "values": [], "retired": []}, {"field": "technical_owner", "type": "string", "display": "Technical owner", "description": "Who keeps it running.", "required": true, "order": 8, "values": [], "retired": []}, {"field": "data_retention_period", "type": "enum", "display": "Retention", "description": "How long its rows may be kept.", "required": true, "order": 7, "values": ["100_years"], "retired": []}, {"field": "data_latency_slo", "type": "enum", "display": "Promised freshness", "description": "", "required": true, "order": 6, "values": ["real_time", "near_real_time", "15_minutes", "30_minutes", "hourly", "daily", "weekly", "monthly", "quarterly", "yearly"], "retired": []}, {"field": "storage_location", "type": "string", "display": "Region", "description": "Where it is stored.", "required": false, "order": 5, "values": [], "retired": []}, {"field": "number_data_resources", "type": "double", "display": "Resources", "description": "How many tables and files it has.", "required": false, "order": 4, "values": [], "retired": []}, {"field": "documentation_link", "type": "string", "display": "Documentation", "description": "", "required": false, "order": 3, "values": [], "retired": []}, {"field": "access_request_link", "type": "string", "display": "Where to ask for access", "description": "", "required": false, "order": 2, "values": [], "retired": []}, {"field": "last_modified_date", "type": "datetime", "display": "Last changed", "description": "", "required": false, "order": 1, "values": [], "retired": []}]}');
CREATE TABLE dgs_catalog_terms (
	word TEXT NOT NULL, 
	under TEXT NOT NULL, 
	scope SMALLINT NOT NULL, 
	entity INTEGER NOT NULL, 
	PRIMARY KEY (word, under, scope, entity)
)
 WITHOUT ROWID

;
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,1);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,3);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,4);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,5);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,6);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,7);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,8);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,10);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,12);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,13);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,15);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,17);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,18);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,20);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,21);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,22);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,23);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,24);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,25);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,26);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,28);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,29);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,30);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,32);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,34);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,35);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,37);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,39);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,40);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,42);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,44);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,45);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,46);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,50);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,51);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,53);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,55);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,56);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,58);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,59);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,61);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,63);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,65);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,67);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,69);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,70);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,72);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,73);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,75);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,76);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,77);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,79);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,80);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','created',2,81);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','data_resource.recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_crawled',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_read',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_read',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','last_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' date 2027-01-02','recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' from database=shop,table=people,field=email','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' from database=shop,table=people,field=email','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' from database=shop,table=people,field=email','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' from database=shop,table=people,field=email','',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' from database=shop,table=people,field=email','',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' from database=shop,table=people,field=email','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' from database=warehouse,table=customers,field=email','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has approved_by','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has approved_retention','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has business_owner','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has col_class','',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' has col_class','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_confidentiality','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_domain','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_latency_slo','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product.business_owner','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product.data_confidentiality','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product.data_domain','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product.data_latency_slo','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product.data_product_status','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product.data_retention_period','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product.number_data_resources','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product.technical_owner','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_product_status','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_resource.data_sensitivity','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_resource.num_fields','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_resource.num_records','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_resource.recent_data_update','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_resource.size','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_retention_period','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_sensitivity','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_sensitivity.sensitive_field','',1,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has data_sensitivity.sensitive_type','',1,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has database_name','',2,1);
INSERT INTO "dgs_catalog_terms" VALUES(' has database_name','',2,8);
INSERT INTO "dgs_catalog_terms" VALUES(' has detected','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has dq_class','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has dq_score','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has has_deleter','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_crawled','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_read','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_read','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_read','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_read','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_read','',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_read','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_run','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' has last_written','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' has num_fields','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has num_records','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has number_data_resources','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has one_person_fields','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has one_person_fields','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' has one_person_fields','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' has one_person_fields','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' has one_person_fields','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' has one_person_fields','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' has one_person_fields','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' has owner.team','',1,4);
INSERT INTO "dgs_catalog_terms" VALUES(' has read_as_subject','',2,3);
INSERT INTO "dgs_catalog_terms" VALUES(' has read_as_subject','',2,4);
INSERT INTO "dgs_catalog_terms" VALUES(' has read_as_subject','',2,59);
INSERT INTO "dgs_catalog_terms" VALUES(' has read_as_subject','',2,75);
INSERT INTO "dgs_catalog_terms" VALUES(' has recent_data_update','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_read','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_read','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_read','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_read','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' has rows_written','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' has schema','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' has sensitive_field','',1,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has sensitive_type','',1,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has size','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has suggested_subject','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',1,4);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,4);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,59);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' has tags','',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' has tbl_class','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has team','',1,4);
INSERT INTO "dgs_catalog_terms" VALUES(' has technical_owner','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has template','',1,4);
INSERT INTO "dgs_catalog_terms" VALUES(' has template','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has template','',1,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,10);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,12);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,15);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,17);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,20);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,21);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,22);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,23);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,24);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,25);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,28);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,32);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,34);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,37);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,39);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,42);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,44);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,53);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,55);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,61);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,65);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,69);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,79);
INSERT INTO "dgs_catalog_terms" VALUES(' has tracked','',2,80);
INSERT INTO "dgs_catalog_terms" VALUES(' has ttl','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,1);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,3);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,4);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,5);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,8);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,10);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,12);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,15);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,17);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,20);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,21);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,22);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,23);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,24);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,25);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,28);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,32);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,34);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,37);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,39);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,42);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,44);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,53);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,55);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,58);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,59);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,61);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,65);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,69);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,72);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,75);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,76);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,79);
INSERT INTO "dgs_catalog_terms" VALUES(' has type','',2,80);
INSERT INTO "dgs_catalog_terms" VALUES(' has untracked_rows','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,10);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,15);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,20);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,28);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,32);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,37);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,42);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,53);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' has written_as_subject','',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,6);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,7);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,13);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,18);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,26);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,29);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,35);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,40);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,45);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,46);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,50);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,51);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,56);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,63);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,67);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,70);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,73);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,77);
INSERT INTO "dgs_catalog_terms" VALUES(' in dag=dag','',2,81);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,1);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,3);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,4);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,5);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,58);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,59);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,75);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=shop','',2,76);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,8);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,10);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,12);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,15);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,17);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,20);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,21);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,22);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,23);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,24);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,25);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,28);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,53);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,55);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,61);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,65);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,72);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,79);
INSERT INTO "dgs_catalog_terms" VALUES(' in database=warehouse','',2,80);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=amount','',2,21);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=at','',2,22);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=day','',2,23);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,4);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,59);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=email','',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=gone','',2,76);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=gone','',2,80);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=guest','',2,72);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,3);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,10);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,15);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,20);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,28);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,32);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,37);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,42);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,53);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,58);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,61);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,65);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,69);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,75);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=id','',2,79);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=name','',2,5);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=name','',2,12);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=name','',2,17);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=name','',2,34);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=name','',2,39);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=name','',2,44);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=name','',2,55);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=raw','',2,25);
INSERT INTO "dgs_catalog_terms" VALUES(' in field=token','',2,24);
INSERT INTO "dgs_catalog_terms" VALUES(' in file=people.csv','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' in file=people.csv','',2,32);
INSERT INTO "dgs_catalog_terms" VALUES(' in file=people.csv','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' in file=people.csv','',2,34);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/','',2,30);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/','',2,32);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/','',2,34);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/export/','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/export/','',2,37);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/export/','',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' in folder=<<folder>>/files/export/','',2,39);
INSERT INTO "dgs_catalog_terms" VALUES(' in service=crm','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' in service=crm','',2,42);
INSERT INTO "dgs_catalog_terms" VALUES(' in service=crm','',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' in service=crm','',2,44);
INSERT INTO "dgs_catalog_terms" VALUES(' in service=jar:history.json','',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' in service=jar:history.json','',2,69);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=accounts','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=accounts','',2,15);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=accounts','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=accounts','',2,17);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=customers','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=customers','',2,10);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=customers','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=customers','',2,12);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=gone','',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=gone','',2,72);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guest_list','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guest_list','',2,65);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guest_list','',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guests','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guests','',2,58);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guests','',2,59);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guests','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guests','',2,61);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=guests','',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=joined','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=joined','',2,28);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=mailing','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=mailing','',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=mailing','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=people','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=people','',2,3);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=people','',2,4);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=people','',2,5);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=revised','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=revised','',2,53);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=revised','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=revised','',2,55);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=tickets','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=tickets','',2,75);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=tickets','',2,76);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=tickets','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=tickets','',2,79);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=tickets','',2,80);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=typed','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=typed','',2,20);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=typed','',2,21);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=typed','',2,22);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=typed','',2,23);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=typed','',2,24);
INSERT INTO "dgs_catalog_terms" VALUES(' in table=typed','',2,25);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=accounts','',2,18);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=check','',2,50);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=copy','',2,46);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=customers','',2,13);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=file','',2,35);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=folder','',2,40);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=guest_list','',2,67);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=guests','',2,63);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=joined','',2,29);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=purge','',2,73);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=push','',2,45);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=read','',2,7);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=revise','',2,56);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=task','',2,51);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=tickets','',2,77);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=typed','',2,26);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=write','',2,70);
INSERT INTO "dgs_catalog_terms" VALUES(' in task=write_tickets','',2,81);
INSERT INTO "dgs_catalog_terms" VALUES(' number data_product.number_data_resources bff0000000000000','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number data_resource.num_fields c000000000000000','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number data_resource.num_records c01c000000000000','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number data_resource.size bf70c6f7a0b5ed8d','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number dq_score bff0000000000000','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' number num_fields c000000000000000','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number num_records c01c000000000000','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number number_data_resources bff0000000000000','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_read bff0000000000000','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_read bff0000000000000','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_read bff0000000000000','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_read c01c000000000000','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written bff0000000000000','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written bff0000000000000','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written bff0000000000000','',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c000000000000000','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c018000000000000','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c01c000000000000','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c01c000000000000','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c01c000000000000','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c01c000000000000','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c01c000000000000','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c01c000000000000','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c01c000000000000','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' number rows_written c01c000000000000','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number size bf70c6f7a0b5ed8d','',1,47);
INSERT INTO "dgs_catalog_terms" VALUES(' number ttl c1e77f03c0000000','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' number untracked_rows 8000000000000000','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' type dag','',2,6);
INSERT INTO "dgs_catalog_terms" VALUES(' type database','',2,1);
INSERT INTO "dgs_catalog_terms" VALUES(' type database','',2,8);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,3);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,4);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,5);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,10);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,11);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,12);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,15);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,16);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,17);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,20);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,21);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,22);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,23);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,24);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,25);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,28);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,32);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,33);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,34);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,37);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,38);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,39);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,42);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,43);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,44);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,48);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,49);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,53);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,54);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,55);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,58);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,59);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,61);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,62);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,65);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,66);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,69);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,72);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,75);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,76);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,79);
INSERT INTO "dgs_catalog_terms" VALUES(' type field','',2,80);
INSERT INTO "dgs_catalog_terms" VALUES(' type file','',2,31);
INSERT INTO "dgs_catalog_terms" VALUES(' type folder','',2,30);
INSERT INTO "dgs_catalog_terms" VALUES(' type folder','',2,36);
INSERT INTO "dgs_catalog_terms" VALUES(' type service','',2,41);
INSERT INTO "dgs_catalog_terms" VALUES(' type service','',2,68);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,2);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,9);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,14);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,19);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,27);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,47);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,52);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,57);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,60);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,64);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,71);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,74);
INSERT INTO "dgs_catalog_terms" VALUES(' type table','',2,78);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,7);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,13);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,18);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,26);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,29);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,35);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,40);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,45);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,46);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,50);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,51);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,56);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,63);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,67);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,70);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,73);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,77);
INSERT INTO "dgs_catalog_terms" VALUES(' type task','',2,81);
INSERT INTO "dgs_catalog_terms" VALUES('"id"]','one_person_fields',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('"id"]','one_person_fields',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('"id"]','one_person_fields',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('"id"]','one_person_fields',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('"id"]','one_person_fields',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('"id"]','one_person_fields',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('/dev/shm/dgs','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('/dev/shm/dgs','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('<<folder>>/files/','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('<<folder>>/files/export/','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('0','untracked_rows',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('0.004096','data_resource.size',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('0.004096','size',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('00','data_resource.recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_crawled',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_read',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_read',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('00','last_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('00','recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('01','data_resource.recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_crawled',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_read',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_read',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('01','last_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('01','recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','data_resource.recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_crawled',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_read',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_read',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','last_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('02t11','recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('1','rows_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('1','rows_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('1','rows_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('1','rows_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('1','rows_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('1','rows_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('1.0','data_product.number_data_resources',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('1.0','dq_score',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('1.0','number_data_resources',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('100','approved_retention',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('100','data_product.data_retention_period',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('100','data_retention_period',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('100_years','approved_retention',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('100_years','data_product.data_retention_period',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('100_years','data_retention_period',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('2','rows_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('2.0','data_resource.num_fields',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('2.0','num_fields',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027','data_resource.recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_crawled',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_read',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_read',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('2027','last_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('2027','recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','data_resource.recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_crawled',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_read',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','last_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:46+00:00','recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:47+00:00','last_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:47+00:00','last_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:48+00:00','last_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:48+00:00','last_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:48+00:00','last_read',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:48+00:00','last_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:48+00:00','last_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:48+00:00','last_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:48+00:00','last_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('2027-01-02t11:34:48+00:00','last_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('3153600000','ttl',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('34','data_resource.recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_crawled',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_read',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_read',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('34','last_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('34','recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','data_resource.recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_crawled',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_read',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','last_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('46+00','recent_data_update',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('47+00','last_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('47+00','last_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('48+00','last_read',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('48+00','last_read',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('48+00','last_read',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('48+00','last_read',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('48+00','last_written',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('48+00','last_written',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('48+00','last_written',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('48+00','last_written',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('6','rows_written',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_read',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_written',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_written',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_written',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_written',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_written',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_written',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_written',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('7','rows_written',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('7.0','data_resource.num_records',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('7.0','num_records',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('["email"','one_person_fields',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('["email"','one_person_fields',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('["email"','one_person_fields',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('["email"','one_person_fields',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('["email"','one_person_fields',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('["email"','one_person_fields',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('["email", "id"]','one_person_fields',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('["email", "id"]','one_person_fields',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('["email", "id"]','one_person_fields',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('["email", "id"]','one_person_fields',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('["email", "id"]','one_person_fields',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('["email", "id"]','one_person_fields',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('["id"]','one_person_fields',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('accounts','name',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('accounts','name',2,18);
INSERT INTO "dgs_catalog_terms" VALUES('alex','approved_by',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('amount','field',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('amount','name',2,21);
INSERT INTO "dgs_catalog_terms" VALUES('at','field',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('at','name',2,22);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','gone',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','gone',2,80);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,10);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,20);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,28);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,48);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,53);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,61);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,65);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','id',2,79);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,10);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,20);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,28);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,48);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,53);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,61);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,65);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,79);
INSERT INTO "dgs_catalog_terms" VALUES('bigint','type',2,80);
INSERT INTO "dgs_catalog_terms" VALUES('blob','raw',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('blob','raw',2,25);
INSERT INTO "dgs_catalog_terms" VALUES('blob','type',2,25);
INSERT INTO "dgs_catalog_terms" VALUES('check','name',2,50);
INSERT INTO "dgs_catalog_terms" VALUES('confidential','data_confidentiality',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('confidential','data_product.data_confidentiality',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,4);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,11);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,16);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,33);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,38);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,43);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,54);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,59);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,62);
INSERT INTO "dgs_catalog_terms" VALUES('contact','tags',2,66);
INSERT INTO "dgs_catalog_terms" VALUES('copy','name',2,46);
INSERT INTO "dgs_catalog_terms" VALUES('crm','name',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('csv','name',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('customer','read_as_subject',2,3);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,10);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,15);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,20);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,28);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,32);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,37);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,42);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,48);
INSERT INTO "dgs_catalog_terms" VALUES('customer','written_as_subject',2,53);
INSERT INTO "dgs_catalog_terms" VALUES('customers','name',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('customers','name',2,13);
INSERT INTO "dgs_catalog_terms" VALUES('dag','name',2,6);
INSERT INTO "dgs_catalog_terms" VALUES('daily','data_latency_slo',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('daily','data_product.data_latency_slo',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('data','data_product.technical_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('data','technical_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('data','template',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('data','template',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('data@example.test','data_product.technical_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('data@example.test','technical_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('data_product','template',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('data_resource','template',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('data_sensitivity','template',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('date','day',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('date','day',2,23);
INSERT INTO "dgs_catalog_terms" VALUES('date','type',2,23);
INSERT INTO "dgs_catalog_terms" VALUES('datetime','at',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('datetime','at',2,22);
INSERT INTO "dgs_catalog_terms" VALUES('datetime','type',2,22);
INSERT INTO "dgs_catalog_terms" VALUES('day','field',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('day','name',2,23);
INSERT INTO "dgs_catalog_terms" VALUES('db','database_name',2,1);
INSERT INTO "dgs_catalog_terms" VALUES('db','database_name',2,8);
INSERT INTO "dgs_catalog_terms" VALUES('dev','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('dev','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('dgs','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('dgs','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('dq100','dq_class',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('email','detected',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('email','field',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,4);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,11);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,16);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,33);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,38);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,43);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,54);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,59);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,62);
INSERT INTO "dgs_catalog_terms" VALUES('email','name',2,66);
INSERT INTO "dgs_catalog_terms" VALUES('email','one_person_fields',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('email','one_person_fields',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('email','one_person_fields',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('email','one_person_fields',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('email','one_person_fields',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('email','one_person_fields',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('email','read_as_subject',2,4);
INSERT INTO "dgs_catalog_terms" VALUES('email','read_as_subject',2,59);
INSERT INTO "dgs_catalog_terms" VALUES('email','suggested_subject',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,11);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,16);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,33);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,38);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,43);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,54);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,62);
INSERT INTO "dgs_catalog_terms" VALUES('email','written_as_subject',2,66);
INSERT INTO "dgs_catalog_terms" VALUES('example','business_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('example','data_product.business_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('example','data_product.technical_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('example','technical_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('export','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('file','name',2,35);
INSERT INTO "dgs_catalog_terms" VALUES('file','type',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('files','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('files','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('folder','name',2,40);
INSERT INTO "dgs_catalog_terms" VALUES('folder','type',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('gone','field',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('gone','field',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('gone','name',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('gone','name',2,76);
INSERT INTO "dgs_catalog_terms" VALUES('gone','name',2,80);
INSERT INTO "dgs_catalog_terms" VALUES('guest','field',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('guest','name',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('guest','name',2,67);
INSERT INTO "dgs_catalog_terms" VALUES('guest','name',2,72);
INSERT INTO "dgs_catalog_terms" VALUES('guest_list','name',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('guest_list','name',2,67);
INSERT INTO "dgs_catalog_terms" VALUES('guests','name',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('guests','name',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('guests','name',2,63);
INSERT INTO "dgs_catalog_terms" VALUES('history','name',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('history.json','name',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('id','field',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,3);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,10);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,15);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,20);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,28);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,32);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,37);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,42);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,48);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,53);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,58);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,61);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,65);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,69);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,75);
INSERT INTO "dgs_catalog_terms" VALUES('id','name',2,79);
INSERT INTO "dgs_catalog_terms" VALUES('id','one_person_fields',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('id','one_person_fields',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('id','one_person_fields',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('id','one_person_fields',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('id','one_person_fields',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('id','one_person_fields',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('id','one_person_fields',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('identifiable','data_resource.data_sensitivity',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('identifiable','data_sensitivity',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('identifiable','data_sensitivity.sensitive_type',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('identifiable','sensitive_type',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('information','data_resource.data_sensitivity',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('information','data_sensitivity',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('information','data_sensitivity.sensitive_type',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('information','sensitive_type',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('int64','id',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('int64','id',2,32);
INSERT INTO "dgs_catalog_terms" VALUES('int64','id',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('int64','id',2,37);
INSERT INTO "dgs_catalog_terms" VALUES('int64','id',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('int64','id',2,42);
INSERT INTO "dgs_catalog_terms" VALUES('int64','id',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('int64','id',2,69);
INSERT INTO "dgs_catalog_terms" VALUES('int64','type',2,32);
INSERT INTO "dgs_catalog_terms" VALUES('int64','type',2,37);
INSERT INTO "dgs_catalog_terms" VALUES('int64','type',2,42);
INSERT INTO "dgs_catalog_terms" VALUES('int64','type',2,69);
INSERT INTO "dgs_catalog_terms" VALUES('integer','gone',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('integer','gone',2,76);
INSERT INTO "dgs_catalog_terms" VALUES('integer','id',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('integer','id',2,3);
INSERT INTO "dgs_catalog_terms" VALUES('integer','id',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('integer','id',2,15);
INSERT INTO "dgs_catalog_terms" VALUES('integer','id',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('integer','id',2,58);
INSERT INTO "dgs_catalog_terms" VALUES('integer','id',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('integer','id',2,75);
INSERT INTO "dgs_catalog_terms" VALUES('integer','type',2,3);
INSERT INTO "dgs_catalog_terms" VALUES('integer','type',2,15);
INSERT INTO "dgs_catalog_terms" VALUES('integer','type',2,58);
INSERT INTO "dgs_catalog_terms" VALUES('integer','type',2,75);
INSERT INTO "dgs_catalog_terms" VALUES('integer','type',2,76);
INSERT INTO "dgs_catalog_terms" VALUES('j597a71','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('j597a71','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('j597a71/files/','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('j597a71/files/export/','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('jar','name',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('jar:history.json','name',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('joined','name',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('joined','name',2,29);
INSERT INTO "dgs_catalog_terms" VALUES('json','name',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('launched','data_product.data_product_status',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('launched','data_product_status',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('list','name',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('list','name',2,67);
INSERT INTO "dgs_catalog_terms" VALUES('mailing','name',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('name','field',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('name','field',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('name','field',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('name','field',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('name','field',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('name','field',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('name','field',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('name','name',2,5);
INSERT INTO "dgs_catalog_terms" VALUES('name','name',2,12);
INSERT INTO "dgs_catalog_terms" VALUES('name','name',2,17);
INSERT INTO "dgs_catalog_terms" VALUES('name','name',2,34);
INSERT INTO "dgs_catalog_terms" VALUES('name','name',2,39);
INSERT INTO "dgs_catalog_terms" VALUES('name','name',2,44);
INSERT INTO "dgs_catalog_terms" VALUES('name','name',2,55);
INSERT INTO "dgs_catalog_terms" VALUES('numeric','amount',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('numeric','amount',2,21);
INSERT INTO "dgs_catalog_terms" VALUES('numeric','type',2,21);
INSERT INTO "dgs_catalog_terms" VALUES('owner','template',1,4);
INSERT INTO "dgs_catalog_terms" VALUES('people','name',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('people','name',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('people.csv','name',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('personal','data_resource.data_sensitivity',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('personal','data_sensitivity',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('personal','data_sensitivity.sensitive_type',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('personal','sensitive_type',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('personal_identifiable_information','data_resource.data_sensitivity',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('personal_identifiable_information','data_sensitivity',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('personal_identifiable_information','data_sensitivity.sensitive_type',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('personal_identifiable_information','sensitive_type',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('pii','tags',1,4);
INSERT INTO "dgs_catalog_terms" VALUES('pii','tags',2,11);
INSERT INTO "dgs_catalog_terms" VALUES('pii','tags',2,16);
INSERT INTO "dgs_catalog_terms" VALUES('pii','tags',2,33);
INSERT INTO "dgs_catalog_terms" VALUES('pii','tags',2,38);
INSERT INTO "dgs_catalog_terms" VALUES('pii','tags',2,43);
INSERT INTO "dgs_catalog_terms" VALUES('pii','tags',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('pii','tags',2,54);
INSERT INTO "dgs_catalog_terms" VALUES('product','template',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('public','col_class',2,48);
INSERT INTO "dgs_catalog_terms" VALUES('purge','name',2,73);
INSERT INTO "dgs_catalog_terms" VALUES('push','name',2,45);
INSERT INTO "dgs_catalog_terms" VALUES('raw','field',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('raw','name',2,25);
INSERT INTO "dgs_catalog_terms" VALUES('read','name',2,7);
INSERT INTO "dgs_catalog_terms" VALUES('resource','template',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('revise','name',2,56);
INSERT INTO "dgs_catalog_terms" VALUES('revised','name',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('run10','last_run',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('run12','last_run',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('run12','last_run',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('run23','last_run',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('run25','last_run',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('run33','last_run',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('run35','last_run',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('run36','last_run',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('run41','last_run',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('run45','last_run',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('run47','last_run',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('run48','last_run',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('run5','last_run',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('run6','last_run',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('run7','last_run',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('run8','last_run',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('run9','last_run',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('sales','business_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('sales','data_domain',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('sales','data_product.business_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('sales','data_product.data_domain',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('sales','owner.team',1,4);
INSERT INTO "dgs_catalog_terms" VALUES('sales','team',1,4);
INSERT INTO "dgs_catalog_terms" VALUES('sales@example.test','business_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('sales@example.test','data_product.business_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('sensitive','col_class',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('sensitive','tbl_class',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('sensitivity','template',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('service','type',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('service','type',2,68);
INSERT INTO "dgs_catalog_terms" VALUES('shm','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('shm','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('shop','name',2,1);
INSERT INTO "dgs_catalog_terms" VALUES('sqlite','type',2,1);
INSERT INTO "dgs_catalog_terms" VALUES('sqlite','type',2,8);
INSERT INTO "dgs_catalog_terms" VALUES('string','email',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('string','email',2,33);
INSERT INTO "dgs_catalog_terms" VALUES('string','email',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('string','email',2,38);
INSERT INTO "dgs_catalog_terms" VALUES('string','email',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('string','email',2,43);
INSERT INTO "dgs_catalog_terms" VALUES('string','name',2,31);
INSERT INTO "dgs_catalog_terms" VALUES('string','name',2,34);
INSERT INTO "dgs_catalog_terms" VALUES('string','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('string','name',2,39);
INSERT INTO "dgs_catalog_terms" VALUES('string','name',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('string','name',2,44);
INSERT INTO "dgs_catalog_terms" VALUES('string','type',2,33);
INSERT INTO "dgs_catalog_terms" VALUES('string','type',2,34);
INSERT INTO "dgs_catalog_terms" VALUES('string','type',2,38);
INSERT INTO "dgs_catalog_terms" VALUES('string','type',2,39);
INSERT INTO "dgs_catalog_terms" VALUES('string','type',2,43);
INSERT INTO "dgs_catalog_terms" VALUES('string','type',2,44);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,27);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('table','type',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('task','name',2,51);
INSERT INTO "dgs_catalog_terms" VALUES('tc94d25397b2e','database_name',2,1);
INSERT INTO "dgs_catalog_terms" VALUES('<<shop>>','database_name',2,1);
INSERT INTO "dgs_catalog_terms" VALUES('tdb5eeb4c47ad','database_name',2,8);
INSERT INTO "dgs_catalog_terms" VALUES('<<warehouse>>','database_name',2,8);
INSERT INTO "dgs_catalog_terms" VALUES('test','business_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('test','data_product.business_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('test','data_product.technical_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('test','technical_owner',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,4);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,11);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,16);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,54);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,57);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,59);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,60);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,62);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,64);
INSERT INTO "dgs_catalog_terms" VALUES('text','email',2,66);
INSERT INTO "dgs_catalog_terms" VALUES('text','name',2,2);
INSERT INTO "dgs_catalog_terms" VALUES('text','name',2,5);
INSERT INTO "dgs_catalog_terms" VALUES('text','name',2,9);
INSERT INTO "dgs_catalog_terms" VALUES('text','name',2,12);
INSERT INTO "dgs_catalog_terms" VALUES('text','name',2,14);
INSERT INTO "dgs_catalog_terms" VALUES('text','name',2,17);
INSERT INTO "dgs_catalog_terms" VALUES('text','name',2,52);
INSERT INTO "dgs_catalog_terms" VALUES('text','name',2,55);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,4);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,5);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,11);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,12);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,16);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,17);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,54);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,55);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,59);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,62);
INSERT INTO "dgs_catalog_terms" VALUES('text','type',2,66);
INSERT INTO "dgs_catalog_terms" VALUES('ticket','read_as_subject',2,75);
INSERT INTO "dgs_catalog_terms" VALUES('tickets','name',2,74);
INSERT INTO "dgs_catalog_terms" VALUES('tickets','name',2,77);
INSERT INTO "dgs_catalog_terms" VALUES('tickets','name',2,78);
INSERT INTO "dgs_catalog_terms" VALUES('tickets','name',2,81);
INSERT INTO "dgs_catalog_terms" VALUES('token','field',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('token','name',2,24);
INSERT INTO "dgs_catalog_terms" VALUES('true','data_sensitivity.sensitive_field',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('true','has_deleter',2,41);
INSERT INTO "dgs_catalog_terms" VALUES('true','sensitive_field',1,49);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,10);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,11);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,12);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,15);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,16);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,17);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,20);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,21);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,22);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,23);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,24);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,25);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,28);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,32);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,33);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,34);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,37);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,38);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,39);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,42);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,43);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,44);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,48);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,49);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,53);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,54);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,55);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,61);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,62);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,65);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,66);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,69);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,79);
INSERT INTO "dgs_catalog_terms" VALUES('true','tracked',2,80);
INSERT INTO "dgs_catalog_terms" VALUES('typed','name',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('typed','name',2,26);
INSERT INTO "dgs_catalog_terms" VALUES('uvjur0jy','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('uvjur0jy','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('uvjur0jy/dgs','name',2,30);
INSERT INTO "dgs_catalog_terms" VALUES('uvjur0jy/dgs','name',2,36);
INSERT INTO "dgs_catalog_terms" VALUES('varchar','guest',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('varchar','guest',2,72);
INSERT INTO "dgs_catalog_terms" VALUES('varchar','token',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('varchar','token',2,24);
INSERT INTO "dgs_catalog_terms" VALUES('varchar','type',2,24);
INSERT INTO "dgs_catalog_terms" VALUES('varchar','type',2,72);
INSERT INTO "dgs_catalog_terms" VALUES('varchar(36)','token',2,19);
INSERT INTO "dgs_catalog_terms" VALUES('varchar(36)','token',2,24);
INSERT INTO "dgs_catalog_terms" VALUES('varchar(36)','type',2,24);
INSERT INTO "dgs_catalog_terms" VALUES('varchar(80)','guest',2,71);
INSERT INTO "dgs_catalog_terms" VALUES('varchar(80)','guest',2,72);
INSERT INTO "dgs_catalog_terms" VALUES('varchar(80)','type',2,72);
INSERT INTO "dgs_catalog_terms" VALUES('warehouse','name',2,8);
INSERT INTO "dgs_catalog_terms" VALUES('write','name',2,70);
INSERT INTO "dgs_catalog_terms" VALUES('write','name',2,81);
INSERT INTO "dgs_catalog_terms" VALUES('write_tickets','name',2,81);
INSERT INTO "dgs_catalog_terms" VALUES('years','approved_retention',2,47);
INSERT INTO "dgs_catalog_terms" VALUES('years','data_product.data_retention_period',1,47);
INSERT INTO "dgs_catalog_terms" VALUES('years','data_retention_period',1,47);
CREATE TABLE dgs_catalog_untraced (
	dataset BIGINT NOT NULL, 
	dag_id TEXT NOT NULL, 
	task_id TEXT NOT NULL, 
	fields TEXT NOT NULL, 
	sources TEXT NOT NULL, 
	PRIMARY KEY (dataset, dag_id, task_id)
);
INSERT INTO "dgs_catalog_untraced" VALUES(19,'dag','typed','[21, 22, 23, 24, 25]','[3, 4, 5]');
CREATE TABLE dgs_catalog_uses (
	dataset INTEGER NOT NULL, 
	access TEXT NOT NULL, 
	dag_id TEXT NOT NULL, 
	task_id TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	map_index INTEGER NOT NULL, 
	context TEXT NOT NULL, 
	shape TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	rows BIGINT, 
	latest INTEGER NOT NULL, 
	PRIMARY KEY (dataset, access, dag_id, task_id, run_id, map_index)
);
INSERT INTO "dgs_catalog_uses" VALUES(2,'read','dag','read','run1',-1,'crm','',1.79888968624969577785e+09,7,0);
INSERT INTO "dgs_catalog_uses" VALUES(9,'write','dag','customers','run4',-1,'crm','e6c358172a44c7d40de725cfb9769177',1.79888968630403470998e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(14,'write','dag','accounts','run5',-1,'crm','097bfa58dcaa85d84e1d2e843d5f5667',1.79888968633859324458e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(19,'write','dag','typed','run6',-1,'crm','89550c3db68d02e88c0fb3ff8b2336dd',1.79888968637273097034e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(27,'write','dag','joined','run7',-1,'crm','35a77ee0996a14acb26b1d16bb2ad299',1.79888968641344523433e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(31,'write','dag','file','run8',-1,'crm','01777972b1457a6ac7bb59c05c987dca',1.79888968643710589413e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(36,'write','dag','folder','run9',-1,'crm','7d2983e72c5e0d20d47873e7377e6688',1.79888968646498560903e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(41,'write','dag','push','run10',-1,'crm','cedab9b919589d928389295a092bae24',1.79888968649341106417e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(9,'read','dag','copy','run12',-1,'crm','',1.79888968656487083438e+09,NULL,1);
INSERT INTO "dgs_catalog_uses" VALUES(47,'write','dag','copy','run12',-1,'crm','1d7a4c11257c74120ec4bcb4da583db3',1.7988896865686457157e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(2,'check','dag','check','run16',-1,'crm','',1.79888968679337406158e+09,NULL,1);
INSERT INTO "dgs_catalog_uses" VALUES(47,'crawl','dag','task','registration',-1,'crm','',1.79888968681653571126e+09,NULL,1);
INSERT INTO "dgs_catalog_uses" VALUES(47,'check','dag','task','registration',-1,'crm','',1.79888968684489250178e+09,NULL,1);
INSERT INTO "dgs_catalog_uses" VALUES(2,'read','dag','read','run23',-1,'crm','',1.79888968750329589847e+09,7,1);
INSERT INTO "dgs_catalog_uses" VALUES(52,'write','dag','revise','run24',-1,'crm','d5352b621b504ed32b518991399fe781',1.79888968752772593503e+09,6,0);
INSERT INTO "dgs_catalog_uses" VALUES(52,'write','dag','revise','run25',-1,'crm','d5352b621b504ed32b518991399fe781',1.79888968756832289689e+09,6,1);
INSERT INTO "dgs_catalog_uses" VALUES(57,'read','dag','read','run33',-1,'crm','',1.79888968813361740115e+09,1,1);
INSERT INTO "dgs_catalog_uses" VALUES(60,'write','dag','guests','run34',-1,'crm','ab38eec483ea80619486746311d9687b',1.79888968815709471707e+09,1,1);
INSERT INTO "dgs_catalog_uses" VALUES(60,'read','dag','read','run35',-1,'crm','',1.79888968819073987001e+09,1,1);
INSERT INTO "dgs_catalog_uses" VALUES(64,'write','dag','guest_list','run36',-1,'crm','ccb414fb06be1ee65f053b64ce700195',1.79888968821338438982e+09,1,1);
INSERT INTO "dgs_catalog_uses" VALUES(68,'write','dag','write','run41',-1,'crm','',1.79888968834239196779e+09,1,1);
INSERT INTO "dgs_catalog_uses" VALUES(71,'read','dag','purge','run45',-1,'crm','',1.79888968846917510031e+09,NULL,1);
INSERT INTO "dgs_catalog_uses" VALUES(74,'read','dag','tickets','run46',-1,'crm','',1.79888968850893449778e+09,2,0);
INSERT INTO "dgs_catalog_uses" VALUES(78,'write','dag','write_tickets','run47',-1,'crm','de7d7aa81a5bf85cc10db20a79928ee4',1.79888968853490448002e+09,2,1);
INSERT INTO "dgs_catalog_uses" VALUES(74,'read','dag','tickets','run48',-1,'crm','',1.79888968856718063356e+09,1,1);
CREATE TABLE dgs_census (
	name TEXT NOT NULL, 
	at DOUBLE, 
	counts TEXT, 
	counting BOOLEAN, 
	next_at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE dgs_changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DOUBLE NOT NULL, 
	who TEXT NOT NULL, 
	action TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	target TEXT NOT NULL, 
	detail TEXT NOT NULL
);
INSERT INTO "dgs_changes" VALUES(1,1.79888968658207797999e+09,'test','loaded','filter','f','{"criteria": [{"filterID": "f", "cardinality": 1, "type": "*", "tag": "pii", "pattern": ".+", "replacement": "x", "action": "REPLACE"}]}');
INSERT INTO "dgs_changes" VALUES(2,1.79888968663481307029e+09,'tester','added','template','owner','{"differences": []}');
INSERT INTO "dgs_changes" VALUES(3,1.79888968664026570321e+09,'tester','configured','catalog','','{"settings": "{\"rules\": [{\"tags\": [\"contact\"], \"field\": [\"email\"], \"type\": [], \"dataset\": []}]}"}');
INSERT INTO "dgs_changes" VALUES(4,1.79888968680693840974e+09,'tester','changed','template','data_product','{"differences": ["data_retention_period: added the value 100_years", "data_retention_period: deleted the value 30_days", "data_retention_period: deleted the value 90_days", "data_retention_period: deleted the value 1_year", "data_retention_period: deleted the value 2_years", "data_retention_period: deleted the value 5_years", "data_retention_period: deleted the value 7_years", "data_retention_period: deleted the value none"]}');
INSERT INTO "dgs_changes" VALUES(5,1.79888968739633035658e+09,'test','accepted','finding','sqlite:<<warehouse>>.complaints','{"finding": 2, "request": "72291526-4049-4bc9-80dd-a83c6887170d", "field": "sender", "reason": "It is not what this is about", "always": true}');
INSERT INTO "dgs_changes" VALUES(6,1.7988896874736025333e+09,'counsel','placed','legal hold','1','{"reason": "a dispute"}');
INSERT INTO "dgs_changes" VALUES(7,1.79888968801179718968e+09,'tester','rechecked','recheck','all','{"healthy": false, "found": 1, "removed": 1, "held": 0, "remaining": 0, "doubtful": 1, "kept": 0}');
INSERT INTO "dgs_changes" VALUES(8,1.79888968801697850231e+09,'task ''purge'' of DAG ''dag''','registered','purge target','sqlite:<<shop>>.leads','{"subjects": {"email": ["email"]}}');
INSERT INTO "dgs_changes" VALUES(9,1.79888968801907563207e+09,'task ''purge'' of DAG ''dag''','registered','purge target','file://<<folder>>/files/leads/','{"subjects": {"email": ["email"]}}');
INSERT INTO "dgs_changes" VALUES(10,1.798889688116235733e+09,'task ''purge'' of DAG ''dag''','retention set','purge target','sqlite:<<shop>>.logins','{"field": "at", "seconds": 3153600000.0}');
INSERT INTO "dgs_changes" VALUES(11,1.79888968824447274211e+09,'counsel','placed','legal hold','2','{"reason": "a dispute"}');
INSERT INTO "dgs_changes" VALUES(12,1.7988896883144512176e+09,'counsel','released','legal hold','2','{"reason": "settled"}');
INSERT INTO "dgs_changes" VALUES(13,1.79888968846384096145e+09,'task ''purge'' of DAG ''dag''','retention ended','purge target','sqlite:<<shop>>.logins','{"reason": "its DAG no longer gives it this period"}');
INSERT INTO "dgs_changes" VALUES(14,1.79888968863161754609e+09,'test','withdrew','request','212b59da-b54a-4177-82cd-9168ad2c8e25','{}');
INSERT INTO "dgs_changes" VALUES(15,1.79888968863398265841e+09,'officer','made','access request','72e37f373fae4916b1ac752ab482419c','{"subjects": 1, "kinds": ["email"], "withhold": []}');
INSERT INTO "dgs_changes" VALUES(16,1.7988896887854917049e+09,'officer','gathered','access request','72e37f373fae4916b1ac752ab482419c','{"rows": 10, "rows_to_review": 0, "failed_stores": 0}');
INSERT INTO "dgs_changes" VALUES(17,1.79888968879928517344e+09,'task ''plan'' of DAG ''dag''','registered','purge target','sqlite:<<shop>>.visits','{"subjects": {"email": ["email"]}}');
CREATE TABLE dgs_chunks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	batch TEXT NOT NULL, 
	first_item INTEGER, 
	last_item INTEGER, 
	version INTEGER NOT NULL, 
	data BLOB, 
	object TEXT, 
	object_key BLOB
);
INSERT INTO "dgs_chunks" VALUES(1,'59847fcd7b6842709e29209a4f82ccea',1,7,3,X'596C05C29DB0D9062E48123B9DEC9FC39DD6654023B403B006CEE606BA3EC06F924EF5CFA2A868D3B0054A8F18B0F01E33BAB7C21BC29354E8A19BC3400239FF0DD4644F6C4FF38D2D94604ED6ADB2A10FC0878131BB8F0C5A1CDA839C7E96CAD0962C9F1E968046E113F1666030CD88814E8FFEB45313E39C39A89D9C0496A59772E85033B5102802E43B01035C4DA96DBAE19D770C5E5C40063EAFE374F0505A54DFD4623CE6C261B0598D7914C400E6006AD27CB7CE8F525C43BAA83CA9D54D953533A9EBB611658A77CAEA137E2FCCB4640431E797AF7F50E6CDECAE831D6FDF5BABFE554DD536356E342234AFB3CFE786EF270111A26EC223DEA80F81AA89634967F17D3D91198A6DD05B011BCF1553C14AE114B5697409B49EE3B0BD311200CEC78422740719F7BD21DC0ECF222B814259F10639A992CDA0392EE8481B9507F22CE4CC78D5A35BACFC728DEF7C52C47AE51E9BACADC2666676AE20E090ADE0AE54D05BCD25384EC91E7EE9AFF7C723DDF9400BA0467FFD4EFC14D1A4929C42DEC30571F67B5635CF3EEBB34671153474772DDB11D36CAD813CA20A23F96A5FD4B9BF9F2BFEA2ED59BB7C3B753B2163903B5FD924EB1543716E23B341F88F6368EDE8831EA9CDDE2C4C5118E853A6A76BA1FBF5683E6C9FFDA91EB61B1930E1AB6D9D5A0300283A6C68F4A777B62E9BB277D4CF7AF76C066E4C58D9A78043BDCDCC4831AF3B726AD7D928A10C4196E2C8732D9C00EFABC999871994B1890A201B6B66D825DA8F3D14635268A304932608492A4ED3CCB4B6F032371C0094E3973CAE23ED9F9E8A12A5AEB8646EDE7F0255C74F5221ED560605A85FC951D2017E54129941777DAB054FD2FB00801F0F6A237A48CB471C14D4939C0905AEADB8F7E632B3E576AB487D8F337E15BC9CFC4A2BAD91DD7064551B119F4B39BAB0D0962847026A4E947700A82CF7990A2934B2E6621AC878E1396148161D9705EDCF689AA5F0E9B1DB9F6B69BD1442085DD77A0CBC837FE6C200CF63F120DD3BBF1CD6D93CBB068436AF55320D001D04A6E5DCD6679E1E0C89495DA00A5DB753808E24532D5DAB57DA60B2A166143233345BCA563B4990B6E5AFE503917122CA701D9D15904B7F0DD20890C328DCD160BB28AFD00EE6559FF28669C67187C8ED77D18A5D0BD00219F08396B3EA9231EE2C5ADB12526BB45EFF5C2E8038C4DAE3C553B4422807EB1763DE5D9460B5A4839A97C9EF01119E12A5EAD5268321359642EE249D04426F5D353B88B41C88783153',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(2,'1189eddbfef34df797642daf600e88e3',8,14,3,X'D9D83F64C858E2CC54AB936EDA5DDA2FB0FE57BB621FB92B95AB34827996BFB1EF10B332452E76D20FF5C7375EE41FDA981507E47CEF0705AF7C38DA2CA493111F1EB8D80952631845083B2E0DC6D60377A6B18DF320B533D6BAC6F0B57CCE0DC32306348629CD318414790265DB480B29CC0E50FCCE696ED6A1D2B1AF556305C1A753F008C9CB2EF4485A9B50239A2204FAAE198B03A2DE3AA40523A71993AFEB3D28A92F8F524DC804115B2CF3467FDF863E461944B6595BBCA9BB704725C81C2DD858D2B1D20BB10E9376616EC90D99ECEF9B35684AD6D0EEF846CEA45239C8163070D7BF97566EE7681E7261F64A7FF74850A592FD36BE72321E02F0E4AE07D3287DCFC008FB9B61C917125B921DC409777E0289D2251E5947E87C96D9CBE940EA47C9BDA5FC00D002231A1FA7A0CD20CFDEEB6472AFC010B8CA01571B8F77D1FA801214C09C083F8477A619DAAAB919C9EAB37803210868AF107D6AB06409B5A7665B7DCB86266CDF0BE0A13454F37BEBD8834046A537982192284880A326AB03376C01D6F5A6C6677CB1AA8FE9805DDE28B40639FAE3201964A3022B36FD40B01014EC882815A68BDC10914A64072B8EE07E54DBB6562C83EE8BD43B3DBAB8E549D726F3C86E40FAA68934043407E8FF9BD459260924D9C6FD0874B96D947095E37E448A6994F035F958C9FDC54DCBD5F15A30C4ADDC12F5C5BBF7D75C73D2B0593CF69D79AFF518AD2D1178292091E37195CD7488B553A44233D7FC26383A957A461186F1272C7CDC0F8DDD7877BCE63BACDA2904C094E5DBC90A2A39958B323C99CE1FFC24A3F9A14BD327EC7CBE46C09D0183FD372DDCFA683E9570B6F9A65DC8CC30A79CF796DD3D4587FFED3CDF305C5897489F5BBD08A66351BECA2715C651D6037EDC09B9A8F7B9BC130E0FA663A85BE63227D3011F0A5EDB9522301139B835583215118CFAA53F1EB982077488ECF50EF05739B46617C5588B52309F8B888DDDE1C52F746EFD1B887235D43CC300F703750D1AE56978F05889604B6792410FBF2BB4EC639558B963F27EF1AF74876A6C32CDBE2BDE22CD3B73E404C2C42B0E28482FF741663AC0077B103E63EE8CB1B451B8CF080DD56A1E7DF52BF57EAE73B161325B74ABE4728B938F931226F9AA18623FD7E70712DDF93A383B95E1B033E76DB08E55249FEE8D2D9EE4B536A3BD46E0AF79C34E59EE22006C7A30F6977D565C595A47AD0298FB67334EE6016460BF40C066D764DEFF1D8FEFD80D91D64AE74E3582C28B68B4A9B10C8FE7D77193D1D8A7CEF9DA15F61E64EF5DB2242730066266A256F476D892A9B1BC0E974CBA94ABF4A846B66B2CB996D54DFDF2B3BA0C2509BCF89BD5F2AE4DEA7E857AFE55F1475F25BBEF3B0151418EB6D10E3EBEE3CF89410216C30DE2825D8D390F1283AE985D03C9CA5B5AB2FE8E55F46A0C2CC57E12C0632ECCC35A3BDFA47E60B869EFADD79FE5373EF4296695D6704053E4A65E801C3E28023E98427AC5FA74139AA0D0014EDDF7340F25CD8C5BF046D9024DE9607D202F5D5DF2BB658A10A22DD6B164C06DFFA16E6E173E2A69A8681198C955468A5D7525E4B684B3A9B07EF06AD62256D77793A92FE0AE888B06FC3062574BE09FBF05AF743B631A58644834FA820A9B783338B5690FF58D0E1C306535E652FC03653460120DCB1FB20BFECA521D0688D2673E91AC2B48D7CD4CA9402046456D1F922113C4A120AB60E797BA891D1BAD566BD137913BF79272AC64AE2DB32CA00FE9AE6F6FE879B98199419760BDA4BEDE2F6F6BDA2F43EB4DBB28944140A17566618BF2D5F8380FEC6EDACEDC050B76A81F90F59065F38D542AE75CB48F85ED1D6CD6AC8831AB8F1582B0DE3AD1AA4197FA1BE0DA5A513AEE3428F6E085F1D4880FD2C33CF38BC36AC63995B521C3DBE0EB677F0D25E063021B6E2F496D3832BC9352EF982A8BBBD77E34A128CFFB58319290EE194EFE3522F97A5DF75C85FEC91471A82FDDAAC435041B1F215D83C18693F79240C03F7EA1FA1697FFA09F459DE239D0F2FDD70864242F73E34F96C4049E884CD6EFDDDDCE1BD3A0CC5F93BE216F3AAEFC69FEE468601352E8A4C922C8C331D7CF05D1069FD2BE2D805C74322184408CDE6F60A88B54E3CDD512F2A5FD65330C18FD7A18EB422ABDC405487E45F6BDDEF6003BC720FA785640480586E2C71173FBD8B47E5AA163D78A81557BF4DD0CE79C98355EE1A8C07E66512073D4C8150973D32D3CD71009716C6AC17ABF5F8B0F70D131268211C72DDB6D20226556BF7B8A3BD8FD380439E4333F4EEA35B7C338362F784A74EF202A9C8EB3FDBC13456D9E79C53D293BEA2B8859942FDF9FED81E1C7ABBCD8F853B0E04564EDC02B8D3F1366C42384C791F97459CFEF9AA68466544FF0747AD0E7A0F5173366E6102AED9D5F662F6E13058541DF1957ED05AE3A681276B5619EDC1847F3BB003D54D068FD20A44AD035CDAD4D9266BE657E92ADE32329021A39A89A6ED5D10830C2DEC5B4C4C8529E5FFD9840ED966B30418D63F077CDEDF7CFCBEB5FAD68056FDE0772FE9366A13D678DDEF82C8517F45DFD1F3DC37D010DE7D892F997AF95B4B35F10F0D3C580671D500B19E30E0D315B4B798E2C2AF77A102777AC8FE37F5282F39B65658877121574212E377279480ECDA066A0B1DF14D4A08A04F950564E14DA4844C9BB03F72F78C3DD88DB2059E46B8945413C15A65812329CDC251D2BB9B13451366C87EBDF5529183924B9D4A9C264DF1070D5D0B66F5B54C30C27165002D9F6CB26B866994F0EC9C5A5C4A333EC8D3F7AE615039D34C2F7E0FC61936DC92A3AA06DA47E5FE7A589BD486E697D05C2A3EEAB10DFD7118149A13B4509F8122557FA7229CAEE56A57A739E11B2C1C8DD0DC86C467D6A6B7016B026C7061B7EE08DED154C0AE6E7ABE08461E6A9BE1B3DB891564020F4C84FC536F8BB5024AD453FBD9C492322553660F22E0C0A960B41ECC54E4DFF34AFB9FE8D1AF9F9BC0D6F84C6BFCBBBA0E0E1D4606E4050AD2DC2E4712DB49715CF4212A703010BBF3ED8D90067B65D97D15718E3B4EA62AFDC80E6FE9166309F01FB68CF6BAB8624BFB3E2577EA9886403F541EC44EFE7728213C5A91E044FA583B3A11B6B6B0330EB870C53E98192D3622CC374954695D49DA0E22C45DC586E9F7956234472C6BB73F78815E7F724E6F396DACAB8F45E71753CA2F83BB94737FC88C6F5AADAAB5660A91A387DAE9EBF32E5B9D252D485A4D58D8B6A2381FCB4A769724B480BDD7773F519FAD549CC626E7E8C2333B882E80DB860C80E5983DBF644BACE943BA3BF994B3FC0497EEEBEB9B8A34CDC3087BC2A2E30E370648C8D205690C2F9F946E7607CC5D6519B14B92903FE03F9',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(3,'4e80fba439eb46ddb3710eacbd7e7174',15,21,3,X'39E79591A217BA6DC9E9786E7CF1A0EBF943A1E68396887E7D4586AAC0B3872A3FB3ABBA5B637D86B78F270B1A9B4E2CAA909BCB864E77BA09F3532217C43CAAC1BFB4F0042188CB8FD9A9478C256761A254C4480DA2495D17274E59D0103A22369F93A0FBF3848336F8D9F4D6A97C61CA71DD217F73A6AF741FAB234377D7E385C3F3B6554F9F4798D2003454C0982466F5CA132E0C59F723C9C73947A2887CC02C15521E8A40D01F361DB0EB291414A4C354ED352A1BB0E3F9B26B640504A85BA15C253F1ECE7A6C21E0B2B6511EFCAD7BE362710F0B796A63D55122A1D9C7683B4FAD3CC09277FEECE51E731358D090BE9F7F892AC834C6C3CD79AF7618265E467E7212ABF38ED4CAF508B0B80F192D0F5D5A8E37FA2D1E0DEB90BE8411753D877EF5BA806359AA180D60F44323756B94B34EB20BF908414727CFFAA83F8D86F3697E610C5C9FA91C545E44552C3EC24064B4C73C66CA2B5B9E22943E9B8A406A7015B36224129E3A51EF1AA61A706D6998852C14DA67B34443AF8DBF0498FCFDA765A32A2E73751CBC5775A07F44169A5B815F37EC1557B2CD16E97006E93EF2921BE0DB13AF0F65501CD8F16F9FFDDEFD9F405587F606BD72AFFC0E91EB653DC9CC14718F9157352BB2AD07D47C16B9E34F4693F280644AE85BBBC1E435D03A5889D8682F7AE2522404BC9741F763A17D676B982B0662A1AD6226A00E9A005B16FDDF7539D42858FAAEF1D3514D761570319531030FA327F2EC1F521735E16E4455C988F30F3BA87F5B6B1AB2236C634C240BFB74FD9454560DAB47507203AEDE0BDA97FF58CAEEEAB95E01F4C3EF181821BDF8177F7BB0EF4DD54555D8E19B8DE24E21232AAFA745BCF7C28B06E34E2437AD2844ED6A6682ACDF4B8781B5709CD1AC623D5EE687F053BB2AE3F5F02880D848D34C249A391EB73BC985B1A651376F89B5FF7DD921EAFAFCAF0217481489E724B7841342E800EC36AB40BA6C589DDDBFDFF43222F7A29DB6FED049145C865B36034733A3A7A618EBC5532FCD921949E2FF0AA51989DDE6D6ECE431F126E94B4F6856613247BFE381DCC013794EB5079238FFD712D955ADFA611938B87578B26C996C524C268358C6F3092BAE0FE9F584D7788B7F6144693E5ACB33',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(4,'2e7479dc2f484f99bd6c97716b809ce6',29,35,3,X'DACC28B262981097C7508127BFDCFBC4A4830513341496E761FBD1F73095C7204B0BAEA307647A364B62B21D23037E63FF77D1598C09AF25B3BDF0417576934835B7799F69F31140C867B46E8A4B84EB0F77E272AB688731F09FC5CFA50BA8891541CC1F7D576825451B1FD20F87E9BBE50E9DBB4811EF4A0E932D39E2A86C716FE7D5CFEC021E8BEA173D95FF5A3DF387A72346D80CB5BF8C2F34398751777957CFC6EEA49A6455DAC81B46CC477288603FCEB8687DE8250BB6448CA9296666C04895F35C1FA027C65995E0B2FC0F2D9EDB48F94CF81907989B09D63AA6106FB9DFA5927233FE60E22BF9D82253C5E8E071BFC711156F6B807426CB6DB58D001AABC5E6C3E75969A0E3CE455D3BF6A98340B0ECA8B79A56C9751FDDCB48BA291CB52C618F23098CE53385DC4D8DC85F6D67F06B5F0FEBF59034FA5B113290379B5CA00BCEE87238E9D60D6996DEFE70D9838530BA2B2FF71C0623042B872E008872A2715955CC60AC7E53F332B63729B79AD98E52CA794F8B35F3B983DC7375E618B28D19D7927D62FFA5518288ADDF94DBF9DB3AF66D3C893FCC6CE6AF3400B77BABF392468B6E99B1DB233D7EC9C957FB02E3B61332900857DD6D3F9D6C071A7D0A49EC19E0E3BF2B2153FFE48484EF5F47A72EED35ED359023C130FA32B0E9638E3734DFBC4F705E47BEA338A23EB432C8A2717E8BC444433C467BE207E915455EDD058D16FFA2F0F970F515EED217058A15B21378CC792ABD271EAD36DA57DA43D3E80A9E4567A085C26FCE8379373A1C1166A8DC79F3AA3ABFE8F8BC97BC17AAF23BFEB8D11EF69B00AD3969895E454CAC69C43DB3BD5ACD968BBDE8569CDF56A53F6A37C3CF8A011AEBEF9B5FE20E3BECDA9E8119B542182AB1FF93C58CA3B98BD07D88FB8EA7FC48D524819066762CE6722B4DEDBB010B542BA634E241B0587EE5D88CF665EA3D1157EE3F3F11647FBA7C7C12B71F833F607AB80B2CE8DC5CE255EBFF389846E50E5CF54A71A77F2ABC3F5B2ABCBE76820E923AAA5B55CA3984B4B4D55981C032FAE398311DB681BF7F0AA24AE4C21600DECFD3EECE0DAA3BE5DC83CA97CDB88DE2F8A3835F2FDB8A63050842AADEED842FF99A22A2C490575F7E69F13B1C6FEE51D7D83EE76AB129931795CCD676983793FE2CE4886CEEEEEE30528A8CEE6CB98FF069DD44ABCCACB0139D2C3A23402BCD3D593A4B1C9C8E99031540435DFC50BF52ACD202BA969EB8A13D42B17768386D2004B0A69A8D17AD4BA656C5FBF89191A2548C221AAA45CA14292DB35632D74E9181CA9E65F07D025D27E7D71EAF80EDF965A4A674D61169A9D3A4DE8EB835C18B3DDB0944AC6F45B209EAB94201F4AD0FA390D394850E4A7EFF61B43A5DA87317B78E3E0CE4B5906BF6186FF4CED8353D95D078699DC962F455DABB80887E7E29E58E07F7746FFC93A645AB88F8FFE26514C7B313159617E557823EDDB1BD29C2CA5A49056027261A10B79DD3519D8D52E53CAAC2A4A54501FC68252A32B58CF34E904B44E997D82DA084B96E57133FDF775E5EB69D5D0ECE9E1F82FC4823ED87066BA0FDC5EF9E17960710FD18860E3D724331FE52F82A874B902FBAF1A2B9C4B379A0A597BD0BD0C1E55D3C9D98AB7B34F921',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(5,'2e7479dc2f484f99bd6c97716b809ce6',NULL,NULL,0,X'5C2E003E95B461F684922ED21A754D653225E3D074FA12E9445AEB7023EA28079A60B8697359F629C2FF50812995FD91A1FEE78DDAC461534E33FF570C6AEC919B8C07F1DF5BAA0BCBDD6666C007282558A874DEBA553F895C3C3098336E44803AA83B8A3099AAE458425C5D77F6DC9EA433C0034E1FBD21631F99EE28B413646C925DC83F37903E55D0B3E5A0EC5F16C518E8B6287713CE224ADECBCB6B8A82B1AACA7B7C8F4C8F4681EA2EF21CF67B6CE27751622C0381EA7B345255A39D338A97A39724DB7A6F13AE7196F7A52C94D1796AB6EDF5665332FC381998D2A31BEBDE4C5C2C51B97E9D87F963CBCFEB3A00A82D454BC2EA24648AB6A9867CC12849E8EB0E51D22976546E4975024569F5C00184A662475BCE374A590F7F0E6754B3F3CDBE8C0B97CC50AD18C3FBDA2BB7D56F736C0B76694747A3F2750900936E6D2C129546481105FF65E3C3FF30850818F27EF1DDBE22A22151F06E3A6122C7FC57181289EF1E968F5286F1135D4C823E0783D392E90029974BC2C36F0559ABE72EFAB71F33EAE8E72040449AC6F92C01E5C6313045EE872C4527B703655DC403795CB6E0612C3BD24BC3FB2C837D20FCCA04709A47242E5C286CE6A8036F7400D83FF225EE3460224BE6964AF1FBB132194C9C75CE75C4C5E1CD75548CE426DD3BEABB691C4BF88A0B0A76B8C13A523829EFF5FAA2485937CDCC732E6054DD4CCA5EE6D6B7D3493BB2797B5943F9D7E2C22FEC87308337C074FDE23806D035',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(6,'e887b9f11330495396c87c0268feea4e',36,42,3,X'7BFE50585C3F543EA8A953EE7D0F270B3E84E5007AC2817235B7AD9C7E4612E16ED971F93BDAEE4D04DE3A45B352A99C288B7EFB3C554780CEBB41F7C71C517AC76540DECCF5E97DF6DFFE0F7DC23CFC4D2673EE2948B696C2F1ABC1F1E028745818E47D54B59618F64C429C07508A4A2B00464AC2B2CE573129AA39E91ACE85ABDC2C6D8B0D6F5F0186801E529E2F41974F5774506EDB9AB588DB2FE68EC4F2783DC5B2268A28C2F8147B874EE68ED670E1DD584197D907AF161E84E53F0273121C92DF20D155A6F39DCD038AF735406F590D3C6AD5A45E0A325707F476D84446C67D9EDEB72E7131BA4C972913CE24DADADDC82C44B972D6A64B96AC33A766BF172341C86309E1D3F1BB96995A5A58667D7CA49873C3E04184871D74BD9F250B232EA6608F9DA3E06A0CF5275292D426520C57E038B291B1C916779D7E3E5F48C978C578312EEB3B3A15C1148E2546E7B0819A53BE007A22048CD86A26BE0560FA3EACEDACAEFF1F1BDE26B4745F6104523F86F7116F88BFFA3C5014DB06867A4516D57D9A6F385CFF03C17E1B6F34F0B57616C587AF56B6C97F2EF7327D20DF25ACE110B87882D0D3F49F391AE89340F7E2FBF5E4190ADE866D345DB0BDA82894B7FBD1F00208AA689A6FBDB1E0BEA17FE0D93EE9BAE0F06DEB96F2DDF87511EB6D07B39662E3F709E51C526A35573067758AAA3A6D17EA15C33115D0213DC6C8DD7AE4BFAF62489979738619F610AE74A7DFEEC635C0C15BA8B64203A3B9236F1CFB9C4061BBEBB2F17DCFD8D5A273A85390B39148F4B8A4AB8F4A2B42A078104670A3F9F51A1EB9E42258B0423BAE5141A6FB430581FD7B3B4AA0433F4F3279A4E6BB3383AB579FA1CD975B51BF46534404281C7B2D6B521B23D643619658A449CA8221B4212B00FA740616298F0562744D3090CE56FC1810AF213D602332580879AEA30C3C7E6C5DAF5133577010DBCED26ECC76B70C54D5A15409B16D21A6C2AFB6A2C4FE872B10585CE2A33BC4CF675EAD59ED8F9560C447DA7ACCA72258414AD51B8A8277885106622D3CAA388D6D7632D44ABED59D71951E7F91886BEB9F95983BD9A99C09587A5984593FCAE7A1ACCE3DDA4077DEB7640523752C2D856CAF1A2BE05AD641000BF7573175D69996A423B0BAFA44E902E8DD1A1C4C1971309093FDA853666F5623463B1776657946D215A8516599D52B3F52EBF94BE40D527F0EF201BC20D950F9341CB2A6D5FA8D1329AA1889A910613C5C709F860D9F1B17E5CF325C66268DE70DAC1F0E7A1FD5C7858C4A49A26E040044EC3EFF39A8582BF61FF169C7E0653020DEA83EDF812404E3F4A6322F99EE9D66FFA1518D18BAAA602D391DE1CF0A32BD490B326A1E58E5DAD2D93425B341151679A272EE1D6B8AA2E0633858ADF6EC803CBD1869065C876FFC9605A2990777151044456A50B55DE1C94F614C1171A7A6ED950736D993E5D83DD12FDF685CA2782EF8E7C4125872C85CB2863704DB7B4E49B8B59307E23AD1EF28EF559173475D13BA0092FB2DBB4BC16C8B1F9960EAC8770F0ABBDE7E7B8096AD93CCB4D91492D27CB1C4897D67DD6BA3275B5205181F1E288BE89CD8F2BC6FD97DBE1C965D2DE25378BB075F4B5C087498136393D426935C0E',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(7,'e2a0840994b842438c845572aea5b02d',43,49,4,NULL,'7-90cb4db8d9f84c19a8e9347c4c2a0834.arrow.aes',X'B59FBCD1CFB1820F7D47FD34C10F57FABCC6A3919465C89BF10AEA3B4295F656F711A5B3D2027BA31CF8B894F86BE90B8D0EFDA7A6B34A75B9726B7E85DEE921ACDE5EEF740698F4');
INSERT INTO "dgs_chunks" VALUES(8,'6635fd021b69405aad6296f5f79091a3',NULL,NULL,0,X'6EDBB92318DD924BEA85C20625FC8E9EA4F226E4279DE989E4157FD5993F101947E2ADE656540756D8A320BA2B3777D87FF8AF93BB8F23FBC41324EFD68AE3757366DD9CB8D71E576E64623AE516286E129D6AFC4B58401B99C3999C5026F37710035FCD2839DFA992739AD6A9BC5A3C695D0E49517A06E7EF97790EEC9B46050F41B704E870F435CF96D46B2E20BA7B1B985DE9CC2411898FA29C3424548EC9F849AFD974B193A54699D7F04A1D2A5549BDA0E592CF3332A049BBB599BE7ED5492769F6EA73AA32B069D2C2048156DD50F20DE99E7F421945966BECFDC09AFD0426D28C2F4A7F8793B347912B7E85152065B517F48D8FD9350247E914770918FB30F3157297C83BD1302C9C62E2C7EFC67F3D3D5639FC75C59DB9E36F5877ED48FFCA136BCC13976DAE8E47C697CF2EAE4B88DE61A2F7D7DBC6D301DC569C6F7BFE66718313526683B0E6B871131C3ABECAB42A88563102BF1EF21D598FF0392E17B0C09FE68F9122F0AEFF2B1A08F724BE3C84B04DB34B8C19AD3C3797C543E985006CCB425596',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(9,'7abde80e85d54ad9a50b64985bbcf2d1',NULL,NULL,0,X'6E118A5397EEA7516A307370B2BC9C33AF8CAFC8814332DE354CAC600A3E81635642346A352FAB6AA1E7C0AB28B44DCCC3F098B38A07DC01D5F6DFA1D2B4766851CCDBFF17817FA0ABD610E318CACD58177FF7EA6A63E31064E3966AECDE899CBD28A8E2B6B6B9A98759A9D05C1B26D3DCF6F4D5647BB3068D50374020EBAAA2803E68AFC5C5154E8B9BDA9B7D54700DE0BDB4BE5AD8A57ACB6000642268666C10ECF90C246ED35E058E0F433F7660C98D1D40CBD7F7A8D08CC0AF5D94A5CF81FAC332E6FAF89AC98154310E77D5852B522E1AE3864A5B61CEB462DB89EE6CA72209F9E4239008991BFC308FE44F9836DB34A4672686643CE42DE6F7217D355E3677CEFAF283099D4A0F170E21F3362D76AA0089BC0826B49D9A0E75043D033D784DC531C3C2CE2350B794E7DF14ED144CEE14F46BA2B88669F069E75C1B2DAFA8E39BD7D48CBE192D8E91DADCF37C1C47CCAF64CCB221BE953B5DD3A6602F8457535548C976264508CDACE1C8B3B8184D2781840C038AD90B91C287BB0D37411D46737D48586050',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(10,'ea7dfd8cc77c46af8227d3fed5bb501b',50,56,1,X'742536FBB242C9155096950E1099050DC2BF3B087FCEFEBEB74622983340A0B045291DA68E20E96C7111A0941B9A5C865B1371C3E68557CE5E0CAE76C376D1BD19F3CE3CCB5B27C4D7425F7D183BEB7C8D93019C382B22D7D23E932C8E26A8AA0DD3BA61A801673C27B76052BA52FF60437B2C171FDA05A02E507B76A91238B6B23FB5178618911AFC230E8F1C88A63F9FDE0AE6FD41DBDFD79DF4C73D9CD6FA83AE66D15AFA4AEA28ADB213291753FD4644AD26C2DBE969734B687984DDB0E28B161A3754FADC83B2A267799CEFCECB2437419F6ABB22B84E5E3765020C4DF0E1E282EA790ADB08EEDD82D357C2990284139DCA5E1D9FECBD1E5C328FF00E714BCF72582BC6082AEE80355AAED49FF2F8ECB72DDA8B5098B058BA8CFFB4571D0C370C5B8EE193D6149E77E085BB0234AE7B30293701CEB7D78C0CB75CF135628D70DF152422F0B91AFE84F2343CB0E93D4E3DE5564B016FF0904BF40BC9221924A6D6BA37327872DFE7159BD34B6D1F553F423E48215FDD0A71E902CA859BDE34CB54957F5305792CBA9D1436EF25CB7407B769D32D960AFAD336B2AF611528F506B7FCD4FB3FE9C1F303F2F3CB00AE7B3EC73245C746006192E8FA398DDC303CB9E6DA4267320DF0B81FB0DFF51161133FBDCBF5DF4E7059E47C0476F4664E4F3C6E4221FD88C0492F460E5297210A878DD4272511582FAFD0577F8D3C3A2EC07ADAD63BFD354278631F6CCEF5B2E3929C409A93C4C1B85A2AFA4921FAA485811FEA3A5A52229D240212EBC2B67E46CD4607983962F3EFECC16066AEEA2C90B6A552F052EBC4E75AC08278BFBEA11A34FDC91D20876EEE579C8862CEBEDEBFD59CED9A8B790AD46EBF9D68F7582906D8CD23FEE23955D16587E35D66B876C732734B9B339B172843729085180748BCEB72EF3A8783D38872B59BF88A0E65C920E65B5582951D6CBEA4584C0CCA3EB5C7EDA60165705610C454E4AFA6F55BB0C3579A08AA1957C5B9497807CED975F27F852639D8BD0E8E2DBAE3294E69471A353CFF9BE97F64BC77A214DDB4ABE98B2EC7A08436CE827E6C487C5A70A062D5220D8843D2B6FA01D7452361BDB6B5E92DEB5235A630F67830AEEDE9B6E0E0A9D5979F4DA69FA177618D2E97106E27B4ADB2CD4C86F8BB58DCC32B8AEEE993CB75E895C0E9F4E9FC0A91F1E1AFBF1CBC47DE79155B41E5FCB446B5B05E91A1009E584EBDA1332AE8FAAD22EAFF425A0EF7638BB26C63C46BB7B5F3DF1136B09C1C0A2BA75E6EA969AD401CF0B1D9E30AED0A7800AACB683E4ABC718E20EE501A4AEC51BE2E69B0F6CDBEFFB79B138266',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(11,'72d1db7b1f694b3b9e5ba7bfc3109f04',NULL,NULL,0,X'5EA295C7874704AB2E7D36616B157B692F3FA132AAD41C2E173F7DB89EE5DD3E09A70A2CFC43B7C163C98DD3296743718D94ADCF65DA0A794714719838D68F783D412C4E72D8343CE309E79F832A0684A68114AB8D0936AABD3813DCBC63E6C04448C8524A52507DFA14A562B03FA6AB8E5C720863E419523BF811E70215F8C0D782C89694749BD2200BC6E60E3F1AC172B158FDBDEFBE3FB582B88178E48B713D9A524A249FAB1ED6B4F2C37D978D79B70E1B1C3101103B5E1BBE8EB9F9BCD7AC31A19A476A0218925B310625E2E1242FA39AF4AA9E7706BDF938069923D999EAB3573AC9B2032BB6B9D42B91C09D801D9CD646B7E088F282D1CA56E5AC40E18F35879EFA518EC098AC3E8F7C184680CA07CED4B632D1AA10ED05949257F1ED43233AC53115144B4ACBE4081C0E9A197E8E4EB46E5EBE2C01E7408DEAAB71D59878371A9D5C40E665D5511E0FFB9B3AFB8536F98C78588E71E4088A81EDBC2EBE5351BE054AA4ECA7FFA24BE9499CD1492818404385F393D8BBEE15A47BC866406AD7CAD68BB943EAAAC60FB22290B86263110E9872B4FBF913B13FAEB41EC1',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(12,'98809721d02247ba844af66c4225c98b',NULL,NULL,0,X'587D74BC472E0462F94C653BA3F8B0325E93EAB3D87A0C79DB4A75BDB64F224137982C46798E0909D0B47AD88AC6522CCD377E0AB667B8944675F8D00C6E3A65EE431A5B640298434DA465F5B109F7BDD8DE1019FF4CE481A41F29C1C954B7E2C4F47D37A74E89B847DB94D2ED895C217A6AF77B39F7CBD6363E70C089146EA93449C305CC9672C4B710E9A76D01A9A50E6D4BEAC97B8CCAEE9CF28173C2C365093B16873D1538287523CF1DE645C4079E85C3FC45F385CE1377A11429662BE5E5F4FE8038F32A6B946EDD0B95317C35D12C1C0276FAFC3A6AAD5297697323A88AAE7F1B66363A0C81B9C43CEDA49DF0D251F59A87B8EA20AD4F8BEE9FBB1512353669114F2CF8E3B4C7D2B1180CA30D1FBB8598757B58C9EBA4ECE0D3048D05E123C3955ACF8AA870B9B413279480971A2F62320D0C81A9B3E4DCF92AD0003569381E5ACFECE3F95239029CBAB8E175A1AE35540D9CECBF56413CBD82027E64151BBBF899468E7AD03EBCC3CFB39B8015B94B3810C4FA61B723805992A95C9E03EC30AC9461FF7A9B0F429A417F099B19E68D872D72432DA6A4BBE43F418DD8',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(13,'c6ff10c92fdd42ba9f3fff0db3372a0d',57,57,1,X'30923FA57BF2B3F05B59DA565AE390519E7A1D79A821E17FD39A7684F366FBC472A3DF249CD45338195E1C607775C184EEEEE6809DD1B405762BDED34CFEA814742CE36995A3E8210FA2FC01AEA9222A4F1374972902457D36BB6B063AF062C9CBDB6860D1B4ACC9E2E8A379AB9EE1D3A86D9B1525CC24E8949AD43B1ACED81A4BE92FB261CD06C476389E15B139582D03194F908CB01AB961CE1C83783B8A7DBED3C69E3A8881026EF96E66213F962E438A14E7361149361FBEB61B3BF405D34163D267EC56B47E2424A5C8871BE486AE326384E9407CC228C1A375FB8BC91F5EFF429F969EF55C446E86055A82F9764ADEBF13D3C7C7B7B9110595A763259B89F88C5CD49A62C743916FD8A9E17946BCF425A50CCD848C',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(14,'3696df66cde14ba0b8a7080a6ad746ac',58,58,1,X'3830BD1E518368E55E824F0960036F656F2410DC3099DFD52CD6293A0D67B443ECC59714A20C095E845509274BC417CC517A5A4B919B2297DDCED32040E51C6E39FF37CFA98D08BF2F04A1D3A5C13838F73C7C4C3F66D9391E81F11013ACB7E6C447765A46524813BCE3721CD52CD05F240486C1F3D79E73B9F89F209B6A4CF0EFFCE75341CB3D1E2B5A8145B6065B258A43CDAF2D0C7DC4105FB0AB1E7BA35819E7AE469C9418F4A74E15F5262C81642F4A9A9E00A7B24030313C055FA93FB1B5F299FAFAF58790F8A66065B1765A6FB5C709BF414B2D52875C9AC07B89E99F1A0CF5701E839C45AFDBFC0EF9F30D642943894D4E126F100BFAB2823C6CACAEB5DCB8E2B2336AAECFE3BDCD11F029D3D6411FD3D9C26174',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(15,'c60aac33d41f4420ac70d485263c1401',59,59,1,X'E9E5D46918CF526DEEBECBAA3A985C02B2DD40D178293F461A709B10B7675910D52B2CB378F7AB293D25950E37516B42EC8C6AE9152D2291717AE0D7273D4DE07E9C57AD827C1730877661CB713702EA51DBFEC704BF0DCCD565EB8CB50D78FD76E154094718C64FB0978A97F2DFB31FB52B2B5BE9BEB24D2DDC730D2BAFE5BEAA873127AE745CE29B6C5B7F4FA43A35426314F4AAE67A0B6993BCC852A9A33B7305A298839136CF5B2755AA6F98201DFC947D99F20995386FB44F2F7BAB737FD6C513B448B707906A991F0597D555AF699E3F65379128A768FD6E0ECEC85F2DCDAAD629BD3E6D56F9AAA7FE8EA5F609D0FA0C1D28DB3DC0DE38CB5B64A061DCAF0DEBDB7122D1286A07C2D9C94AA8AD91923ABD5906D114A3CF8C63BEA3CC7D5F35CF7D068B36ABBB077FB052A3527973E143F01A77D1C73E857F6FF1644920C4425C53D43D4205',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(16,'23e34b6c55594b0bb4ce814915f763d1',NULL,NULL,0,X'0C0E669E7F201D87A7CB5F63D7D867873BBA0D68BD8DCC5154B94B4483848A2EED00E01314134E7615DA7971A659DBC260889E36B7C9A096B5EF7D0FE97087EBFE9CC6950308272248435DDD8F7B4B8C148FF48C6989452D30D2FAA66B1A82C822C67DC8F84B9B7D1CA6AFDF5789A97FCDE418A7BA6CA7093CD65CD9BC9C056D0EEFC831B1CFBB2FCCCFC76DF21C224CFCD05E5B9D4AB725186EF44DB7F1EEDD73E052DE611F944882561C282D766E0FE1693C4D1B2DB4AB5AC1CA59E508C828C8B251E6D2A00B99952C9364094CECFEDB08CA80B3529F6BBC46BAF02F2F3333C9FA1971AE6F39BAE00C9D1BD09A0C0F7A2A59E7B0C98E257648C72D15E7A65CBFBC39479104CBF89994F07B43F343C5034884EFB4AA65152C51CD44D68B54507FA8C14E03EBC9C3795DC8BF7EC433155F6979E65E1E5498BFE4787B48665FFB41D18432C6EC78D21A524710FB06E5D05FEBF2002BD831A592F58AA4F82A5F9DD3C015144116C89B70980DA0098C9671D77172B06C033AB8992C6CE626CCAE44BD268AD411AF0D1931DB727EF34EC304DBBE797357FF0A86',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(17,'b8a334e01b9940b88f48306bfd6f2b73',60,61,1,X'7D52407240F1305F9F76FD77C0E5CEDBE521AD868378BC1218B4E488C4BCC1580E3EF0F7DFC8D94F6C4242B23635761796D597C55D8D0E7589DAB613EDF2FC144C8B36D1EB235C80DD49570781C016578F7A499BA2DE75AFD78ABAAEA2ECC24A9DD1FF5CF5B44C20F5F102474F1F17401F3550C0AF6CD80A85F6C79C94E3B63689C3B05EF938C6A08FAD51F22551FD8DEA946B8133DA15692C7F10044D03716D9AB321AA0FB25C5F66B026FAFAAE0C3C379D1094ED07CFF74086ED4751243CBE08BA2067D999063E0FFF99120DB90302C6389BC850C9F71C6E329C61CDF06C998F02CBBC0918ECE7C474468A5B872E0AD551CCA433F4DC8446F3738165F935DAF4480D9D8C4B5859EF7BAAD29B30E7195865ABD039AC106D6BF7560394CFB5293236C11CE1F494EE4BAA155CA02BAB80A3C1675A031BF91FF37073B72DF150DB15ACA536B4D78F01FF51D99A7BF075CD12DDCC37FCBEFDF57205DD159EE1CFD6B09C304D6DE99F73E073B8F0480473ADD40BDD51A8F1D6A385278EA48D33BBC30CE424C24729D992B7926AE7E0AA3EBC4A53D5B510453B2A3157FC3979BED835BB92AF82B819B0C1EB278B881936247181FA7A854D713A89C751B57B393E732444065FD5E322E31186FC583AB5C3CB188BF86159970352D675CC6C6D053D9B84387A4D0A388C229E32501C8F30E1CE5E14505F3A8AB4AB353F0350102545D71EA2CE45FCCF2631E86BA36D1090C608095E862A78B45B6DAED66741351945F83F504CECB8E355FBF9116562A71F9079B1E7C5C76F8866D662B63C23E332BD9D977B4BC8D639B83B5BBDAC4F1A1DD0CA40049839D608AF0F6C50F47E782DA979A3E8789A0CFC313773A0F904E943030E15316B8E64859C736DC7CFC8717A8DE577',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(18,'8b836c086c794f6cbff8270e7a899289',62,62,0,X'ED4E6E7CE3BD8D5D5A035C9C2B5E80804697B8F7E9F9F2ABC93BF3B35D7A8E127BEF104F4115D4BE755D4BF1BC7D89081C065ADA2C46B3E65E22F8E2F9CBBD07F51A48B508F26726F1849D5FE6D774B6F01E9867D77C0818EE380A48BD2C5AADCBA7C5F85A4D46BBF644EB8CB6186E756A0CB4C8EFD485934A13479F041728F452D24FD52D140E2F4F6619DFABDBEF539417DFD3EFAF31E78C9485E9F36545B1DC62DECF2B15BD1F5D1BE4BEC6C08EEBF70F32EB5344B700B0F36E5C319399F59A7E845CD74862E997BA353B4B0A68E3FDBB5A9DACEA484E2C0C61BE146B7A839EB6E60D283257E7D8799D55EA576AEF021093CAA7560C4C59F62A76837796D7F930608E18D99EA6E977BB939F7E647F00C400549410B9C8E13889A39E914448671DB91A5EED2ECA7B9EBD5DEC70666A29159F85DA82D28F49554312FABEB83237832F3D5CC28D7AC683BEE4B7448CC16EC72BCD64A817B857C8D8158D982CECA322A569387534DC5857FBFA1D0A2118C478233941C272C24B846A3C5929C4734EBD3B20A436A08049820FC84F503B95C03C87B5DECD2DB9BF2E6FBC80DF69F415309D9412D40AE50E132CD1E25167244D5D3F8047E96FC87140CA3FBE4E5E1D4D95BCCECA7B0D6A57BFD52367296899D043CD887A82190767990E81427AD619D664F2DCBEF022CE1B1599D6BC0ABB71EAC68EA34CD57515C21A7277A8160C82BC7781FE7701E3A9CCF87CD1A74E977DA4FEDC4F61520F026A82D8D0D0173182AD87A23BC1FB0C07DD9D6BEC1ED51CC3B41F3ED52A36D2F579A46D9D00ABA83130585AC3E328155C180A394058F224CD44FD36D45F778C842B46DF00FF27CF03E1AE9E50EBD390D7635C9D3F98F17B0992273DE554D534585CD8147F941E43F8',NULL,NULL);
INSERT INTO "dgs_chunks" VALUES(19,'97ed103a67cc4d679e5d5093f315d967',NULL,NULL,0,X'EDB7B2772F9F2D88CB1E59B52A3727EC2E3DC13D11307CABFF5779191CD645FEA132CB25DFD7910798897B0B0D6221FD1D57B2D9C69457A7660EFB6464854DD923FCFC3785A6646F69AA004B207AE65ED0DD819904EC5BAA58DEFC826A3E3E47CD3A0810A230F27DE31ACB441776F325DF0E5A8EE6CF9EF5F0E8CF696C7401E6733309024D3AE69966BE5BD301F7F6A6A62DA0294330D4B95E9A9C6040522F9EC9B34CC32E36368B5938DF1B0E68FEB10E7FC127CE30608D73A77B482F5A6F8DB2D34108605992C0429F009BB24669BBE4DCE3BF107A1D3AEE09837514D18829BB0898B188B3E9BEEDC9419E156E348A12027F646B66422B51A0375A548A9A423AF2B4C3AD383512CD0D92013A54B45C66471225EDB0732C3B57EE6D5E5641957BB0AEDC1D87B54FDB8BE810CF50227BEC6249C722642FD35383139878BCD45E14C44F893B59997408DCC015D1A53E6A8662039EB2B984C70C1F926318DFFFB37739C61519692C7ECAABBEF01F98F65C3F3CB745F93A6BFADC9FD6F620A89374CEA999E3D54FD96619A1E1AA35B6A233A46A99648020A111739C88F343E3240C',NULL,NULL);
CREATE TABLE dgs_contexts (
	name TEXT NOT NULL, 
	prune_delay DOUBLE, 
	prune_delay_from TEXT, 
	PRIMARY KEY (name)
);
INSERT INTO "dgs_contexts" VALUES('crm',60.0,'dag');
CREATE TABLE dgs_doubtful_parents (
	item INTEGER NOT NULL, 
	parent INTEGER NOT NULL, 
	is_rival BOOLEAN NOT NULL
);
INSERT INTO "dgs_doubtful_parents" VALUES(58,57,0);
CREATE TABLE dgs_doubts (
	resource INTEGER NOT NULL, 
	place BIGINT NOT NULL, 
	item INTEGER NOT NULL, 
	why TEXT NOT NULL, 
	dismissed BOOLEAN NOT NULL
);
INSERT INTO "dgs_doubts" VALUES(9,4283482950093869277,24,'differs',0);
CREATE TABLE dgs_edges (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	child_block INTEGER NOT NULL, 
	parent_block INTEGER NOT NULL, 
	only_parent INTEGER, 
	slots BLOB NOT NULL
);
INSERT INTO "dgs_edges" VALUES(1,0,0,NULL,X'09020A030B040C050D060E07');
INSERT INTO "dgs_edges" VALUES(2,0,0,NULL,X'10091002110A1103120B1204130C1305140D1406150E1507');
INSERT INTO "dgs_edges" VALUES(3,0,0,NULL,X'1702180319041A051B061C07');
INSERT INTO "dgs_edges" VALUES(4,0,0,NULL,X'1E021F032004210522062307');
INSERT INTO "dgs_edges" VALUES(5,0,0,NULL,X'251E261F2720282129222A23');
INSERT INTO "dgs_edges" VALUES(6,0,0,NULL,X'2C022D032E042F0530063107');
INSERT INTO "dgs_edges" VALUES(7,0,0,57,X'3A39');
CREATE TABLE dgs_export_groups (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	request TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	decision TEXT NOT NULL, 
	chosen TEXT NOT NULL, 
	row_count INTEGER NOT NULL, 
	about BLOB NOT NULL
);
INSERT INTO "dgs_export_groups" VALUES(1,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'641E00DE81338E28A30EA90AD8382F0C05E606F2405DFDC25FF652752A4BFA6EBB13912691C26FA7472975E066A08CD82CCCADB34CEBF8324653184A9D5FB715ACF0972888A935A8EA01E85435B9BF4AC8B7CBAE6401DCFB6DBDE120727FBCAF5654B67A2E48493BBBBF6969EE96FEDFD10800E54E97322FAC6CB4CCA1AE86E2F75423DA372E6E85FECE67D0FB6B50734DA6AA8B701FF3279291D1EB4CB6370AD97BA18A1858A8BC944E4113CC7B7130C1EFC8597A55964F76C473E3D613E549A0225B2D190E61526077182F7085F2A165CC8893F5D693B3BBBB19D8B9152D6C2668D1E7CE28EA3C4233E62C2CE638683B1C7EFACB2CEC56797C263E56A5F3F8FB6C441E55F15202F060E73893C48591CC90877A60151D2510F10EDAD0E744C7E8A568C89933F2F6C1D13D561E56FF633FA76AA832060D59CD88DD1EFC5E752FE9C44E41DF601A08C591FCDF5C89206283598EE957A793009B898809D090DB9D5D6E64C0E3AD6C22EDE60D778212183C5DCA259E95E4987D90D76695288F649885E272E93114FC603394BF13B23AE05A809C8AEC4BBC159D8E12A1CA716B763D34416A24E7926DEF');
INSERT INTO "dgs_export_groups" VALUES(2,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'487B8DCD2FA0BF2644D4BDD021E84C62F7EFBA581D483EE4A0B1AFB888814545329A7D1EFCE73D359A73E35FEB194BB1F7C843E7C2101243CEF8092B008A3E86D9F7014967AE77673DE44A3F68571E879B7630592CC86F73B5501FA57B8806FDE998DAD455B613E4E9CB4C27AB6C44C15F1E5EC4C3CD20A4FA99FDAC30C82B2D83F7EC4F0154953E311516BA297EC9660C67E99603835B82F2C4214CFC9CD782EF3E7AB9131145D10DF84B0B730E3637A48663E40EFA22309B98AD76C360B716389BA83D9C25B9EE2B19F11FD05229B52C3D0BE5A4B20316E86A3F85DF31353FF9F4B0A76BDB58E24E2833A66ED0F528A6624D5779382A082B3810EDA3E7E2605F812156092D3BDC5094AD09860C98E074A805C53C0FB8409C5C9A8692B5100971949025B763D30C');
INSERT INTO "dgs_export_groups" VALUES(3,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'F4D6A4B0D8DF34B5DD92CDE97B49FD3328044E8D77E1B3A56EDE981D33C08E4EAC4D94B5C0A03F16C77EFB3687D001CED016FECBF000AF98682A8C51CDD1A7CE5030C026C32F377DD55A26C92097E0DC2EFFA98084E2C6382AB5A3554C06DDFEB80D56590662037A9D4E62006623FDCE735A50A18DBB1283B4ADBD5A8530A543389E0D8439873E384604285CA45CA1EB73B33CF8B2EFE8008801273BD65CA7CA0D4FAFCAF1E386344CFD081C7EBD8D6CA7B54B63E070CB1F720FF271C73119F3C25FA7FCE7CB85CA0556DF28C6CE2B9859AC40A011AC036108027420317CDDEC6357572E973F4D12C4CCFA17595323CD4A0972D36CC95A27D4600C8FEE98769CFF43BE81DFE75669A39F027B1B677749B26F2737617524304260EE62A9E9DCE9DAF94C2A5CF4B42D82DD0239F29F262F5D517E5D6D10BBA7C7C4FBE95304828ADBE1E0AE98251EAADEF308A9A480D883E9F4DB658215FC10A3BC4DCFA1E52E8CF172C65B604D6BE54D6B75C986F379054C1269A24041838BD8A1D861828A8300D1B60ACF467B794C9FDE77491C387B95134C7F2E863BFD4657ABA035E9AF67B8C81AD7A55859A158');
INSERT INTO "dgs_export_groups" VALUES(4,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'DDB36FD850B8A7BF430EEA12DA1C15DDE1B909CDD52DCBB956AE1E74075E9DF99C0FE93937576AAEE1C4287DE39ABB1B74BEE70D0853BE107D547A14855ACCE22350F136BE8A91A29149B6849DAF371D8E1A38FC57514EAA18BCF8E4D67F42827CB8AF24D1E6E2A0B120EC5659F9BF8C85E90126C81C6A670DE2D7F7A03793D9B7FFD34F7B9BB4C58B4351E36577D43E1CCE717865A566E190F45993F9431EAACDDC648A32CB21F40699B570FA00A146FE8E52E9E9296E70BE7901AF661E4A408BF39E813055C9B75A91E3943DC6D20944501B068509A1E13FD96A4B30752E418C127633C2A4412BBDFE9C4A5060A049537C963DCB4B1150B71E8E63F81C4EB6410D46E5015E2E063355A0E4E533731A0720150EA81BB7D475111D745BC1815CDB589853D11C1C36');
INSERT INTO "dgs_export_groups" VALUES(5,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'109EA799314E76E3BC537FCF7A076E36C6D6D378715164FDB25EB04B5EC3C8EC70410853599FE185899057DD15A5ABEA50DC84570DE33F1F8FC16AEACD61E36969D3D700F1893D4479D971C8D797F7B34DE931D786F853BF614EBB9510387FC78FC1F31D8C10D8DB28357A19582FF93ACA80CCD40947383B1F7DFE8BD055C2DC6315DE4D2705FE86C10EB290452623837A2D13F5D2F90A5BFF038EBC3FFF5EBECBFBB03F2D07DA71B51BAE667EC96C022A92C6B6A8698250CE4617CE8F6FB3CDCD52A7C67070692E100D2B443C418D5EA86BC94B213BE0EEECB64D0F8853096186A4F67178C8354D69E000D4D57F739250BB102155BFE02101D0EA61C3785F13F2CA9C72856F57AE365566BD1235F2582BE66129F467398650C89685C35A055B6959C25E5D9E9BDDFAFC909B053636AD0F6BF5B8152D92C31C0C2D1BDC14C405DC5EEBD274A1D460555F9AF6D6E7A0081F2779DDD1558879DADE69137ED0F729C03E2990C48D34D6829E839C0B029DBB5B3CEFB68B2A4D220CB27419F620990573E8636A96E9FDBD140902AF3BB76E95E5DA591BB3CDE2CC07178134E9B91758AF56378BB9F51240');
INSERT INTO "dgs_export_groups" VALUES(6,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'168DBC44190CCBC7E728235DB259F9245BC1D0143C9BFED88909AC044C4784E106700579BE984A885170B96036D567CBF78381FC79E32217376B7160B5AA5ACF01AFA613FF507A6AB3B9E6D12CA6ACCDCDFE34758E7EECCBA83F1223103F66E790AA7EC497E7A4E2618CFD3697672EC7F62F5F1F650400B322FCB520EBEE46A652C4441B7FC7D2855C3418647B6B105E05BD3A76D5FAFB0FDCF92F934C504C118C4195A9743360C9977A5D3C8C33E9A3F7CC3102923AEAAAA250E3717941C8A07EA1BE6034BB2A58FB104C48EEA42EAF403C74332A9CC2B9A183824AEE0C6D5060301AC7A2F9FB75E3D52B4F5D276D49D4850AB7FB0A0D87A4ADAD083D169D29033DD83FA5301BAFE92ECAFB030A829F4AB376FB67FE9AD23D495A4001D4407092A72879EF0C7A1AF31FE5386B2B65C3152936A70B34BB112656DAF9BC296F2DD4E8ACBC62FCB781949F0D98B753BE07BD40223D1CDBFA574BAF75836F8C1677636CED802E7741C266B8B321A4EBAD29FC3E0662DF54D265C86434AFB2BBF46A29ACE39C86B0FDB299E570348464CA106F43EDD2895B4240E37C2D67EC9F8254DBD151C77BCF3D97');
INSERT INTO "dgs_export_groups" VALUES(7,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'9B06B64FE25DCA6F3127E841838F1232CA705E7D38FC5515208DA9D2EE5E26CF2D9413A96ACCC5C68F80273222D24B19A58E186FBD35DFDA98B2A6E43ABAB1587D16CCFEDBD5AAD78890208A17ACC769E123AE1188B2BBF3E96F063C86D0E933F6BC176BA95DF3308CA6D8FD66E89B25254DB80D2B108B7CDC025C0388B575804696C4E9FD67E94A6DF5AD9463ED78C48B3F07D5B4F569606B59581AA76074E8E2077F5BDDBE7C57C5A2D5FEFA4D028032055B8D13520F30C10788E43F8A37E327FF3168DFC2477458D74805E98743600035D895BC3924BDB242229413201C1C9ACE661FB55211777A2C80265F54237E81790C823FF8E4BB3340A6268F22EEF883FB321D5FFE43C0CD52283E832A681527CF071E1E109072C4DA730D43165A23C212586767C5E645D67A420498430B5C0E5007D48EEA386D24A23AD3D677F2AFDC271B5F6C675216B439BC52174589AB44DD3435A11C0685225732986CF98851B90866CBCBADE5C51129FF896A4BC524045556FFFE0C0EA7A1B6239944DF209E534FE9A5D1450FB4C2C5C9F5DFA4ECD3DD28F63F7984B984C6488230A7C078A9D8E9A18F8BEF9C32');
INSERT INTO "dgs_export_groups" VALUES(8,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'F9968FDF43D10C243065AAF5B0A7EC7EC63A47748BD86DC51EC753BC80268769AB1B251785DD14EAE22EAC715EE22971CBF13FC7B1EDC7B7459F195EA158F68A8A9F63D28DED9CE0DB6F6E2EE9ADB95109D56446A451622AF001222430678246FDAB885FECD769C92F62E86E569AD0D204AF9CF8361BC7A0FCADE773B0720FEEA50D76CFF901AD4077D10E00C2FD681CB7CE71CA51AA2D80515CBF71E811DB2421F1400B99C0BCCE1DA07898F7FBC6553DCDB2E57B6FD40D536D96A2B8CEAE91F824488BDD69935A2A4E631B6431D28180E0135F1E64DE8BDCB832F900367290F8C771E880A9386C88B866800B060C2B211402816D03476EDD5558B0524F1A20E4E18C3C5443D4B48EE3C4DD8437A4F55BDEC48938D3534D94C843E2DFA725E159AA1E1E977ADAA20885399CB58FC0740FC94719005D23690FED5A4A5C06580060011AEFD7011D3E493D4A93B1CED35A6B7208B57F349B69A9B4FD6103E123F9117BD49784433D7329F76B4C3119133976988B0F7942503FE45A12F0B432B249032BDFA79F508ECBD4002A50EA75FE440902AD44D4FDDC6A1FBC65E2F5FB0B8CF2C68784413EAFF3');
INSERT INTO "dgs_export_groups" VALUES(9,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'2A06EC4E0F406A52F06A13BEB6943DF8377631FADA6A2B288D8F1993DCC39FCC77C4BD78CD8D3D45CA4D80711F0FCBE65117DD7F11B313561B989C5C72474C071C265E34602847AEB01EAA9988C1479D61EB4B2EC6ABBF17AA1DAB929EE47ADD6E4AF66D14BE7E298B96769DE318D9F8CA3ABE6EE05BA53F580E8F74CFC269D6230B99A4C9D8C811A82E7EEBDA8E633AE83FC39BA06F8ECA3FF2C3D46523A43355454203C4EE968BAA8D424F729A03C412785C195E4B3F6B39EC295483CD91025E1ED6B5B96EE0CD7F373BCAAC41AAB28254C5810FF8D22B9C59E884A661143A951FEDD2AEEE4A6198F3116508F320C19A31E1B0480A8E3A23C1C7DA1657CCF9267C03FECAB4F63DB5C3E315864CC86949EC4115DAD3B3BADA98AEF01C06633E561B4D7E10C848C1');
INSERT INTO "dgs_export_groups" VALUES(10,'72e37f373fae4916b1ac752ab482419c','own','included','[]',1,X'1289CADE2406C1A9B0B4DA00F4A618B2CD9BF0CA8DFC010A65C0B2A5B3BE48E1BEE41123794710DB189594AFEE0F96C98E6E4F3AF3AA2A9752FCCD291F2864CE746056DC24B308B5F74B1A4978DE6DED1C3454CA08958668BA2F46F16995DB3D7BFA7DD64B4E274E6B459BE83C0073C23558355056E85D09B95AC75A8462FC8AFE73BB21547F6A951716AD3944005E91ED4316A7A26808A183873230E08AE19EF99B4CE5E2E6AA224BFE31ABB730CC4F6C83E333F34531DE94E746389A46151823EF0ED45862009349D9EBA14569D4CA2E0D662ABF59BF572652D7F53799F9591458FD5449EB36B4097A2D29B00739D6A6CD3004460C427959C78AF503519771F3EF9AEE050D2EEE4540E1E1F1C1899BF56D6FC71AAB822D4C4AC1A6EE9A1FC5670E0B2BDBB22F9624DE118446DC513E974B9508DA3B77E528950CA503A770743FDE558FE6EC1B6827283DA5E20908A5BF1F4AF05EA7A1F015AADC6519A64FD97FEACEC62C3A23ADE87DCD379748859BEB2C01D171B394A0DF483484D85572FB738667E6FF336EC5E333862E9036EAA44CFABFF99EC58CC7B68B3CAF2141166C1F80F8CD2960AB73');
CREATE TABLE dgs_export_pages (
	group_id INTEGER NOT NULL, 
	first_row INTEGER NOT NULL, 
	last_row INTEGER NOT NULL, 
	sealed BLOB NOT NULL, 
	PRIMARY KEY (group_id, first_row)
);
INSERT INTO "dgs_export_pages" VALUES(1,1,1,X'77E49E384D72E5966594B8DB4DA3AA7445186794F121A3AD727931AAB6F75904162206C5762CF61BF2C0A13431CE3610D743320E44A9D8A2BDF06E0DEDBA7953835A08C308D69E517006D0393D07A8D155EA3642EB0008DC');
INSERT INTO "dgs_export_pages" VALUES(2,1,1,X'C839E078D25F950C5C2D356006F7BFD973057A9A0906111807B118CEA6BBF53C94480BD762E4F0D4E92C6DE5197A32D1B40A0C7B678636850148520AE9266DB21395822E');
INSERT INTO "dgs_export_pages" VALUES(3,1,1,X'4AD19D768C4C520C95DACC119BCDCDE05BCAA8F17485BFC5C85591FE4463A26D93672EBCAB51588C18F78A2D63531DD66DDD86F2813617F7255C2E83D0034A219B83066620340EDC9F591965534AA0D869CE6F5F27907FDA35D1');
INSERT INTO "dgs_export_pages" VALUES(4,1,1,X'640277AF7E1FFF7EF9B35857ED16767A71225DEABE8FA1A1767EEFDF1EFD401BBD340C43EC9E7F7B8AF6973764FA53FD9D271E2BAE16FD76B567717177E6BFA62EF73849');
INSERT INTO "dgs_export_pages" VALUES(5,1,1,X'B4D0D4590F8E87B7102B81ED8E2E35FCB2895054C8A60805CC998A6AC30FE7708EDA61546B2C7330BDE8CE8EFA2370CD5DBAB24199C0F87A8D02D319C9FE17FCC5CE5B572C389D9E1CC761E8193E44D5C72E7E4B506A0B50');
INSERT INTO "dgs_export_pages" VALUES(6,1,1,X'205B75D560185EAAF667F5E1925EDF6B03DBBF1928B517264D962AAEE7DFEAA396934D5D53CBCFD26E18F4DC0507EC81828CBB6E41CD65C54906FB4D627EC0BC68BECB2F7C50F494A92FD973A95761D62C41E08D21A4B87F');
INSERT INTO "dgs_export_pages" VALUES(7,1,1,X'7C72043A1E685A8743354A524225D7B4DF4910165DECF8AE0C8C7C4E5CD24AC3C67C6996E76B4B1EBED3ADA16736C1A3');
INSERT INTO "dgs_export_pages" VALUES(8,1,1,X'32A209BEDC376B4B20C52ADFD32C706AB7EB3FDAFAE1544ECC0ADD59281A7000B362A4A2B66A7F893BD8C85B4FD01E61CF6282862617395A63BBCD854BEA083036850C99EC9C44FD43073D');
INSERT INTO "dgs_export_pages" VALUES(9,1,1,X'BF4AD229A528EC7ABA9E1B9954E9537FC1FEBFA1F95DC3AF08C322636F533BF93859CF30A7652089C87073EB6E367D2E2A63195E25455E8FD8B1C9D5E1994B4938D60CCE516F108C6E338ED2639ED889E09EC25222EE5A83');
INSERT INTO "dgs_export_pages" VALUES(10,1,1,X'298BDF51F9E1BB1AE05E288AE955E62986EBDDE4C02C34ADD31D3179B45E61E5DCFE83A30C13E4B4B29B8196C65DC8B9691160F21F291155AC6725E022E305634EF7B2B3B38B7DF2B6AA002F2EA7B98F46E74C360D63FEE04379FDE4154C066826AA1F3C214090F2ABEBBA047A0D3C0CB7DFF79E5EBF5269F0D62912DB8C1CEA3E25B639C0DF5BED307B087EEC97A76B1EB72663F19EE0E7218C0E8A99F2FBF0F305F2343C99CE83F2C2D5E1030AA6ECA5');
CREATE TABLE dgs_export_subjects (
	request TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	is_own BOOLEAN NOT NULL, 
	PRIMARY KEY (request, hash)
);
INSERT INTO "dgs_export_subjects" VALUES('72e37f373fae4916b1ac752ab482419c','aee169460980d20ae983743da0c4350d',1);
INSERT INTO "dgs_export_subjects" VALUES('72e37f373fae4916b1ac752ab482419c','b26456c09d8bc23cb344f2acef834f5e',1);
CREATE TABLE dgs_exports (
	id TEXT NOT NULL, 
	reference TEXT, 
	reason TEXT, 
	requested_by TEXT, 
	due TEXT NOT NULL, 
	state TEXT NOT NULL, 
	kinds TEXT NOT NULL, 
	withhold TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	keep_days DOUBLE NOT NULL, 
	subjects INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	row_count INTEGER NOT NULL, 
	undecided INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	gathered_at DOUBLE, 
	expires_at DOUBLE, 
	downloaded_at DOUBLE, 
	asked BLOB, 
	summary BLOB, 
	items TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_exports" VALUES('72e37f373fae4916b1ac752ab482419c',NULL,NULL,'officer','2027-02-02','ready','["email"]','[]',1.79888968863398265841e+09,30.0,1,1,10,0,0,1.7988896887854917049e+09,1.80148168878549170494e+09,NULL,X'8FDD8290CC747286C4FA7428FAF2C4A7510C03058249959D3D2F4D23A50E3ACEEFAF169779175451356D6223FFCB3DAD49B8C041090453C17900FF648ED163E52B9824242B6413BED2B54CF3DF35A53D74DBCBAEC25983D05CFE2846F46BD08F4C34E761481254BA16A383242453A0557E557DE89971415F6FC160172A939B3CAAB2DF2818505B02ED0DF846F231E61F99A53CFE016DDA0E3B0CFCFC9A8D031589A7431EA48D81B6',X'1412585383C49DB4F82391F6C998A16367E47098DDC545C08218362F1EB2B6B0998D1410CF3D49094ABD5CE3FDCA667B4FA8C8C7DB2A8702328E057093698739764F3CCCCD4C003F2FA5326E98FDE814F819EE43F912F7B8316F7D2BF526F8865FBA99EF3423012EDAAE59CEB87F00E16D007E92266E3752CA2C81AEAFD2F4EB8F2E9EAEF8E9B1F985861B9E7B1CE3EC4CEA2DF13DC4355C61700D51F451286BB7DB8365DE79C672744023CC4A688B8449E183D5873067633501FA65DB32C82EA0F98D12903EE60A4D92BC6B8161146C873875D5A55B70FF5F1C533F07FAB9331F9C0F001C8465BD8D412A01F6DE31985FC5508F715AEC0333FDBB3FADAF90925F4AAC095C0EC09F45AFA484E84EF4AD24137F97E7EF69DD584C77BF1B9516DE3579F2C73393EA0FDB809CDE22E4B5C2B9CAE59605E1E965F797F7931FA0EC389E198CAD94368E908DFD86A0675A195408C50B7C03ED0D4F69274061FBE9C4F2362F6D9D5B80306F22099D6C9F155492EAADFB594681DB08F2C62F1A1FA6638FEBCE57F3E80989A66AE4534C414032E54C7FB083798A14804D495F70BD3B30BFEAB1218EB6A2D3D8',NULL);
CREATE TABLE dgs_filters (
	id TEXT NOT NULL, 
	criteria TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_filters" VALUES('f','[{"filterID": "f", "cardinality": 1, "type": "*", "tag": "pii", "pattern": ".+", "replacement": "x", "action": "REPLACE"}]');
CREATE TABLE dgs_findings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	request TEXT NOT NULL, 
	store TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	server TEXT NOT NULL, 
	db_name TEXT NOT NULL, 
	schema_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	field TEXT NOT NULL, 
	accepted_by TEXT, 
	accepted_at DOUBLE, 
	reason TEXT, 
	subject_kind TEXT NOT NULL, 
	manner TEXT NOT NULL, 
	state TEXT NOT NULL, 
	row_count BIGINT NOT NULL, 
	holds TEXT NOT NULL, 
	described TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	found_at DOUBLE NOT NULL
);
INSERT INTO "dgs_findings" VALUES(1,'72291526-4049-4bc9-80dd-a83c6887170d','sqlite:<<warehouse>>','sqlite','<<folder>>','<<warehouse>>','','accounts','id',NULL,NULL,NULL,'customer','whole','blanked',1,'[]','{"conn_id":"warehouse","table":"\"accounts\""}','',1.79888968726596403121e+09);
INSERT INTO "dgs_findings" VALUES(2,'72291526-4049-4bc9-80dd-a83c6887170d','sqlite:<<warehouse>>','sqlite','<<folder>>','<<warehouse>>','','complaints','sender','test',1.79888968739633035658e+09,'It is not what this is about','email','whole','accepted',1,'[]','{"conn_id":"warehouse","table":"\"complaints\""}','',1.79888968726596403121e+09);
CREATE TABLE dgs_frontier (
	item INTEGER NOT NULL, 
	revocation TEXT NOT NULL, 
	PRIMARY KEY (item)
);
INSERT INTO "dgs_frontier" VALUES(5,'2f0d0359-e2ac-4a3e-963b-b7303c1baf95');
CREATE TABLE dgs_gone_keys (
	batch TEXT NOT NULL, 
	kept_until DOUBLE NOT NULL, 
	entries BLOB NOT NULL, 
	PRIMARY KEY (batch)
);
INSERT INTO "dgs_gone_keys" VALUES('52fab503be584a04af51555b1e7f5387',1.8066656885815036297e+09,X'CC64FC3CAA3858AB000000000000F07F');
CREATE TABLE dgs_guarded (
	resource INTEGER NOT NULL, 
	PRIMARY KEY (resource)
)
 WITHOUT ROWID

;
INSERT INTO "dgs_guarded" VALUES(11);
INSERT INTO "dgs_guarded" VALUES(12);
INSERT INTO "dgs_guarded" VALUES(18);
CREATE TABLE dgs_held (
	item INTEGER NOT NULL, 
	hold INTEGER NOT NULL, 
	PRIMARY KEY (item, hold)
)
 WITHOUT ROWID

;
INSERT INTO "dgs_held" VALUES(4,1);
INSERT INTO "dgs_held" VALUES(11,1);
INSERT INTO "dgs_held" VALUES(18,1);
INSERT INTO "dgs_held" VALUES(25,1);
INSERT INTO "dgs_held" VALUES(32,1);
INSERT INTO "dgs_held" VALUES(39,1);
INSERT INTO "dgs_held" VALUES(46,1);
INSERT INTO "dgs_held" VALUES(53,1);
CREATE TABLE dgs_held_back (
	item INTEGER NOT NULL, 
	resource INTEGER NOT NULL, 
	hold INTEGER NOT NULL, 
	PRIMARY KEY (item, resource, hold)
)
 WITHOUT ROWID

;
CREATE TABLE dgs_held_frontier (
	hold INTEGER NOT NULL, 
	item INTEGER NOT NULL, 
	PRIMARY KEY (hold, item)
)
 WITHOUT ROWID

;
CREATE TABLE dgs_held_resources (
	hold INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	server TEXT NOT NULL, 
	db_name TEXT NOT NULL, 
	schema_name TEXT NOT NULL, 
	name TEXT NOT NULL
, tail_tags TEXT);
INSERT INTO "dgs_held_resources" VALUES(1,'sqlite','<<folder>>','<<shop>>','','people',NULL);
CREATE TABLE dgs_held_subjects (
	hash TEXT NOT NULL, 
	hold INTEGER NOT NULL, 
	role TEXT NOT NULL
, former BOOLEAN);
INSERT INTO "dgs_held_subjects" VALUES('2137a5d1bde9901ce5e5db2c98be99e4',1,'named',NULL);
INSERT INTO "dgs_held_subjects" VALUES('22bc1ea197d9ba0e97773a60c4ccca67',1,'linked',NULL);
CREATE TABLE dgs_history (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DOUBLE NOT NULL, 
	status TEXT, 
	action TEXT NOT NULL, 
	context TEXT NOT NULL, 
	custodian TEXT NOT NULL, 
	from_custodian TEXT, 
	dag_id TEXT, 
	run_id TEXT, 
	task_id TEXT, 
	map_index INTEGER NOT NULL, 
	resource INTEGER, 
	revocation TEXT, 
	reason TEXT, 
	first_item INTEGER NOT NULL, 
	last_item INTEGER NOT NULL, 
	count INTEGER NOT NULL, 
	ids TEXT, 
	parents TEXT, 
	first_parent INTEGER, 
	last_parent INTEGER
, unverified BOOLEAN);
INSERT INTO "dgs_history" VALUES(1,1.7988896862563388347e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run1','read',-1,1,NULL,NULL,1,7,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(2,1.79888968627732896807e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run2','transform',-1,NULL,NULL,NULL,8,14,7,NULL,'7',1,7,NULL);
INSERT INTO "dgs_history" VALUES(3,1.79888968629198741917e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run3','transform',-1,NULL,NULL,NULL,15,21,7,NULL,'[[8,1],[9,2],[10,3],[11,4],[12,5],[13,6],[14,7]]',1,14,NULL);
INSERT INTO "dgs_history" VALUES(4,1.79888968632559752463e+09,'STORED','stored','crm','airflow',NULL,'dag','run4','customers',-1,2,NULL,NULL,1,7,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(5,1.7988896863564858437e+09,'STORED','stored','crm','airflow',NULL,'dag','run5','accounts',-1,3,NULL,NULL,1,7,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(6,1.79888968639923071861e+09,'STORED','stored','crm','airflow',NULL,'dag','run6','typed',-1,4,NULL,NULL,8,14,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(7,1.79888968642784571644e+09,'STORED','stored','crm','airflow',NULL,'dag','run7','joined',-1,5,NULL,NULL,15,21,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(8,1.79888968645506191253e+09,'STORED','stored','crm','airflow',NULL,'dag','run8','file',-1,6,NULL,NULL,1,7,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(9,1.79888968648614549637e+09,'STORED','stored','crm','airflow',NULL,'dag','run9','folder',-1,7,NULL,NULL,1,7,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(10,1.79888968650330185886e+09,'STORED','stored','crm','airflow',NULL,'dag','run10','push',-1,8,NULL,NULL,1,7,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(11,1.79888968654681539538e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run12','copy',-1,NULL,NULL,NULL,22,28,7,NULL,'21',1,7,NULL);
INSERT INTO "dgs_history" VALUES(12,1.79888968655361866947e+09,'STORED','stored','crm','airflow',NULL,'dag','run12','copy',-1,9,NULL,NULL,22,28,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(13,1.79888968659065079684e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run13','filter',-1,NULL,NULL,NULL,29,35,7,NULL,'28',1,7,NULL);
INSERT INTO "dgs_history" VALUES(14,1.7988896865998606682e+09,'RECEIVED','received','crm','partner','airflow','dag','run14','receive',-1,NULL,NULL,NULL,36,42,7,NULL,'7',29,35,NULL);
INSERT INTO "dgs_history" VALUES(15,1.79888968661290359497e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run1','to_objects',-1,NULL,NULL,NULL,43,49,7,NULL,'42',1,7,NULL);
INSERT INTO "dgs_history" VALUES(16,1.7988896868847475052e+09,'REVOKED','erased','crm','airflow',NULL,'dag','run17','hook',-1,NULL,'72291526-4049-4bc9-80dd-a83c6887170d',NULL,1,43,6,'[1,8,15,22,29,43]',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(17,1.7988896868847475052e+09,'REVOKED','erased','crm','partner',NULL,'dag','run17','hook',-1,NULL,'72291526-4049-4bc9-80dd-a83c6887170d',NULL,36,36,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(18,1.79888968694441080085e+09,'DELETED','verified','crm','airflow',NULL,'dag','run18','remove',-1,NULL,NULL,NULL,29,43,2,'[29,43]',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(19,1.79888968694441080085e+09,'DELETED','verified','crm','partner',NULL,'dag','run18','remove',-1,NULL,NULL,NULL,36,36,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(20,1.79888968696571636203e+09,NULL,'removed','crm','airflow',NULL,'dag','run18','remove',-1,8,NULL,NULL,1,1,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(21,1.79888968700201129914e+09,NULL,'removed','crm','airflow',NULL,'dag','run19','delete',-1,6,NULL,NULL,1,1,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(22,1.79888968702213907242e+09,NULL,'removed','crm','airflow',NULL,'dag','run19','delete',-1,7,NULL,NULL,1,1,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(23,1.79888968704670405385e+09,NULL,'removed','crm','airflow',NULL,'dag','run19','delete',-1,2,NULL,NULL,1,1,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(24,1.79888968706294560427e+09,NULL,'blanked','crm','airflow',NULL,'dag','run19','delete',-1,3,NULL,NULL,1,1,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(25,1.79888968706624388692e+09,'DELETED','verified','crm','airflow',NULL,'dag','run19','delete',-1,3,NULL,NULL,1,1,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(26,1.79888968708299684523e+09,NULL,'removed','crm','airflow',NULL,'dag','run19','delete',-1,4,NULL,NULL,8,8,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(27,1.79888968708649754526e+09,'DELETED','verified','crm','airflow',NULL,'dag','run19','delete',-1,4,NULL,NULL,8,8,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(28,1.7988896871012156009e+09,NULL,'removed','crm','airflow',NULL,'dag','run19','delete',-1,5,NULL,NULL,15,15,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(29,1.79888968710458922381e+09,'DELETED','verified','crm','airflow',NULL,'dag','run19','delete',-1,5,NULL,NULL,15,15,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(30,1.79888968711999392511e+09,NULL,'removed','crm','airflow',NULL,'dag','run19','delete',-1,9,NULL,NULL,22,22,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(31,1.79888968712329697608e+09,'DELETED','verified','crm','airflow',NULL,'dag','run19','delete',-1,9,NULL,NULL,22,22,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(32,1.79888968750777626043e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run23','read',-1,1,NULL,NULL,50,56,7,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(33,1.79888968750777626043e+09,'REVOKED','suppressed','crm','airflow',NULL,'dag','run23','read',-1,NULL,NULL,NULL,50,50,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(34,1.79888968755515289308e+09,'STORED','stored','crm','airflow',NULL,'dag','run24','revise',-1,10,NULL,NULL,51,56,6,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(35,1.79888968759396982192e+09,'STORED','stored','crm','airflow',NULL,'dag','run25','revise',-1,10,NULL,NULL,51,56,6,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(36,1.79888968759396982192e+09,NULL,'superseded','crm','airflow',NULL,'dag','run25','revise',-1,10,NULL,NULL,51,56,6,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(37,1.79888968762119221683e+09,'REVOKED','erased','crm','airflow',NULL,'dag','run26','hook',-1,NULL,'4c71e7e1-f59d-4b8c-955f-eee14124f68a',NULL,3,52,7,'[3,10,17,24,31,45,52]',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(38,1.79888968762119221683e+09,'REVOKED','erased','crm','partner',NULL,'dag','run26','hook',-1,NULL,'4c71e7e1-f59d-4b8c-955f-eee14124f68a',NULL,38,38,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(39,1.79888968763996481888e+09,'REVOKED','erased','crm','airflow',NULL,'dag','run27','hook',-1,NULL,'8e048c5a-87bf-493d-a992-1d3aa461a04b',NULL,4,53,7,'[4,11,18,25,32,46,53]',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(40,1.79888968763996481888e+09,'REVOKED','erased','crm','partner',NULL,'dag','run27','hook',-1,NULL,'8e048c5a-87bf-493d-a992-1d3aa461a04b',NULL,39,39,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(41,1.79888968770846986765e+09,'DELETED','verified','crm','airflow',NULL,'dag','run28','remove',-1,NULL,NULL,NULL,31,50,3,'[31,45,50]',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(42,1.79888968770846986765e+09,'DELETED','verified','crm','partner',NULL,'dag','run28','remove',-1,NULL,NULL,NULL,38,38,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(43,1.7988896877312128544e+09,NULL,'removed','crm','airflow',NULL,'dag','run28','remove',-1,8,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(44,1.79888968777326536179e+09,NULL,'removed','crm','airflow',NULL,'dag','run29','delete',-1,6,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(45,1.79888968779502224923e+09,NULL,'removed','crm','airflow',NULL,'dag','run29','delete',-1,7,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(46,1.7988896878224346638e+09,NULL,'removed','crm','airflow',NULL,'dag','run29','delete',-1,2,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(47,1.7988896878498578072e+09,NULL,'blanked','crm','airflow',NULL,'dag','run29','delete',-1,3,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(48,1.79888968785314321517e+09,'DELETED','verified','crm','airflow',NULL,'dag','run29','delete',-1,3,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(49,1.79888968786976718907e+09,NULL,'removed','crm','airflow',NULL,'dag','run29','delete',-1,4,NULL,NULL,10,10,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(50,1.79888968787317705152e+09,'DELETED','verified','crm','airflow',NULL,'dag','run29','delete',-1,4,NULL,NULL,10,10,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(51,1.79888968788688683505e+09,NULL,'removed','crm','airflow',NULL,'dag','run29','delete',-1,5,NULL,NULL,17,17,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(52,1.7988896878901863098e+09,'DELETED','verified','crm','airflow',NULL,'dag','run29','delete',-1,5,NULL,NULL,17,17,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(53,1.79888968790570187572e+09,NULL,'removed','crm','airflow',NULL,'dag','run29','delete',-1,9,NULL,NULL,24,24,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(54,1.79888968790912747385e+09,'DELETED','verified','crm','airflow',NULL,'dag','run29','delete',-1,9,NULL,NULL,24,24,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(55,1.79888968792387247087e+09,NULL,'removed','crm','airflow',NULL,'dag','run29','delete',-1,10,NULL,NULL,52,52,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(56,1.79888968792740249627e+09,'DELETED','verified','crm','airflow',NULL,'dag','run29','delete',-1,10,NULL,NULL,52,52,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(57,1.79888968794247555739e+09,'REVOKED','restored','crm','airflow',NULL,'dag','run30','recheck',-1,2,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(58,1.79888968800328707692e+09,NULL,'removed','crm','airflow',NULL,'dag','run30','recheck',-1,2,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(59,1.79888968800644516942e+09,'DELETED','verified','crm','airflow',NULL,'dag','run30','recheck',-1,2,NULL,NULL,3,3,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(60,1.79888968813914775848e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run33','read',-1,14,NULL,NULL,57,57,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(61,1.79888968817937636374e+09,'STORED','stored','crm','airflow',NULL,'dag','run34','guests',-1,15,NULL,NULL,57,57,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(62,1.79888968819393348696e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run35','read',-1,15,NULL,NULL,58,58,1,NULL,'1',57,57,NULL);
INSERT INTO "dgs_history" VALUES(63,1.79888968823709321023e+09,'STORED','stored','crm','airflow',NULL,'dag','run36','guest_list',-1,16,NULL,NULL,58,58,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(64,1.79888968829381036759e+09,'REVOKED','erased','crm','airflow',NULL,'dag','run38','hook',-1,NULL,'2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c',NULL,57,58,2,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(65,1.79888968833477425578e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run40','stage',-1,NULL,NULL,NULL,59,59,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(66,1.79888968835686826708e+09,'STORED','stored','crm','airflow',NULL,'dag','run41','write',-1,17,NULL,NULL,59,59,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(67,1.79888968836546826366e+09,'REVOKED','revoked','crm','airflow',NULL,'dag','run43','hook',-1,NULL,'17d6d65e-cd29-40ab-b23e-8ebce23dbedf',NULL,59,59,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(68,1.79888968841911578173e+09,NULL,'removed','crm','airflow',NULL,'dag','run44','delete',-1,17,NULL,NULL,59,59,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(69,1.79888968851328611376e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run46','tickets',-1,19,NULL,NULL,60,61,2,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(70,1.79888968855547904963e+09,'STORED','stored','crm','airflow',NULL,'dag','run47','write_tickets',-1,20,NULL,NULL,60,61,2,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(71,1.79888968857101035113e+09,'REGISTERED','registered','crm','airflow',NULL,'dag','run48','tickets',-1,19,NULL,NULL,62,62,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(72,1.79888968858310937886e+09,'REVOKED','deleted_at_source','crm','airflow',NULL,'dag','run48','tickets',-1,NULL,'0a31cf13-c5c2-4f63-a868-a40f20de210b',NULL,60,60,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(73,1.79888968883429789546e+09,'REVOKED','revoked','crm','airflow',NULL,'dag','run55','hook',-1,NULL,'905f34e8-7e52-4180-ba32-5c13f3ba35b6',NULL,6,48,6,'[6,13,20,27,34,48]',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(74,1.79888968883429789546e+09,'REVOKED','revoked','crm','partner',NULL,'dag','run55','hook',-1,NULL,'905f34e8-7e52-4180-ba32-5c13f3ba35b6',NULL,41,41,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(75,1.79888968889736342426e+09,'DELETED','verified','crm','airflow',NULL,'dag','run56','delete',-1,NULL,NULL,NULL,34,48,2,'[34,48]',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(76,1.79888968889736342426e+09,'DELETED','verified','crm','partner',NULL,'dag','run56','delete',-1,NULL,NULL,NULL,41,41,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(77,1.79888968893099570277e+09,NULL,'removed','crm','airflow',NULL,'dag','run56','delete',-1,6,NULL,NULL,6,6,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(78,1.79888968895685863493e+09,NULL,'removed','crm','airflow',NULL,'dag','run56','delete',-1,7,NULL,NULL,6,6,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(79,1.79888968898837375634e+09,NULL,'removed','crm','airflow',NULL,'dag','run56','delete',-1,2,NULL,NULL,6,6,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(80,1.7988896890063598156e+09,NULL,'blanked','crm','airflow',NULL,'dag','run56','delete',-1,3,NULL,NULL,6,6,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(81,1.79888968902525377274e+09,NULL,'removed','crm','airflow',NULL,'dag','run56','delete',-1,4,NULL,NULL,13,13,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(82,1.79888968903320264815e+09,'DELETED','verified','crm','airflow',NULL,'dag','run56','delete',-1,4,NULL,NULL,13,13,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(83,1.79888968904917526244e+09,NULL,'removed','crm','airflow',NULL,'dag','run56','delete',-1,5,NULL,NULL,20,20,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(84,1.79888968905279564855e+09,'DELETED','verified','crm','airflow',NULL,'dag','run56','delete',-1,5,NULL,NULL,20,20,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(85,1.79888968907058906555e+09,NULL,'removed','crm','airflow',NULL,'dag','run56','delete',-1,9,NULL,NULL,27,27,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(86,1.7988896890743978023e+09,'DELETED','verified','crm','airflow',NULL,'dag','run56','delete',-1,9,NULL,NULL,27,27,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(87,1.79888968911481785775e+09,NULL,'removed','crm','airflow',NULL,'dag','run56','delete',-1,20,NULL,NULL,60,60,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_history" VALUES(88,1.79888968911862349511e+09,'DELETED','verified','crm','airflow',NULL,'dag','run56','delete',-1,20,NULL,NULL,60,60,1,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE dgs_inspection_rests (
	store TEXT NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (store)
);
CREATE TABLE dgs_inspections (
	id INTEGER NOT NULL, 
	stores TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_inspections" VALUES(2,'[{"location":["sqlite","<<folder>>","<<warehouse>>","",""],"at":1798889687.3408914,"seconds":0.029411940999125363,"state":"inspected","reason":"","relations":7,"skipped":[]},{"location":["file","","","file","<<folder>>/files/people.csv"],"at":1798889687.370484,"seconds":0.006499477000033949,"state":"inspected","reason":"","relations":1,"skipped":[]},{"location":["file","","","file","<<folder>>/files/export/"],"at":1798889687.3772519,"seconds":0.0058203840017085895,"state":"inspected","reason":"","relations":1,"skipped":[]}]');
CREATE TABLE dgs_item_notes (
	item INTEGER NOT NULL, 
	note TEXT NOT NULL
);
INSERT INTO "dgs_item_notes" VALUES(5,'asserted');
CREATE TABLE dgs_item_states (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	block INTEGER NOT NULL, 
	count INTEGER NOT NULL, 
	members BLOB NOT NULL, 
	scope INTEGER NOT NULL, 
	status INTEGER NOT NULL, 
	marked BOOLEAN NOT NULL, 
	spendable BOOLEAN NOT NULL, 
	scrubbed BOOLEAN NOT NULL, 
	revoked_by_id BOOLEAN NOT NULL, 
	revoked_at DOUBLE, 
	deleted_at DOUBLE, 
	expires_at DOUBLE, 
	expiries BLOB
);
INSERT INTO "dgs_item_states" VALUES(629,0,6,X'A400801400000000000000000000000000000000000000000000000000000000',1,1,0,1,0,0,NULL,NULL,4.95248968625468635566e+09,X'7FF80000000000007FF800000000000041F2730FED6413327FF80000000000007FF800000000000041F2730FED6413327FF800000000000041F2730FED6413327FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF800000000000041F2730FED6DD2F07FF80000000000007FF800000000000041F2730FED6DD2F07FF800000000000041F2730FED6DD2F07FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF80000000000007FF8000000000000');
INSERT INTO "dgs_item_states" VALUES(630,0,18,X'005229400A90CA61000000000000000000000000000000000000000000000000',1,1,0,1,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(631,0,3,X'0000000020050000000000000000000000000000000000000000000000000000',2,2,0,1,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(632,0,1,X'0000100000000000000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.79888968905279564855e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(633,0,1,X'0004000000000000000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.79888968787317705152e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(634,0,1,X'0000000100000000000000000000000000000000000000000000000000000000',1,5,1,1,0,0,NULL,1.79888968790912747385e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(635,0,2,X'0000000004000100000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.79888968889736342426e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(636,0,1,X'0000000000020000000000000000000000000000000000000000000000000000',2,5,1,1,1,0,NULL,1.79888968889736342426e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(637,0,1,X'0000000000000010000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.79888968911862349511e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(638,0,1,X'0000000000001000000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.79888968792740249627e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(639,0,3,X'0000008000200400000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.79888968770846986765e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(640,0,1,X'0000000040000000000000000000000000000000000000000000000000000000',2,5,1,1,1,0,NULL,1.79888968770846986765e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(641,0,1,X'0800000000000000000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.79888968800644516942e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(642,0,1,X'0000020000000000000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.7988896878901863098e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(643,0,1,X'0000000800000000000000000000000000000000000000000000000000000000',1,5,1,1,0,0,NULL,1.7988896890743978023e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(644,0,1,X'0020000000000000000000000000000000000000000000000000000000000000',1,5,1,1,1,0,NULL,1.79888968903320264815e+09,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(645,0,1,X'4000000000000000000000000000000000000000000000000000000000000000',1,4,1,1,1,1,1.79888968883429789546e+09,NULL,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(646,0,7,X'1008040201402000000000000000000000000000000000000000000000000000',1,4,1,1,0,0,1.79888968763996481888e+09,NULL,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(647,0,1,X'0000000080000000000000000000000000000000000000000000000000000000',2,4,1,1,0,0,1.79888968763996481888e+09,NULL,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(648,0,2,X'0000000000000006000000000000000000000000000000000000000000000000',1,4,1,1,1,0,1.79888968829381036759e+09,NULL,NULL,NULL);
INSERT INTO "dgs_item_states" VALUES(649,0,1,X'0000000000000008000000000000000000000000000000000000000000000000',1,4,1,1,1,1,1.79888968836546826366e+09,NULL,NULL,NULL);
CREATE TABLE dgs_kept_items (
	item INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (item, version)
)
 WITHOUT ROWID

;
INSERT INTO "dgs_kept_items" VALUES(53,1);
CREATE TABLE dgs_kept_versions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	resource INTEGER NOT NULL, 
	file_name TEXT, 
	digest TEXT NOT NULL, 
	kept_at DOUBLE NOT NULL, 
	releases INTEGER NOT NULL, 
	data BLOB NOT NULL
);
INSERT INTO "dgs_kept_versions" VALUES(1,10,NULL,'7d63b8d13338b0d5a31436bec8ad286e',1798889687.58655,1,X'38FB7DB116117F30F77903EAE7AC79225FAD9C9CD33AD81D5F5501650D976044751DE617118601554D56147775A0A3B13242265AF33F1A37535F5253D8B4D3BB6B33C80E03C47990ACC617FCD79525B6235CFD067CF3EC88DC9499A9345D');
CREATE TABLE dgs_ledger (
	id TEXT NOT NULL, 
	next_item INTEGER NOT NULL, 
	handle_key TEXT NOT NULL, 
	secret TEXT, 
	secret_check TEXT, certificate_key TEXT, former_items INTEGER, former_placeholders BOOLEAN, sealed_handle_key BLOB, sealed_certificate_key BLOB, clear_in TEXT, unpacked TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_ledger" VALUES('de60953764bf485ab13536d41abf44f2',63,'',NULL,'3355e733946a8d5f625cc2830fa988ebafea4edcabaf1f5c842ba2e55aec2e29',NULL,NULL,NULL,X'140B6BAC2371A428AD633AE147980742446875A3F01A77AB378FEA84CC53FDE243EB4B80184ED8C01CCB9A260522CF2AA4567EC2E5E4236A2C8B160BA4E2BBD261742BB67E73A3D3',X'3329ABFA36493D88B7ACEE190D6DDD094BA41E6189AD64158751FA4056D1649AFACCC5F27E50821670A625011DF72DF6E57F43AB52D147D9B9C79619D9119B36FAF99B54ACB9C696',NULL,NULL);
CREATE TABLE dgs_legal_holds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	state TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	reference TEXT, 
	placed_by TEXT NOT NULL, 
	placed_at DOUBLE NOT NULL, 
	subjects INTEGER NOT NULL, 
	linked_subjects INTEGER NOT NULL, 
	unmatched_subjects INTEGER NOT NULL, 
	named_items INTEGER NOT NULL, 
	kinds TEXT NOT NULL, 
	resources TEXT NOT NULL, 
	released_by TEXT, 
	released_at DOUBLE, 
	release_reason TEXT, 
	released_items INTEGER, awaits_links BOOLEAN, 
	CONSTRAINT ck_dgs_legal_holds_state CHECK (state IN ('placing', 'active', 'releasing', 'released'))
);
INSERT INTO "dgs_legal_holds" VALUES(1,'active','a dispute',NULL,'counsel',1.7988896874736025333e+09,1,1,0,0,'["email"]','["sqlite:<<shop>>.people"]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_legal_holds" VALUES(2,'released','a dispute',NULL,'counsel',1.79888968824447274211e+09,1,0,0,0,'["email"]','[]','counsel',1.7988896883144512176e+09,'settled',2,NULL);
CREATE TABLE dgs_link_buckets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner INTEGER NOT NULL, 
	node INTEGER NOT NULL, 
	author TEXT, 
	entries BLOB NOT NULL
);
INSERT INTO "dgs_link_buckets" VALUES(1,0,1,NULL,X'D52FC3151DA9E267E656BF3613C1F929FA2C49AE7CC89183BA9263DD4B0EB0FD020000007BE0F436A0134D2651B43C8FD2811EC114836AEDCE2BBA3D14503A254B81AEF903000000EEA72F3D40E977B47E8947092A97377A269E7768FED07EA8D57C13814783210A03000000AEE169460980D20AE983743DA0C4350DB26456C09D8BC23CB344F2ACEF834F5E02000000269E7768FED07EA8D57C13814783210AEEA72F3D40E977B47E8947092A97377A0200000039C13987068EC664191584D254EFBBC6A5211FF830E5A1186C6AC954F3EB821603000000CC20278E56C3A3025AABD378437302CD5B22149615BCC2AB60E80B14C2034CCB030000005B22149615BCC2AB60E80B14C2034CCBCC20278E56C3A3025AABD378437302CD0200000022BC1EA197D9BA0E97773A60C4CCCA672137A5D1BDE9901CE5E5DB2C98BE99E402000000FA2C49AE7CC89183BA9263DD4B0EB0FDD52FC3151DA9E267E656BF3613C1F92903000000B26456C09D8BC23CB344F2ACEF834F5EAEE169460980D20AE983743DA0C4350D030000002137A5D1BDE9901CE5E5DB2C98BE99E422BC1EA197D9BA0E97773A60C4CCCA670300000014836AEDCE2BBA3D14503A254B81AEF97BE0F436A0134D2651B43C8FD2811EC102000000A5211FF830E5A1186C6AC954F3EB821639C13987068EC664191584D254EFBBC602000000');
CREATE TABLE dgs_link_kinds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	one TEXT NOT NULL, 
	other TEXT NOT NULL
);
INSERT INTO "dgs_link_kinds" VALUES(1,'customer','email');
CREATE TABLE dgs_link_reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	hashes BLOB NOT NULL
);
INSERT INTO "dgs_link_reviews" VALUES(2,X'85B5E5C60DFCF965A7530DF5088A6B65');
CREATE TABLE dgs_marked_sources (
	resource BIGINT NOT NULL
);
INSERT INTO "dgs_marked_sources" VALUES(19);
CREATE TABLE dgs_notice_deliveries (
	reader TEXT NOT NULL, 
	notice INTEGER NOT NULL, 
	channel TEXT NOT NULL, 
	PRIMARY KEY (reader, notice, channel)
);
INSERT INTO "dgs_notice_deliveries" VALUES('dag/notify',1,'mail');
INSERT INTO "dgs_notice_deliveries" VALUES('dag/notify',2,'mail');
INSERT INTO "dgs_notice_deliveries" VALUES('dag/notify',3,'mail');
INSERT INTO "dgs_notice_deliveries" VALUES('dag/notify',4,'mail');
INSERT INTO "dgs_notice_deliveries" VALUES('dag/notify',5,'mail');
INSERT INTO "dgs_notice_deliveries" VALUES('dag/notify',6,'mail');
CREATE TABLE dgs_notice_readers (
	name TEXT NOT NULL, 
	settled INTEGER NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "dgs_notice_readers" VALUES('events',0,1.79888968861275935174e+09);
INSERT INTO "dgs_notice_readers" VALUES('dag/notify',0,1.79888968861188244816e+09);
CREATE TABLE dgs_old_versions (
	item INTEGER NOT NULL, 
	resource INTEGER NOT NULL, 
	mark TEXT NOT NULL, 
	kept_until DOUBLE NOT NULL
);
INSERT INTO "dgs_old_versions" VALUES(59,17,'2',4.95248968841884899122e+09);
CREATE TABLE dgs_outcomes (
	dag_id TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	task_id TEXT NOT NULL, 
	map_index INTEGER NOT NULL, 
	context TEXT NOT NULL, 
	custodian TEXT NOT NULL, 
	began_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	error TEXT, 
	account TEXT, 
	PRIMARY KEY (dag_id, run_id, task_id, map_index)
);
INSERT INTO "dgs_outcomes" VALUES('dag','run16','check',-1,'crm','airflow',1.79888968664747190477e+09,1.79888968680629420275e+09,NULL,'{"counts": {}, "reads": [], "writes": [], "deletions": []}');
CREATE TABLE dgs_place_tags (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner INTEGER NOT NULL, 
	node INTEGER NOT NULL, 
	author TEXT, 
	entries BLOB NOT NULL
);
INSERT INTO "dgs_place_tags" VALUES(1,2,1,'99ed948e25c149a1bae70c5dc053f4d7',X'5B712E3900000000000000008747953E00000000000000007180FE3E00000000000000001F88A54B0000000000000000A65D73500000000000000000DFFD7B5400000000000000000DF0939C0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(2,3,1,'f0e85cd08bca48b781686ed9615d9f69',X'5B712E3900000000000000008747953E00000000000000007180FE3E00000000000000001F88A54B0000000000000000A65D73500000000000000000DFFD7B5400000000000000000DF0939C0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(3,4,1,'82939cf815c240138ec0a15104f29346',X'9C7CF2010000000000000000D1793B070000000000000000581E147700000000000000006DD8B9A70000000000000000A8A17DCF00000000000000006E86F0E0000000000000000013692CEC0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(4,5,1,'4c9a06c6eae94117b3069efd004b395e',X'5B712E3900000000000000008747953E00000000000000007180FE3E00000000000000001F88A54B0000000000000000A65D73500000000000000000DFFD7B5400000000000000000DF0939C0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(5,6,1,'982816c33d5247218b0bc1c4192cdf99',X'5B712E3900000000000000008747953E00000000000000007180FE3E00000000000000001F88A54B0000000000000000A65D73500000000000000000DFFD7B5400000000000000000DF0939C0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(6,7,1,'0bee28ad53e54f7f9c4fc01661e67a1b',X'5B712E3900000000000000008747953E00000000000000007180FE3E00000000000000001F88A54B0000000000000000A65D73500000000000000000DFFD7B5400000000000000000DF0939C0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(9,9,1,'run 1',X'5B712E3900000000000000008747953E00000000000000007180FE3E00000000000000001F88A54B0000000000000000A65D73500000000000000000DFFD7B5400000000000000000DF0939C0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(10,8,1,NULL,X'58DAE45600000000000000004F1614630000000000000000E73F706D00000000000000000E444E750000000000000000465940770000000000000000F119E5E60000000000000000');
INSERT INTO "dgs_place_tags" VALUES(11,10,1,'0737c2d9ba7a4fb9a2a4184505feaf47',X'5B712E3900000000000000008747953E00000000000000007180FE3E0000000000000000A65D73500000000000000000DFFD7B5400000000000000000DF0939C0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(12,10,1,'8626227381d542689b407c61f1406929',X'5B712E3900000000000000008747953E00000000000000007180FE3E0000000000000000A65D73500000000000000000DFFD7B5400000000000000000DF0939C0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(13,2,1,'3d8f5874c39a44d1bee4f04b0d0addef',X'8747953E0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(14,15,1,'7d67f80d3d414c1b8accf2ce34d71179',X'1F88A54B0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(15,16,1,'de26f5e32bbb46f7b197d80a0bebe49b',X'1F88A54B0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(16,17,1,'e3f23b325479474289ca449199aa1e3c',X'1F88A54B0000000000000000');
INSERT INTO "dgs_place_tags" VALUES(17,20,1,'7baf2ebcbb8944288a9d77ac5f98204d',X'5B712E3900000000000000001F88A54B0000000000000000');
CREATE TABLE dgs_purge_backups (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	target INTEGER NOT NULL, 
	place TEXT NOT NULL, 
	subjects TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL
);
INSERT INTO "dgs_purge_backups" VALUES(1,1,'{"table": "dgs_backup_5c41366480ca6ae0", "ids": null}','["39c13987068ec664191584d254efbbc6", "7be0f436a0134d2651b43c8fd2811ec1"]',1.79888968806435012815e+09,2.11424968806435012815e+09);
INSERT INTO "dgs_purge_backups" VALUES(2,2,'{"id": "82409c14064a4a9a985c001fd490f82d", "url": "file://<<folder>>/files/backups/", "conn_id": null, "server": "", "partition": "p", "files": 1, "ids": null}','["39c13987068ec664191584d254efbbc6", "7be0f436a0134d2651b43c8fd2811ec1"]',1.79888968810020565989e+09,2.1142496881002056598e+09);
CREATE TABLE dgs_purge_parts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	round INTEGER NOT NULL, 
	share TEXT NOT NULL, 
	ref TEXT NOT NULL
);
INSERT INTO "dgs_purge_parts" VALUES(4,4,'d9f5505df6352732ded6f4e8','');
CREATE TABLE dgs_purge_results (
	request TEXT NOT NULL, 
	target INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	removed BIGINT NOT NULL, 
	found BOOLEAN, 
	spared BIGINT NOT NULL, 
	releases INTEGER NOT NULL, 
	retry BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	detail TEXT NOT NULL, was_served BOOLEAN, late BIGINT, blanked BIGINT, cleared BIGINT, 
	PRIMARY KEY (request, target), 
	CONSTRAINT ck_dgs_purge_results_state CHECK (state IN ('owed', 'done', 'held', 'failed', 'unregistered'))
);
INSERT INTO "dgs_purge_results" VALUES('4c71e7e1-f59d-4b8c-955f-eee14124f68a',1,'done',2,1,1,0,0,0,1.79888968808905410764e+09,'',1,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('72291526-4049-4bc9-80dd-a83c6887170d',1,'done',2,1,1,0,0,0,1.79888968808905410764e+09,'',1,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('8e048c5a-87bf-493d-a992-1d3aa461a04b',1,'done',2,0,NULL,0,0,0,1.79888968808905410764e+09,'',1,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('4c71e7e1-f59d-4b8c-955f-eee14124f68a',2,'done',2,1,1,0,0,0,1.79888968811022543908e+09,'',1,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('72291526-4049-4bc9-80dd-a83c6887170d',2,'done',2,1,1,0,0,0,1.79888968811022543908e+09,'',1,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('8e048c5a-87bf-493d-a992-1d3aa461a04b',2,'done',2,0,NULL,0,0,0,1.79888968811022543908e+09,'',1,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c',4,'owed',0,0,NULL,0,0,0,1.79888968881501483919e+09,'',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('4c71e7e1-f59d-4b8c-955f-eee14124f68a',4,'owed',0,0,NULL,0,0,0,1.79888968881501483919e+09,'',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('72291526-4049-4bc9-80dd-a83c6887170d',4,'owed',0,0,NULL,0,0,0,1.79888968881501483919e+09,'',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_purge_results" VALUES('8e048c5a-87bf-493d-a992-1d3aa461a04b',4,'owed',0,0,NULL,0,0,0,1.79888968881501483919e+09,'',NULL,NULL,NULL,NULL);
CREATE TABLE dgs_purge_rounds (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	target INTEGER NOT NULL, 
	planner TEXT NOT NULL, 
	spec TEXT NOT NULL, 
	requests TEXT NOT NULL, 
	releases INTEGER NOT NULL, 
	began_at DOUBLE NOT NULL, 
	refs TEXT NOT NULL, 
	outcome TEXT NOT NULL
, is_whole BOOLEAN, is_recheck BOOLEAN);
INSERT INTO "dgs_purge_rounds" VALUES(4,4,'dag plan -1 ','{"resource": {"conn_id": "shop", "table": "visits"}, "subjects": {"email": ["email"]}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": null, "backup_folder": null, "custom": false}','{"72291526-4049-4bc9-80dd-a83c6887170d": 2, "4c71e7e1-f59d-4b8c-955f-eee14124f68a": 2, "8e048c5a-87bf-493d-a992-1d3aa461a04b": 2, "2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c": 1}',1,1.79888968881501483919e+09,'[""]','{"spared": {}, "kept": {}, "blanked": {}, "shared": {}, "blocked": {}, "waiting": {}, "held": "", "excused": false, "retry": false, "hidden": 0, "missing": false, "empty": false}',1,0);
CREATE TABLE dgs_purge_targets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	resource INTEGER NOT NULL, 
	ids TEXT NOT NULL, 
	spec TEXT NOT NULL, 
	dag_id TEXT, 
	registered_at DOUBLE, 
	seen TEXT, searched_at DOUBLE, search_failure TEXT, 
	CONSTRAINT uq_dgs_purge_targets UNIQUE (resource, ids)
);
INSERT INTO "dgs_purge_targets" VALUES(1,11,'','{"resource": {"conn_id": "shop", "table": "leads"}, "subjects": {"email": ["email"]}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": 3650, "backup_folder": null, "custom": false}','dag',1.79888968801697850231e+09,NULL,1.7988896880434689522e+09,NULL);
INSERT INTO "dgs_purge_targets" VALUES(2,12,'','{"resource": {"url": "<<folder>>/files/leads/"}, "subjects": {"email": ["email"]}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": 3650, "backup_folder": {"url": "file://<<folder>>/files/backups/"}, "custom": false}','dag',1.79888968801907563207e+09,NULL,1.79888968804553270341e+09,NULL);
INSERT INTO "dgs_purge_targets" VALUES(3,18,'[{"conn_id": "warehouse", "table": "gone"}, "guest"]','{"resource": {"path": "pad.json", "keep_days": 36500.0, "dgs_store": "notepad"}, "subjects": {"guest": ["guest"]}, "identifies": [], "sparse": false, "ids": [{"conn_id": "warehouse", "table": "gone"}, "guest"], "kind": "guest", "backup_days": null, "backup_folder": null, "custom": false}','dag',NULL,NULL,NULL,NULL);
INSERT INTO "dgs_purge_targets" VALUES(4,21,'','{"resource": {"conn_id": "shop", "table": "visits"}, "subjects": {"email": ["email"]}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": null, "backup_folder": null, "custom": false}','dag',1.79888968879928517344e+09,NULL,NULL,NULL);
CREATE TABLE dgs_purge_versions (
	request TEXT NOT NULL, 
	target INTEGER NOT NULL, 
	mark TEXT NOT NULL, 
	kept_until DOUBLE NOT NULL, 
	releases INTEGER
);
INSERT INTO "dgs_purge_versions" VALUES('',3,'1798889688.492455',4.95248968849245452868e+09,NULL);
CREATE TABLE dgs_quality_metrics (
	dataset INTEGER NOT NULL, 
	metric TEXT NOT NULL, 
	result INTEGER NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (dataset, metric, result)
);
INSERT INTO "dgs_quality_metrics" VALUES(2,'ff7834aa1ad505898f3b77a5f31e9686',1,7.0);
CREATE TABLE dgs_quality_results (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	dataset INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	dag_id TEXT, 
	run_id TEXT, 
	task_id TEXT, 
	map_index INTEGER NOT NULL, 
	result TEXT NOT NULL
);
INSERT INTO "dgs_quality_results" VALUES(1,2,1.79888968680326294903e+09,'dag','run16','check',-1,'{"score":1.0,"rules":[{"rule":"RowCount >= avg(last(3))","outcome":"Passed","metric":7.0,"metrics":{"Dataset.*.RowCount":7.0},"reason":null,"labels":{}}],"metrics":{"Dataset.*.RowCount":7.0},"warnings":[]}');
CREATE TABLE dgs_reads (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	resource INTEGER NOT NULL, 
	batch TEXT NOT NULL
);
INSERT INTO "dgs_reads" VALUES(9,2,'run 2');
INSERT INTO "dgs_reads" VALUES(10,22,'run 2');
CREATE TABLE dgs_receipts (
	batch TEXT NOT NULL, 
	source TEXT NOT NULL, 
	handle TEXT NOT NULL, 
	PRIMARY KEY (batch)
);
INSERT INTO "dgs_receipts" VALUES('e887b9f11330495396c87c0268feea4e','2e7479dc2f484f99bd6c97716b809ce6','{"dgs_handle":1,"ledger":"de60953764bf485ab13536d41abf44f2","batch":"e887b9f11330495396c87c0268feea4e","kind":"items","context":"crm","custodian":"partner","count":7,"made_by":"task ''receive'' of DAG ''dag''","item_type":"com.datashyft.pipeline.dataobjects.DatabaseRowData","conn_id":null,"signature":"04546be13c20bde9a01c998db92a2acf"}');
CREATE TABLE dgs_removed (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	resource INTEGER NOT NULL, 
	scope INTEGER NOT NULL, 
	manner TEXT NOT NULL, 
	entries BLOB NOT NULL
, kept_until DOUBLE);
INSERT INTO "dgs_removed" VALUES(1,8,1,'[["(assigned)"],["email","id","name"],null,false,[]]',X'ADBA3C7B60A88A28010000000000000054B2B141A2BAB8D6',NULL);
INSERT INTO "dgs_removed" VALUES(2,6,1,'[["id"],["email","name"],null,false,[]]',X'6FD165D80609C31D0100000000000000B4532C73FAD50935',NULL);
INSERT INTO "dgs_removed" VALUES(3,7,1,'[["id"],["email","name"],null,false,[]]',X'6FD165D80609C31D0100000000000000B4532C73FAD50935',NULL);
INSERT INTO "dgs_removed" VALUES(4,2,1,'[["id"],["email","name"],null,false,["email","name"]]',X'6FD165D80609C31D010000000000000082972970B251E12A',NULL);
INSERT INTO "dgs_removed" VALUES(5,3,1,'[["id"],["email","name"],[["email",null],["name",null]],false,["email","name"]]',X'6FD165D80609C31D010000000000000082972970B251E12A',NULL);
INSERT INTO "dgs_removed" VALUES(6,4,1,'[["amount","at","day","id","raw","token"],[],null,false,[]]',X'E58140ED448B33A30800000000000000B64BA843CC975813',NULL);
INSERT INTO "dgs_removed" VALUES(7,5,1,'[["id"],[],null,false,[]]',X'6FD165D80609C31D0F00000000000000DAED838BA7A146FA',NULL);
INSERT INTO "dgs_removed" VALUES(8,9,1,'[["id"],["email"],null,false,["email"]]',X'6FD165D80609C31D16000000000000003DE49F965A68E59B',NULL);
INSERT INTO "dgs_removed" VALUES(9,8,1,'[["(assigned)"],["email","id","name"],null,false,[]]',X'E932A4A5FBDE6B580300000000000000914579B6F32D47CC',NULL);
INSERT INTO "dgs_removed" VALUES(10,6,1,'[["id"],["email","name"],null,false,[]]',X'DD90C9590CFD713B030000000000000018511CCAEC68220C',NULL);
INSERT INTO "dgs_removed" VALUES(11,7,1,'[["id"],["email","name"],null,false,[]]',X'DD90C9590CFD713B030000000000000018511CCAEC68220C',NULL);
INSERT INTO "dgs_removed" VALUES(12,2,1,'[["id"],["email","name"],null,false,["email","name"]]',X'DD90C9590CFD713B03000000000000003B92605A5F7AF883',NULL);
INSERT INTO "dgs_removed" VALUES(13,3,1,'[["id"],["email","name"],[["email",null],["name",null]],false,["email","name"]]',X'DD90C9590CFD713B03000000000000003B92605A5F7AF883',NULL);
INSERT INTO "dgs_removed" VALUES(14,4,1,'[["amount","at","day","id","raw","token"],[],null,false,[]]',X'FC74D141A14D71500A00000000000000E845BFAE3BA9694B',NULL);
INSERT INTO "dgs_removed" VALUES(15,5,1,'[["id"],[],null,false,[]]',X'DD90C9590CFD713B110000000000000042F9B30962D711B2',NULL);
INSERT INTO "dgs_removed" VALUES(16,9,1,'[["id"],["email"],null,false,["email"]]',X'DD90C9590CFD713B180000000000000076D9DBE44AAF4600',NULL);
INSERT INTO "dgs_removed" VALUES(17,10,1,'[["id"],["email","name"],null,false,["email","name"]]',X'DD90C9590CFD713B34000000000000003B92605A5F7AF883',NULL);
INSERT INTO "dgs_removed" VALUES(18,2,1,'[["id"],["email","name"],null,false,["email","name"]]',X'DD90C9590CFD713B03000000000000003B92605A5F7AF883',NULL);
INSERT INTO "dgs_removed" VALUES(19,17,1,'[["id"],[],null,false,[]]',X'6FD165D80609C31D3B00000000000000DAED838BA7A146FA',NULL);
INSERT INTO "dgs_removed" VALUES(20,6,1,'[["id"],["email","name"],null,false,[]]',X'C20AA2F2CD30DD9D0600000000000000EFC9AC89FD79615D',NULL);
INSERT INTO "dgs_removed" VALUES(21,7,1,'[["id"],["email","name"],null,false,[]]',X'C20AA2F2CD30DD9D0600000000000000EFC9AC89FD79615D',NULL);
INSERT INTO "dgs_removed" VALUES(22,2,1,'[["id"],["email","name"],null,false,["email","name"]]',X'C20AA2F2CD30DD9D060000000000000046E727A77E79E3AF',NULL);
INSERT INTO "dgs_removed" VALUES(23,3,1,'[["id"],["email","name"],[["email",null],["name",null]],false,["email","name"]]',X'C20AA2F2CD30DD9D060000000000000046E727A77E79E3AF',NULL);
INSERT INTO "dgs_removed" VALUES(24,4,1,'[["amount","at","day","id","raw","token"],[],null,false,[]]',X'6FA843EB94F922DE0D0000000000000076FE85AB86915E24',NULL);
INSERT INTO "dgs_removed" VALUES(25,5,1,'[["id"],[],null,false,[]]',X'C20AA2F2CD30DD9D1400000000000000CC3D708ADBDAF34F',NULL);
INSERT INTO "dgs_removed" VALUES(26,9,1,'[["id"],["email"],null,false,["email"]]',X'C20AA2F2CD30DD9D1B00000000000000C31E7742007EE3E2',NULL);
INSERT INTO "dgs_removed" VALUES(27,20,1,'[["id"],["gone"],null,false,["gone"]]',X'6FD165D80609C31D3C0000000000000012CE0F1C71934CB3',1.80666568911481785781e+09);
CREATE TABLE dgs_request_holds (
	request TEXT NOT NULL, 
	hold BIGINT NOT NULL, 
	PRIMARY KEY (request, hold)
);
INSERT INTO "dgs_request_holds" VALUES('2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c',2);
CREATE TABLE dgs_request_identifiers (
	id INTEGER NOT NULL, 
	request TEXT NOT NULL, 
	sealed BLOB NOT NULL, 
	are_leads BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_request_identifiers" VALUES(1,'4c71e7e1-f59d-4b8c-955f-eee14124f68a',X'BB2F017DD6F9A2D45054FBC4F14D280CF655A965179F5E4084C90A523D2F110C99680CBB4106565CD0ABA07457A2DC31E9281BD1750E24A40C526C21D081CF65CD97614892E650E2FC7085AEDFB1157BF942EC1F41A699FE9791C548F6AFE8CEEC9A534212488980417EAD205DC8E9C724427909514FD3DA3284F07FCF5BA3280BF237CD897FE57C2164905F3B7031738E7E9B579A88277A28D626E6914B838CBA3AFF0286F64D83',0);
INSERT INTO "dgs_request_identifiers" VALUES(2,'8e048c5a-87bf-493d-a992-1d3aa461a04b',X'CBDD487F3CD24FACBA06206CB9B849741A4F85614CAC3130B32D54B09E8D6BF955969F2C2C18852F0091A803EEE3E42E5AC9BC129F41AC796176DF9B49D27F09EDB28CC99A283F611E8458005D11FEEF9951D847346F61C6643BA6050161B369C8DE0F7E447966BDDA125B49E646D6368B34ACD9A900FC8B2900FB99BA06BAF377EC6394FBFB24FA9D83D576AD34C7C741E9CD251C46A25B291FA2040E5AAD249CCB5CDC23EC0122',0);
INSERT INTO "dgs_request_identifiers" VALUES(3,'4c71e7e1-f59d-4b8c-955f-eee14124f68a',X'48472B26C29D220E4B8F286AECC46B53759E91BE3EFA49A1D00A480FDF6BAE07723A303E1176FE8A89DE8A787F9637FCA57BE2109FE44EEE0921F3E90C249E546B7358404D271DA511F15D72233A30EC6043C6769C5A0D08405536A0B8F4B6D4DE5996063ABB23E30A34F1C6A50647B6B1ECA5E9DEA9DEA1CD2211E14AF594180A45E2F2BDE0F5962A24C8D4CCDD9FDBB284674FF8F9556D7B02B3B5064A0A5D1490379E92981342',0);
INSERT INTO "dgs_request_identifiers" VALUES(4,'8e048c5a-87bf-493d-a992-1d3aa461a04b',X'6D807D8AB684977BF84A12F504D1D2BF020BAB56A37BD59F43AA35D64A2FA2425E777B81780032C253252E93C8B789394AAB0C42FE8E240E952B6CBDD3E2FF97F14827024163E4B26B46B8DC7618490E7B0AD2E806071AA0515C6E6454FEF9DF4F956C52949A9BD732F23C93EE9E01BC7C329FF6CED422F96088CD872187D0D998B19E77A2D459076F74048A53E7F39BCE004501051BDE605AA52F21B6EEFC40C4751375856E1FBA',0);
INSERT INTO "dgs_request_identifiers" VALUES(5,'72291526-4049-4bc9-80dd-a83c6887170d',X'05B6C84FA28639D6009DD827F7A1B3303C78BBA65439860E11ED9C41B2A0744511701222A231E798DA1EB15A00EB5BE314387E20CC0D1AE8FB47A15338D16718B8FC00889747579538B4E50019D3EF12CFF36CE5A4D3119575F092AE100AE5E3E0D0A8C45ECD2881E61BF73B6A603B27F6158103F3FEE8571E92E4169139F71438320428904F141BAC94C5740F54262EFDF746FF8E3245FC4668E6E394C0F47C324AED583ED11D73',0);
INSERT INTO "dgs_request_identifiers" VALUES(6,'2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c',X'36B10F372284177E9AB5A8DE9049CD893E6FF8C5305BB0DE0D3959F7BE05AFEA461E51812DF821F1A4BBDD04E834D949B72A26B073239D4D9F6877AA06CCA421CF7EDBFEECB811F466A891B8763BB67D7C45380AC26810B364826AD89BC418E0B341443F4ACA25C0D5F96DF1DD23B80729B00E60A46F05CC05A8EDC21303762B44CC58D9B5FCED4E1D47F46C94BC712813DBECB7465D921DE356C5038BA77C5416BE95B0688E249A',0);
CREATE TABLE dgs_request_inspections (
	request TEXT NOT NULL, 
	inspection INTEGER NOT NULL, 
	basis TEXT NOT NULL, 
	PRIMARY KEY (request, inspection)
);
INSERT INTO "dgs_request_inspections" VALUES('72291526-4049-4bc9-80dd-a83c6887170d',2,'[2,0,0]');
CREATE TABLE dgs_request_items (
	request TEXT NOT NULL, 
	first_item INTEGER NOT NULL, 
	last_item INTEGER NOT NULL, 
	ids TEXT
);
INSERT INTO "dgs_request_items" VALUES('72291526-4049-4bc9-80dd-a83c6887170d',1,43,'[1,8,15,22,29,36,43]');
INSERT INTO "dgs_request_items" VALUES('4c71e7e1-f59d-4b8c-955f-eee14124f68a',3,52,'[3,10,17,24,31,38,45,52]');
INSERT INTO "dgs_request_items" VALUES('8e048c5a-87bf-493d-a992-1d3aa461a04b',4,53,'[4,11,18,25,32,39,46,53]');
INSERT INTO "dgs_request_items" VALUES('72291526-4049-4bc9-80dd-a83c6887170d',50,50,NULL);
INSERT INTO "dgs_request_items" VALUES('2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c',57,58,NULL);
CREATE TABLE dgs_request_notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	request TEXT NOT NULL, 
	sort TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	things INTEGER NOT NULL, 
	mark INTEGER NOT NULL, 
	facts TEXT, 
	awaits_inspection BOOLEAN, 
	CONSTRAINT uq_dgs_request_notices_sort UNIQUE (request, sort)
);
INSERT INTO "dgs_request_notices" VALUES(1,'2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c','due_soon',1.79888968860773086544e+09,0,0,'{"kind":"due_soon","request_type":"erasure","request":"2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c","due":"2027-02-02","decision":null,"count":null,"outcome":null,"held":false,"text":"Erasure request 2d8ec2c0 is due on 2027-02-02."}',NULL);
INSERT INTO "dgs_request_notices" VALUES(2,'4c71e7e1-f59d-4b8c-955f-eee14124f68a','due_soon',1.79888968860773086544e+09,0,0,'{"kind":"due_soon","request_type":"erasure","request":"4c71e7e1-f59d-4b8c-955f-eee14124f68a","due":"2027-02-02","decision":null,"count":null,"outcome":null,"held":false,"text":"Erasure request 4c71e7e1 is due on 2027-02-02."}',NULL);
INSERT INTO "dgs_request_notices" VALUES(3,'72291526-4049-4bc9-80dd-a83c6887170d','due_soon',1.79888968860773086544e+09,0,0,'{"kind":"due_soon","request_type":"erasure","request":"72291526-4049-4bc9-80dd-a83c6887170d","due":"2027-02-02","decision":null,"count":null,"outcome":null,"held":false,"text":"Erasure request 72291526 is due on 2027-02-02."}',NULL);
INSERT INTO "dgs_request_notices" VALUES(4,'8e048c5a-87bf-493d-a992-1d3aa461a04b','due_soon',1.79888968860773086544e+09,0,0,'{"kind":"due_soon","request_type":"erasure","request":"8e048c5a-87bf-493d-a992-1d3aa461a04b","due":"2027-02-02","decision":null,"count":null,"outcome":null,"held":false,"text":"Erasure request 8e048c5a is due on 2027-02-02."}',NULL);
INSERT INTO "dgs_request_notices" VALUES(5,'2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c','word',1.79888968860773086544e+09,2,0,'{"kind":"decision","request_type":"erasure","request":"2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c","due":"2027-02-02","decision":"word","count":2,"outcome":null,"held":false,"text":"Erasure request 2d8ec2c0 needs a decision: someone must say whose a row is, or that a copy is gone."}',NULL);
INSERT INTO "dgs_request_notices" VALUES(6,'4c71e7e1-f59d-4b8c-955f-eee14124f68a','word',1.79888968860773086544e+09,1,0,'{"kind":"decision","request_type":"erasure","request":"4c71e7e1-f59d-4b8c-955f-eee14124f68a","due":"2027-02-02","decision":"word","count":1,"outcome":null,"held":false,"text":"Erasure request 4c71e7e1 needs a decision: someone must say whose a row is, or that a copy is gone."}',NULL);
CREATE TABLE dgs_request_sources (
	request TEXT NOT NULL, 
	item INTEGER NOT NULL
, is_stored BOOLEAN);
CREATE TABLE dgs_request_subjects (
	request TEXT NOT NULL, 
	via TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	lifted BOOLEAN, state TEXT, people INTEGER, confirmed BOOLEAN, spelling BOOLEAN, former BOOLEAN, 
	PRIMARY KEY (request, via, hash)
);
INSERT INTO "dgs_request_subjects" VALUES('72291526-4049-4bc9-80dd-a83c6887170d','7be0f436a0134d2651b43c8fd2811ec1','7be0f436a0134d2651b43c8fd2811ec1',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_request_subjects" VALUES('72291526-4049-4bc9-80dd-a83c6887170d','7be0f436a0134d2651b43c8fd2811ec1','14836aedce2bba3d14503a254b81aef9',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_request_subjects" VALUES('4c71e7e1-f59d-4b8c-955f-eee14124f68a','39c13987068ec664191584d254efbbc6','39c13987068ec664191584d254efbbc6',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_request_subjects" VALUES('4c71e7e1-f59d-4b8c-955f-eee14124f68a','39c13987068ec664191584d254efbbc6','a5211ff830e5a1186c6ac954f3eb8216',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_request_subjects" VALUES('8e048c5a-87bf-493d-a992-1d3aa461a04b','2137a5d1bde9901ce5e5db2c98be99e4','2137a5d1bde9901ce5e5db2c98be99e4',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_request_subjects" VALUES('8e048c5a-87bf-493d-a992-1d3aa461a04b','2137a5d1bde9901ce5e5db2c98be99e4','22bc1ea197d9ba0e97773a60c4ccca67',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_request_subjects" VALUES('2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c','85b5e5c60dfcf965a7530df5088a6b65','85b5e5c60dfcf965a7530df5088a6b65',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE dgs_requests (
	id TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	reference TEXT, 
	reason TEXT, 
	requested_by TEXT, 
	due TEXT NOT NULL, 
	kinds TEXT NOT NULL, 
	subjects INTEGER NOT NULL, 
	unmatched INTEGER, 
	version INTEGER NOT NULL, 
	closed_at DOUBLE, 
	seen TEXT, 
	only_held BOOLEAN, 
	openings INTEGER NOT NULL, 
	lifted_at DOUBLE, inspected TEXT, waits_until DOUBLE, began_at DOUBLE, withdrawn_at DOUBLE, withdrawn_by TEXT, withdrawal_reason TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_requests" VALUES('72291526-4049-4bc9-80dd-a83c6887170d',1.79888968687051057811e+09,'T-1','Article 17',NULL,'2027-02-02','["email"]',1,0,2,NULL,NULL,NULL,5,NULL,'[2,0,0]',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_requests" VALUES('4c71e7e1-f59d-4b8c-955f-eee14124f68a',1.79888968760859203335e+09,NULL,NULL,NULL,'2027-02-02','["email"]',1,0,2,NULL,NULL,NULL,7,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_requests" VALUES('8e048c5a-87bf-493d-a992-1d3aa461a04b',1.79888968762954258922e+09,NULL,NULL,NULL,'2027-02-02','["email"]',1,0,2,NULL,NULL,NULL,5,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_requests" VALUES('2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c',1.79888968828633165363e+09,NULL,NULL,NULL,'2027-02-02','["email"]',1,0,1,NULL,NULL,NULL,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_requests" VALUES('f4f6a35d-9eb5-4d5f-aa71-e6a66eb6470c',1.7988896886172423363e+09,NULL,NULL,NULL,'2027-02-02','["email"]',1,NULL,1,NULL,NULL,NULL,1,NULL,NULL,1.8000992886172423363e+09,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_requests" VALUES('212b59da-b54a-4177-82cd-9168ad2c8e25',1.79888968862363409989e+09,NULL,NULL,NULL,'2027-02-02','["email"]',1,NULL,1,NULL,NULL,NULL,1,NULL,NULL,1.80009928862363409989e+09,NULL,1.79888968863161754609e+09,'test','Wrong person');
CREATE TABLE dgs_resources (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	server TEXT NOT NULL, 
	db_name TEXT NOT NULL, 
	schema_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	conn_id TEXT, 
	key_columns TEXT, 
	options TEXT, 
	CONSTRAINT uq_dgs_resources UNIQUE (kind, server, db_name, schema_name, name)
);
INSERT INTO "dgs_resources" VALUES(1,'sqlite','<<folder>>','<<shop>>','','people',NULL,NULL,NULL);
INSERT INTO "dgs_resources" VALUES(2,'sqlite','<<folder>>','<<warehouse>>','','customers','warehouse','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(3,'sqlite','<<folder>>','<<warehouse>>','','accounts','warehouse','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(4,'sqlite','<<folder>>','<<warehouse>>','','typed','warehouse','["amount", "at", "day", "id", "raw", "token"]','{}');
INSERT INTO "dgs_resources" VALUES(5,'sqlite','<<folder>>','<<warehouse>>','','joined','warehouse','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(6,'file','','','file','<<folder>>/files/people.csv','','["id"]','{"format": "csv", "gzip": false, "encoding": null, "delimiter": null, "header_line": null}');
INSERT INTO "dgs_resources" VALUES(7,'file','','','file','<<folder>>/files/export/part-*.dgs.parquet','','["id"]','{"format": "parquet", "gzip": false, "encoding": null, "delimiter": null, "header_line": null}');
INSERT INTO "dgs_resources" VALUES(8,'external','','','','crm','','["(assigned)"]','{}');
INSERT INTO "dgs_resources" VALUES(9,'sqlite','<<folder>>','<<warehouse>>','','mailing','warehouse','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(10,'sqlite','<<folder>>','<<warehouse>>','','revised','warehouse','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(11,'sqlite','<<folder>>','<<shop>>','','leads',NULL,NULL,NULL);
INSERT INTO "dgs_resources" VALUES(12,'file','','','file','<<folder>>/files/leads/',NULL,NULL,NULL);
INSERT INTO "dgs_resources" VALUES(13,'sqlite','<<folder>>','<<shop>>','','logins',NULL,NULL,NULL);
INSERT INTO "dgs_resources" VALUES(14,'sqlite','<<folder>>','<<shop>>','','guests',NULL,NULL,NULL);
INSERT INTO "dgs_resources" VALUES(15,'sqlite','<<folder>>','<<warehouse>>','','guests','warehouse','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(16,'sqlite','<<folder>>','<<warehouse>>','','guest_list','warehouse','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(17,'jar','','','','history.json','','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(18,'notepad','','','','pad.json',NULL,NULL,NULL);
INSERT INTO "dgs_resources" VALUES(19,'sqlite','<<folder>>','<<shop>>','','tickets',NULL,NULL,NULL);
INSERT INTO "dgs_resources" VALUES(20,'sqlite','<<folder>>','<<warehouse>>','','tickets','warehouse','["id"]','{}');
INSERT INTO "dgs_resources" VALUES(21,'sqlite','<<folder>>','<<shop>>','','visits',NULL,NULL,NULL);
INSERT INTO "dgs_resources" VALUES(22,'sqlite','<<folder>>','<<warehouse>>','','late','warehouse','["id"]','{}');
CREATE TABLE dgs_retentions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	resource INTEGER NOT NULL, 
	rule TEXT NOT NULL, 
	context TEXT NOT NULL, 
	dag_id TEXT NOT NULL, 
	task TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	registered_at DOUBLE NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	unregistered INTEGER
);
INSERT INTO "dgs_retentions" VALUES(1,13,'{"spec": {"resource": {"conn_id": "shop", "table": "logins"}, "subjects": {}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": null, "backup_folder": null, "custom": false, "is_for_expiry": true}, "field": "at", "seconds": 3153600000.0, "is_impersonal": false, "beside": []}','crm','dag','purge -1','run32',1.798889688116235733e+09,1.798889688116235733e+09,1.79888968846384096145e+09,0);
CREATE TABLE dgs_reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	first_item INTEGER NOT NULL, 
	last_item INTEGER NOT NULL, 
	ids TEXT
);
INSERT INTO "dgs_reviews" VALUES(5,51,56,NULL);
INSERT INTO "dgs_reviews" VALUES(6,3,31,'[3,31]');
INSERT INTO "dgs_reviews" VALUES(7,3,3,NULL);
INSERT INTO "dgs_reviews" VALUES(8,3,10,'[3,10]');
INSERT INTO "dgs_reviews" VALUES(9,3,3,NULL);
INSERT INTO "dgs_reviews" VALUES(10,57,58,NULL);
INSERT INTO "dgs_reviews" VALUES(11,6,34,'[6,34]');
INSERT INTO "dgs_reviews" VALUES(12,6,6,NULL);
INSERT INTO "dgs_reviews" VALUES(13,6,13,'[6,13]');
INSERT INTO "dgs_reviews" VALUES(14,6,6,NULL);
CREATE TABLE dgs_revocations (
	id TEXT NOT NULL, 
	cause TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	dag_id TEXT, 
	run_id TEXT, 
	task_id TEXT, 
	map_index INTEGER NOT NULL, 
	revoked BIGINT NOT NULL, 
	retained BIGINT NOT NULL, 
	searching BOOLEAN, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_revocations" VALUES('72291526-4049-4bc9-80dd-a83c6887170d','erased',1.79888968687051057811e+09,'dag','run17','hook',-1,7,0,NULL);
INSERT INTO "dgs_revocations" VALUES('4c71e7e1-f59d-4b8c-955f-eee14124f68a','erased',1.79888968760859203335e+09,'dag','run26','hook',-1,8,0,NULL);
INSERT INTO "dgs_revocations" VALUES('8e048c5a-87bf-493d-a992-1d3aa461a04b','erased',1.79888968762954258922e+09,'dag','run27','hook',-1,8,0,NULL);
INSERT INTO "dgs_revocations" VALUES('2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c','erased',1.79888968828633165363e+09,'dag','run38','hook',-1,2,0,NULL);
INSERT INTO "dgs_revocations" VALUES('17d6d65e-cd29-40ab-b23e-8ebce23dbedf','revoked',1.79888968836503696444e+09,'dag','run43','hook',-1,1,0,NULL);
INSERT INTO "dgs_revocations" VALUES('0a31cf13-c5c2-4f63-a868-a40f20de210b','deleted_at_source',1.79888968858214163778e+09,'dag','run48','tickets',-1,1,0,NULL);
INSERT INTO "dgs_revocations" VALUES('905f34e8-7e52-4180-ba32-5c13f3ba35b6','revoked',1.79888968883392381665e+09,'dag','run55','hook',-1,7,0,NULL);
INSERT INTO "dgs_revocations" VALUES('2f0d0359-e2ac-4a3e-963b-b7303c1baf95','revoked',1.79888968912369942663e+09,'dag','run57','task',-1,0,0,NULL);
CREATE TABLE dgs_routes (
	server TEXT NOT NULL, 
	db_name TEXT NOT NULL, 
	conn_id TEXT NOT NULL, 
	address TEXT NOT NULL, 
	PRIMARY KEY (server, db_name, conn_id, address)
);
CREATE TABLE dgs_run_reads (
	read_id INTEGER NOT NULL, 
	run INTEGER NOT NULL, 
	resource INTEGER NOT NULL, 
	prefix TEXT NOT NULL, 
	is_target BOOLEAN NOT NULL, 
	PRIMARY KEY (read_id)
);
INSERT INTO "dgs_run_reads" VALUES(9,2,2,'',0);
INSERT INTO "dgs_run_reads" VALUES(10,2,22,'',1);
CREATE TABLE dgs_runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	context TEXT NOT NULL, 
	custodian TEXT NOT NULL, 
	dag_id TEXT, 
	run_id TEXT, 
	task_id TEXT, 
	map_index INTEGER NOT NULL, 
	"plan" TEXT NOT NULL, 
	baseline TEXT NOT NULL, 
	first_write INTEGER NOT NULL, 
	overlapped BOOLEAN NOT NULL, 
	began_at DOUBLE NOT NULL, 
	holder TEXT NOT NULL, 
	lease_until DOUBLE NOT NULL, 
	error TEXT
);
INSERT INTO "dgs_runs" VALUES(2,'crm','airflow','dag','run54','killed',-1,'{"kind": "table", "target": {"conn_id": "warehouse", "table": "late", "key": ["id"]}, "sources": [{"label": "sqlite:<<warehouse>>.customers", "on": {"id": "id"}, "kinds": {"id": "integer", "email": "text", "name": "text"}}], "assumed": true, "overwrites": null, "ignores_other_contexts": false}','{"existed": true, "mark": null}',17,0,1.79888968882568144793e+09,'2b8e165a7023437b99a62938d93b4489',0.0,NULL);
CREATE TABLE dgs_scopes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	context TEXT NOT NULL, 
	custodian TEXT NOT NULL, 
	CONSTRAINT uq_dgs_scopes UNIQUE (context, custodian)
);
INSERT INTO "dgs_scopes" VALUES(1,'crm','airflow');
INSERT INTO "dgs_scopes" VALUES(2,'crm','partner');
CREATE TABLE dgs_segments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	write_id INTEGER NOT NULL, 
	resource INTEGER NOT NULL, 
	terms INTEGER NOT NULL, 
	by_stems BOOLEAN NOT NULL, 
	block INTEGER NOT NULL, 
	count INTEGER NOT NULL, 
	members BLOB NOT NULL, 
	packed BLOB, 
	keys BLOB NOT NULL, 
	fingerprints BLOB, 
	path_tags TEXT, 
	kept TEXT, 
	replaced BOOLEAN NOT NULL, 
	doubt TEXT
);
INSERT INTO "dgs_segments" VALUES(20,8,8,5,0,0,5,X'F400000000000000000000000000000000000000000000000000000000000000',NULL,X'24167D627F635A2E4C7DF429F2D3DBD0EAFC27E0753FC3137CB43555C394516C81D3E840D9F80CB1ADD7DD661293B43FF9E0F69EAD6D9DAD5E48361993AD7412BB0671550D4A13E91ED02897C11BF8ED61FAB748A0',NULL,NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(28,11,10,5,0,0,5,X'000000000000E801000000000000000000000000000000000000000000000000',NULL,X'9542443D5030EFD97444637784083987B44EF533F1944943DE45931D79FABFDCDEEAF232DC1E8E8990D94379CAD646933FF06C7B92BD1F2735FA43975B6BA7118EDA98116C7738ABCA9D25ADDABC47E810',X'F3195B53C7CE0765A4E2D0302CE207212BCC3C8A6FAB4883E44E0D49C4EDF3B9FBC0BD9743E7A4F99CD25583D835F204B7528C7A3BD37DE66061E4AF10DFABCF4FEEDCFFABC81DC33894690068873150',NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(33,13,15,1,0,0,1,X'0000000000000002000000000000000000000000000000000000000000000000',NULL,X'B24B51D0DD831904FF3C571C0413301504C043608A87C30EE0E390937C83C1D17996BC6A6249EEAFCDD00488362478034034D6AAF6C8F66C3F934D7A1237902BBA',X'EBC60AD7C0A5F9E03C2AF34F088125DE',NULL,NULL,0,'changed');
INSERT INTO "dgs_segments" VALUES(34,14,16,1,0,0,1,X'0000000000000004000000000000000000000000000000000000000000000000',NULL,X'42075B5572A675E700457640DCD2E94C924AA08DEAEF7D935A06017D1C952F3349D71DF2D44A89E44A646AB8D670DDB922AC6B5392968BAF19554DDA91FE677BE8',X'3FB86E9DB47B22B9B8C2EDD10CBD6C0C',NULL,NULL,0,'inherited');
INSERT INTO "dgs_segments" VALUES(36,5,6,4,0,0,4,X'B400000000000000000000000000000000000000000000000000000000000000',NULL,X'62C66EDD6D49991FC9A7662EE746846F8B8B31F1B224D5A1DE8AFB572D0AE54DC97F4E393A3C04C728CE64E3BCF5D6D7B502BBDE2BF3668C6C7CB415343EA82E2CB9C6D0F0BA2BBCB675B38182',X'E3E575FAA757356DD42B47382C1F663367C6D1E243BB5B28F4CD3C211460D659C7969B73F35094E9ACE60138CCF8C443B345C97AFB4C858D7464043218242F6D',NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(37,6,7,4,0,0,4,X'B400000000000000000000000000000000000000000000000000000000000000',NULL,X'E3AE44B26A40209EB6D1EE8EA9CB9ECC081026DE52746CC4F79F1A0487BAEB3CA699EA614A1853FD6D6B22555DC64FBBA2913284BF9E21DB6F142A2FB07B0F136878DA5BF5F38B3D8BD9A5502A',X'E3E575FAA757356DD42B47382C1F663367C6D1E243BB5B28F4CD3C211460D659C7969B73F35094E9ACE60138CCF8C443B345C97AFB4C858D7464043218242F6D',NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(38,1,2,4,0,0,4,X'B400000000000000000000000000000000000000000000000000000000000000',NULL,X'DC3132FFACBB335E8AC38C86CB4123F0A547DDE2E87C8589AFA37CC7C260C5F0B83BE2A81652D20A18F607B461768CE5AF9D20CD30D4F8A06EB5FEA062A72034BCC0C72AD2389D3DFA8B95AB69',X'E3E575FAA757356DD42B47382C1F663367C6D1E243BB5B28F4CD3C211460D659C7969B73F35094E9ACE60138CCF8C443B345C97AFB4C858D7464043218242F6D',NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(39,2,3,4,0,0,4,X'B400000000000000000000000000000000000000000000000000000000000000',NULL,X'3977A890E4E9CE593A0CFBB564A34DB4B6D16DAFFCB54206704DF6E7789C40B61E4C50A8F9B2490C2D869364E2127CC0734E717B2F6134D91E284E4661B6483CF8E7FCA3A94BDE3B3AD5098167',X'E3E575FAA757356DD42B47382C1F663367C6D1E243BB5B28F4CD3C211460D659C7969B73F35094E9ACE60138CCF8C443B345C97AFB4C858D7464043218242F6D',NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(40,3,4,4,0,0,4,X'005A000000000000000000000000000000000000000000000000000000000000',NULL,X'129AEF77B2A04ECF990853272014663D9028FFC8FFB60D1CC43E749113C2A0669EE77C32D11B510F504ACF22B8B63DD7FF525290DE3499D703C01772C0FCC521CE352C36656EBBCA09B374FC6ABF687BE1C11640C9313BD4A3F9BE742A3B23E48BEB2FAAF1525764A41C354626DBD43523E09D987E1B6C4986FF3C36BE5F468135FCCB6EBA7EB2618CE1C55D1F7430BF2D00165B',X'5830B6F6E8FB22C45CA3E34A80ED587168D0ED300C1E99B818A0B00E6C64B96A2CE5282D3C0FBA603C851321D83CE490FC14C289F8F256808C41F36AA01DF585',NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(41,4,5,4,0,0,4,X'00002D0000000000000000000000000000000000000000000000000000000000',NULL,X'706320326E70549485559A872A586E61CA31DCE22473E75B4F6A3A1C309BCFB99A2D71B4C8E0A93C65DB0EA11288678F0C17AE5A0607CE82036B879F66955CC57E9AD88102B08D821DC4E36A1F',X'6C872B8EF4DDBD2518FADC1E20DF5BA2CC1388E00C3562E4B09F5CB4BCFD350B6C6AA9E060AFAA919409FF987C0FB2226043A0ECEC9224C2C0BE7AF4C0C24105',NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(42,9,9,4,0,0,4,X'0000801600000000000000000000000000000000000000000000000000000000',NULL,X'02CCE2D6D09B1E4A97DDA0D329EA924AFA7AC34985F770EFDA466A74C26B895BB0A4C88A7449221C6A70F4671E0F0A996B9BC089CA3C10981E523348F013217117A3A80351BB6F29718C5ABEF37A28564A7328A0321048A93F0808E34A910CD24ED29668D74D50BF32655D029D69D28080CE757794FA1509B48945E24D41221467DAE7A87E9ED39347F224F4AB7C3DDBD135DC0E4481BB53C9F67D9B5A6F17087C',X'4F99DE8E4C80F5CDF437BB784CF8D18423BD3A5F10D8F72F940288A7A0251F363F5D114B8C03B8F0E403BF4514DBA6EFB706798254221AFA2850BD1598C67755',NULL,NULL,0,NULL);
INSERT INTO "dgs_segments" VALUES(43,16,20,1,0,0,1,X'0000000000000020000000000000000000000000000000000000000000000000',NULL,X'D46ABF330AE1A20D664C7D1673E70CA9DA28FD2BFBF4E349CFAE91D1F6CEC9AE5EF67EBCE1941CF65A6ADDB749832790401DD7B4F8955CAA0DC0D01C2C5A22C0F8',X'88756DA3A807A986A09A0AD550132345',NULL,NULL,0,NULL);
CREATE TABLE dgs_sightings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	resource INTEGER NOT NULL, 
	first_item INTEGER NOT NULL, 
	last_item INTEGER NOT NULL, 
	ids TEXT
);
CREATE TABLE dgs_source_keys (
	first_item INTEGER NOT NULL, 
	last_item INTEGER NOT NULL, 
	batch TEXT NOT NULL, 
	entries BLOB NOT NULL, 
	PRIMARY KEY (first_item)
);
INSERT INTO "dgs_source_keys" VALUES(1,7,'59847fcd7b6842709e29209a4f82ccea',X'65669EC294956C48010000004585D5EA9BE5234702000000D0401BE94538B7D303000000C33395F4F5DB0BAF040000004A853D90DF074B430500000019E8C72CD9F4A6C406000000');
INSERT INTO "dgs_source_keys" VALUES(60,61,'b8a334e01b9940b88f48306bfd6f2b73',X'CC64FC3CAA3858AB0000000065669EC294956C4801000000');
INSERT INTO "dgs_source_keys" VALUES(62,62,'8b836c086c794f6cbff8270e7a899289',X'65669EC294956C4800000000');
CREATE TABLE dgs_source_reads (
	batch TEXT NOT NULL, 
	context TEXT NOT NULL, 
	dag_id TEXT NOT NULL, 
	task_id TEXT NOT NULL, 
	resource INTEGER NOT NULL, 
	conn_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	spelling TEXT NOT NULL, 
	as_of DOUBLE NOT NULL, 
	log_position BIGINT NOT NULL, 
	PRIMARY KEY (batch)
);
INSERT INTO "dgs_source_reads" VALUES('59847fcd7b6842709e29209a4f82ccea','crm','dag','read',1,'shop','','[["id"], ["integer"]]',1.79888968624690604204e+09,0);
INSERT INTO "dgs_source_reads" VALUES('b8a334e01b9940b88f48306bfd6f2b73','crm','dag','tickets',19,'shop','','[["id"], ["integer"]]',1.7988896885059382915e+09,0);
INSERT INTO "dgs_source_reads" VALUES('52fab503be584a04af51555b1e7f5387','crm','dag','tickets',19,'shop','','[["id"], ["integer"]]',1.79888968856561350822e+09,0);
INSERT INTO "dgs_source_reads" VALUES('8b836c086c794f6cbff8270e7a899289','crm','dag','tickets',19,'shop','','[["id"], ["integer"]]',1.79888968856561350822e+09,0);
CREATE TABLE dgs_spellings (
	former TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	kind TEXT NOT NULL
);
CREATE TABLE dgs_subject_buckets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner INTEGER NOT NULL, 
	node INTEGER NOT NULL, 
	author TEXT, 
	entries BLOB NOT NULL
);
INSERT INTO "dgs_subject_buckets" VALUES(3,0,1,NULL,X'D52FC31507000000EEA72F3D06000000AEE1694602000000269E77680600000039C1398703000000CC20278E050000005B2214960500000022BC1EA104000000FA2C49AE07000000B26456C0020000002137A5D104000000A5211FF803000000');
INSERT INTO "dgs_subject_buckets" VALUES(4,0,1,NULL,X'7BE0F43632000000EEA72F3D3700000039C1398734000000CC20278E36000000FA2C49AE38000000B26456C0330000002137A5D135000000');
INSERT INTO "dgs_subject_buckets" VALUES(5,0,1,NULL,X'85B5E5C639000000');
INSERT INTO "dgs_subject_buckets" VALUES(6,0,1,NULL,X'BE0DE98A3E000000');
CREATE TABLE dgs_subject_kinds (
	kind TEXT NOT NULL, 
	PRIMARY KEY (kind)
);
INSERT INTO "dgs_subject_kinds" VALUES('customer');
INSERT INTO "dgs_subject_kinds" VALUES('email');
INSERT INTO "dgs_subject_kinds" VALUES('ticket');
CREATE TABLE dgs_subjects (
	"key" INTEGER NOT NULL, 
	entries BLOB NOT NULL
);
INSERT INTO "dgs_subjects" VALUES(0,X'42B26456C09D8BC23CB344F2ACEF834F5E4339C13987068EC664191584D254EFBBC6442137A5D1BDE9901CE5E5DB2C98BE99E445CC20278E56C3A3025AABD378437302CD46EEA72F3D40E977B47E8947092A97377A47FA2C49AE7CC89183BA9263DD4B0EB0FD42AEE169460980D20AE983743DA0C4350D43A5211FF830E5A1186C6AC954F3EB82164422BC1EA197D9BA0E97773A60C4CCCA67455B22149615BCC2AB60E80B14C2034CCB46269E7768FED07EA8D57C13814783210A47D52FC3151DA9E267E656BF3613C1F929');
INSERT INTO "dgs_subjects" VALUES(0,X'327BE0F436A0134D2651B43C8FD2811EC133B26456C09D8BC23CB344F2ACEF834F5E3439C13987068EC664191584D254EFBBC6352137A5D1BDE9901CE5E5DB2C98BE99E436CC20278E56C3A3025AABD378437302CD37EEA72F3D40E977B47E8947092A97377A38FA2C49AE7CC89183BA9263DD4B0EB0FD');
INSERT INTO "dgs_subjects" VALUES(0,X'3985B5E5C60DFCF965A7530DF5088A6B65');
INSERT INTO "dgs_subjects" VALUES(0,X'3EBE0DE98A46B830A259E153DE2692DD67');
CREATE TABLE dgs_suppressions (
	hash TEXT NOT NULL, 
	via TEXT NOT NULL, 
	revocation TEXT NOT NULL, 
	PRIMARY KEY (hash, via)
);
INSERT INTO "dgs_suppressions" VALUES('14836aedce2bba3d14503a254b81aef9','7be0f436a0134d2651b43c8fd2811ec1','72291526-4049-4bc9-80dd-a83c6887170d');
INSERT INTO "dgs_suppressions" VALUES('7be0f436a0134d2651b43c8fd2811ec1','7be0f436a0134d2651b43c8fd2811ec1','72291526-4049-4bc9-80dd-a83c6887170d');
INSERT INTO "dgs_suppressions" VALUES('39c13987068ec664191584d254efbbc6','39c13987068ec664191584d254efbbc6','4c71e7e1-f59d-4b8c-955f-eee14124f68a');
INSERT INTO "dgs_suppressions" VALUES('a5211ff830e5a1186c6ac954f3eb8216','39c13987068ec664191584d254efbbc6','4c71e7e1-f59d-4b8c-955f-eee14124f68a');
INSERT INTO "dgs_suppressions" VALUES('2137a5d1bde9901ce5e5db2c98be99e4','2137a5d1bde9901ce5e5db2c98be99e4','8e048c5a-87bf-493d-a992-1d3aa461a04b');
INSERT INTO "dgs_suppressions" VALUES('22bc1ea197d9ba0e97773a60c4ccca67','2137a5d1bde9901ce5e5db2c98be99e4','8e048c5a-87bf-493d-a992-1d3aa461a04b');
INSERT INTO "dgs_suppressions" VALUES('85b5e5c60dfcf965a7530df5088a6b65','85b5e5c60dfcf965a7530df5088a6b65','2d8ec2c0-e588-4f7e-b49e-d45ea5f2f60c');
CREATE TABLE dgs_sweeps (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	retention INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	seconds DOUBLE, 
	state TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	holds TEXT NOT NULL, 
	removed BIGINT NOT NULL, 
	blanked BIGINT NOT NULL, 
	dependants BIGINT NOT NULL, 
	cleared BIGINT NOT NULL, 
	held BIGINT NOT NULL, 
	undated BIGINT NOT NULL
);
INSERT INTO "dgs_sweeps" VALUES(1,1,1.79888968812134027478e+09,3153600000.0,'held','none of its subjects could tell which rows are of the people under legal hold 1','[1]',0,0,0,0,0,0);
CREATE TABLE dgs_tasks (
	dag_id TEXT NOT NULL, 
	task_id TEXT NOT NULL, 
	context TEXT NOT NULL, 
	role TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	began_at DOUBLE NOT NULL, 
	named BOOLEAN NOT NULL, 
	PRIMARY KEY (dag_id, task_id, context)
);
INSERT INTO "dgs_tasks" VALUES('dag','check','crm','checker','run16',1.79888968664747190477e+09,1);
CREATE TABLE dgs_tombstones (
	read_id INTEGER NOT NULL, 
	resource INTEGER NOT NULL, 
	place TEXT NOT NULL, 
	item INTEGER NOT NULL
, recipe TEXT, fingerprint TEXT);
INSERT INTO "dgs_tombstones" VALUES(9,2,'613a0f2698cdec4fc7e3b0d5675ce91c',6,'["[[[\"email\",\"text\",0],[\"name\",\"text\",3]],[],true,true]", ["email", "name"]]','dffee19d3f26c92f347aad0d9499ecd1');
CREATE TABLE dgs_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT dgs_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "dgs_version" VALUES('0031');
CREATE TABLE dgs_waiting_requests (
	id TEXT NOT NULL, 
	sealed BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "dgs_waiting_requests" VALUES('f4f6a35d-9eb5-4d5f-aa71-e6a66eb6470c',X'4BE42A5ADECB9EEDBA7990A8FC549FE3259E2FFA7A9E2C03D935DA915C9228B9CA1CDF5438994AE9C78D1D2248ADCB90392FFCEB2B19FC320F4D2D07027B022D71B960774CA84020354C254A51B19C7264E1588EF4D8601F3D5032A6BD0E7B8B16B567FE2C41D74C973399ABE5FE5269288831A7CE5EC054829E120C38EA9B8CC4DE72E9DD85AAECEC9D88917F743DFE438201C800716CC08D87FFC3ED50EF04EF6FFBBBFE53355E');
CREATE TABLE dgs_waiting_subjects (
	request TEXT NOT NULL, 
	hash TEXT NOT NULL, 
	PRIMARY KEY (request, hash)
);
INSERT INTO "dgs_waiting_subjects" VALUES('f4f6a35d-9eb5-4d5f-aa71-e6a66eb6470c','63bad5dec2062c01a56014ccaff1d669');
CREATE TABLE dgs_writes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	resource INTEGER NOT NULL, 
	attempt TEXT NOT NULL, 
	dag_id TEXT, 
	run_id TEXT, 
	task_id TEXT, 
	map_index INTEGER NOT NULL, 
	first_item INTEGER NOT NULL, 
	last_item INTEGER NOT NULL, 
	columns TEXT NOT NULL, 
	blank TEXT, 
	allow_cascade BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	planned BOOLEAN, 
	keyed BOOLEAN DEFAULT 1 NOT NULL, 
	assigned BOOLEAN, 
	key_types TEXT, 
	lease_until DOUBLE NOT NULL, linked_on TEXT, dated_at DOUBLE, retention DOUBLE, recipe TEXT, 
	CONSTRAINT ck_dgs_writes_state CHECK (state IN ('open', 'ended', 'confirmed'))
);
INSERT INTO "dgs_writes" VALUES(1,2,'99ed948e25c149a1bae70c5dc053f4d7','dag','run4','customers',-1,1,7,'["email", "name"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.7988905863175621032e+09,NULL,NULL,NULL,'[[["email","text",0],["name","text",3]],[],true,true]');
INSERT INTO "dgs_writes" VALUES(2,3,'f0e85cd08bca48b781686ed9615d9f69','dag','run5','accounts',-1,1,7,'["email", "name"]','{"email": null, "name": null}',0,'confirmed',NULL,1,NULL,NULL,1.79889058634961628915e+09,NULL,NULL,NULL,'[[["email","text",0],["name","text",3]],[],true,true]');
INSERT INTO "dgs_writes" VALUES(3,4,'82939cf815c240138ec0a15104f29346','dag','run6','typed',-1,8,14,'[]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058638888812069e+09,NULL,NULL,NULL,'[[],[],true,true]');
INSERT INTO "dgs_writes" VALUES(4,5,'4c9a06c6eae94117b3069efd004b395e','dag','run7','joined',-1,15,21,'[]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058642274618149e+09,NULL,NULL,NULL,'[[],[],true,true]');
INSERT INTO "dgs_writes" VALUES(5,6,'982816c33d5247218b0bc1c4192cdf99','dag','run8','file',-1,1,7,'["email", "name"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058644863033295e+09,NULL,NULL,NULL,'[[["email","text",0],["name","text",3]],[],true,true]');
INSERT INTO "dgs_writes" VALUES(6,7,'0bee28ad53e54f7f9c4fc01661e67a1b','dag','run9','folder',-1,1,7,'["email", "name"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058647675490376e+09,NULL,NULL,NULL,'[[["email","text",0],["name","text",3]],[],true,true]');
INSERT INTO "dgs_writes" VALUES(8,8,'850e3589dc7c4c7890ad828a94bd6371','dag','run10','push',-1,1,7,'["id", "email", "name"]',NULL,0,'confirmed',NULL,1,1,'["integer"]',1.79889058650152063372e+09,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_writes" VALUES(9,9,'run 1','dag','run12','copy',-1,22,28,'["email"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058654681539533e+09,'[[["id", "integer"]]]',1.79888968686399793625e+09,3153600000.0,'[[["email","text",1]],null,false,false]');
INSERT INTO "dgs_writes" VALUES(10,10,'0737c2d9ba7a4fb9a2a4184505feaf47','dag','run24','revise',-1,51,56,'["email", "name"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058754152274133e+09,NULL,NULL,NULL,'[[["email","text",0],["name","text",3]],[],true,false]');
INSERT INTO "dgs_writes" VALUES(11,10,'8626227381d542689b407c61f1406929','dag','run25','revise',-1,51,56,'["email", "name"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.7988905875794801712e+09,NULL,NULL,NULL,'[[["email","text",0],["name","text",3]],[],true,false]');
INSERT INTO "dgs_writes" VALUES(12,2,'3d8f5874c39a44d1bee4f04b0d0addef','dag','run30','recheck',-1,3,3,'["email", "name"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79888968794247555739e+09,NULL,NULL,NULL,NULL);
INSERT INTO "dgs_writes" VALUES(13,15,'7d67f80d3d414c1b8accf2ce34d71179','dag','run34','guests',-1,57,57,'["email"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058816918420789e+09,NULL,NULL,NULL,'[[["email","text",0]],[],true,false]');
INSERT INTO "dgs_writes" VALUES(14,16,'de26f5e32bbb46f7b197d80a0bebe49b','dag','run36','guest_list',-1,58,58,'["email"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058822564196584e+09,NULL,NULL,NULL,'[[["email","text",1]],[],true,false]');
INSERT INTO "dgs_writes" VALUES(15,17,'e3f23b325479474289ca449199aa1e3c','dag','run41','write',-1,59,59,'[]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058835150122649e+09,NULL,NULL,NULL,'[[],null,false,false]');
INSERT INTO "dgs_writes" VALUES(16,20,'7baf2ebcbb8944288a9d77ac5f98204d','dag','run47','write_tickets',-1,60,61,'["gone"]',NULL,0,'confirmed',NULL,1,NULL,NULL,1.79889058854537773127e+09,NULL,NULL,NULL,'[[],[["gone","integer"]],true,false]');
CREATE INDEX ix_dgs_subjects_key ON dgs_subjects ("key");
CREATE INDEX ix_dgs_revocations_searching ON dgs_revocations (id) WHERE searching;
CREATE INDEX ix_dgs_suppressions_via ON dgs_suppressions (via);
CREATE INDEX ix_dgs_writes_resource ON dgs_writes (resource, state);
CREATE INDEX ix_dgs_writes_attempt ON dgs_writes (attempt);
CREATE INDEX ix_dgs_reads_resource ON dgs_reads (resource);
CREATE INDEX ix_dgs_tombstones_place ON dgs_tombstones (read_id, place);
CREATE INDEX ix_dgs_tombstones_item ON dgs_tombstones (item);
CREATE INDEX ix_dgs_batches_expiry ON dgs_batches (expires_at);
CREATE INDEX ix_dgs_batches_task ON dgs_batches (dag_id, run_id, task_id);
CREATE INDEX ix_dgs_chunks_batch ON dgs_chunks (batch);
CREATE INDEX ix_dgs_chunks_items ON dgs_chunks (last_item, first_item);
CREATE INDEX ix_dgs_history_items ON dgs_history (last_item, first_item);
CREATE INDEX ix_dgs_history_context ON dgs_history (context, action);
CREATE INDEX ix_dgs_changes_target ON dgs_changes (kind, target);
CREATE INDEX ix_dgs_requests_open ON dgs_requests (at) WHERE closed_at IS NULL;
CREATE INDEX ix_dgs_request_subjects_hash ON dgs_request_subjects (hash);
CREATE INDEX ix_dgs_request_items_request ON dgs_request_items (request);
CREATE INDEX ix_dgs_request_items_items ON dgs_request_items (last_item, first_item);
CREATE INDEX ix_dgs_history_revocation ON dgs_history (revocation) WHERE revocation IS NOT NULL;
CREATE INDEX ix_dgs_legal_holds_open ON dgs_legal_holds (id) WHERE state <> 'released';
CREATE INDEX ix_dgs_held_hold ON dgs_held (hold);
CREATE INDEX ix_dgs_held_subjects_hash ON dgs_held_subjects (hash);
CREATE INDEX ix_dgs_held_subjects_new ON dgs_held_subjects (hold) WHERE role = 'new';
CREATE INDEX ix_dgs_purge_results_target ON dgs_purge_results (target, state);
CREATE INDEX ix_dgs_purge_parts_round ON dgs_purge_parts (round);
CREATE INDEX ix_dgs_purge_parts_share ON dgs_purge_parts (share);
CREATE INDEX ix_dgs_removed_resource ON dgs_removed (resource);
CREATE INDEX ix_dgs_doubts_resource ON dgs_doubts (resource, item);
CREATE INDEX ix_dgs_outcomes_failed ON dgs_outcomes (began_at) WHERE error IS NOT NULL OR ended_at IS NULL;
CREATE INDEX ix_dgs_outcomes_began ON dgs_outcomes (began_at);
CREATE INDEX ix_dgs_history_task ON dgs_history (dag_id, run_id, task_id);
CREATE UNIQUE INDEX ix_dgs_catalog_entities_path ON dgs_catalog_entities (path);
CREATE INDEX ix_dgs_catalog_entities_parent ON dgs_catalog_entities (parent, type, id);
CREATE INDEX ix_dgs_catalog_changes_entity ON dgs_catalog_changes (entity, routine, id);
CREATE INDEX ix_dgs_catalog_changes_routine ON dgs_catalog_changes (routine, id);
CREATE INDEX ix_dgs_catalog_uses_shape ON dgs_catalog_uses (shape, at);
CREATE INDEX ix_dgs_catalog_uses_latest ON dgs_catalog_uses (latest, at);
CREATE INDEX ix_dgs_catalog_edges_source ON dgs_catalog_edges (source);
CREATE INDEX ix_dgs_catalog_edges_target ON dgs_catalog_edges (target);
CREATE INDEX ix_dgs_quality_results_dataset ON dgs_quality_results (dataset, id);
CREATE INDEX ix_dgs_quality_metrics_result ON dgs_quality_metrics (result);
CREATE INDEX ix_dgs_access_grants_task ON dgs_access_grants (dag_id, task_id);
CREATE INDEX ix_dgs_writes_dated ON dgs_writes (last_item) WHERE retention IS NOT NULL;
CREATE INDEX ix_dgs_spellings_former ON dgs_spellings (former);
CREATE INDEX ix_dgs_spellings_hash ON dgs_spellings (hash);
CREATE INDEX ix_dgs_request_sources_request ON dgs_request_sources (request);
CREATE INDEX ix_dgs_request_subjects_state ON dgs_request_subjects (request) WHERE state IS NOT NULL;
CREATE INDEX ix_dgs_doubtful_parents_item ON dgs_doubtful_parents (item);
CREATE INDEX ix_dgs_kept_versions_digest ON dgs_kept_versions (resource, digest);
CREATE INDEX ix_dgs_kept_versions_releases ON dgs_kept_versions (releases);
CREATE INDEX ix_dgs_kept_items_version ON dgs_kept_items (version);
CREATE INDEX ix_dgs_old_versions_item ON dgs_old_versions (item);
CREATE INDEX ix_dgs_old_versions_mark ON dgs_old_versions (resource, mark);
CREATE INDEX ix_dgs_request_identifiers_request ON dgs_request_identifiers (request);
CREATE INDEX ix_dgs_findings_request ON dgs_findings (request);
CREATE UNIQUE INDEX uq_dgs_retentions ON dgs_retentions (resource) WHERE ended_at IS NULL;
CREATE INDEX ix_dgs_sweeps_retention ON dgs_sweeps (retention, at);
CREATE INDEX ix_dgs_item_states_block ON dgs_item_states (block);
CREATE INDEX ix_dgs_item_states_expiry ON dgs_item_states (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX ix_dgs_item_states_revoked ON dgs_item_states (block) WHERE status = 4;
CREATE INDEX ix_dgs_item_states_deleted ON dgs_item_states (block) WHERE status = 5;
CREATE INDEX ix_dgs_item_notes_item ON dgs_item_notes (item);
CREATE INDEX ix_dgs_edges_child ON dgs_edges (child_block);
CREATE INDEX ix_dgs_edges_parents ON dgs_edges (parent_block) WHERE only_parent IS NULL;
CREATE INDEX ix_dgs_edges_parent ON dgs_edges (only_parent) WHERE only_parent IS NOT NULL;
CREATE INDEX ix_dgs_segments_block ON dgs_segments (block);
CREATE INDEX ix_dgs_segments_write ON dgs_segments (write_id);
CREATE INDEX ix_dgs_segments_resource ON dgs_segments (resource, block);
CREATE INDEX ix_dgs_segments_replaced ON dgs_segments (resource) WHERE replaced;
CREATE INDEX ix_dgs_segments_doubt ON dgs_segments (resource) WHERE doubt IS NOT NULL;
CREATE INDEX ix_dgs_segments_packed ON dgs_segments (write_id) WHERE packed IS NOT NULL;
CREATE INDEX ix_dgs_place_tags_node ON dgs_place_tags (owner, node);
CREATE INDEX ix_dgs_source_reads_task ON dgs_source_reads (dag_id, task_id);
CREATE INDEX ix_dgs_source_keys_batch ON dgs_source_keys (batch);
CREATE INDEX ix_dgs_subject_buckets_node ON dgs_subject_buckets (owner, node);
CREATE INDEX ix_dgs_link_buckets_node ON dgs_link_buckets (owner, node);
CREATE INDEX ix_dgs_purge_versions_request ON dgs_purge_versions (request);
CREATE INDEX ix_dgs_purge_versions_mark ON dgs_purge_versions (target, mark);
CREATE INDEX ix_dgs_export_subjects_hash ON dgs_export_subjects (hash);
CREATE INDEX ix_dgs_export_groups_request ON dgs_export_groups (request);
CREATE INDEX ix_dgs_waiting_subjects_hash ON dgs_waiting_subjects (hash);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('dgs_request_notices',6);
INSERT INTO "sqlite_sequence" VALUES('dgs_resources',22);
INSERT INTO "sqlite_sequence" VALUES('dgs_reads',10);
INSERT INTO "sqlite_sequence" VALUES('dgs_catalog_changes',325);
INSERT INTO "sqlite_sequence" VALUES('dgs_chunks',19);
INSERT INTO "sqlite_sequence" VALUES('dgs_subject_buckets',6);
INSERT INTO "sqlite_sequence" VALUES('dgs_link_kinds',1);
INSERT INTO "sqlite_sequence" VALUES('dgs_link_buckets',1);
INSERT INTO "sqlite_sequence" VALUES('dgs_scopes',2);
INSERT INTO "sqlite_sequence" VALUES('dgs_item_states',649);
INSERT INTO "sqlite_sequence" VALUES('dgs_history',88);
INSERT INTO "sqlite_sequence" VALUES('dgs_edges',7);
INSERT INTO "sqlite_sequence" VALUES('dgs_writes',16);
INSERT INTO "sqlite_sequence" VALUES('dgs_segments',43);
INSERT INTO "sqlite_sequence" VALUES('dgs_place_tags',17);
INSERT INTO "sqlite_sequence" VALUES('dgs_runs',2);
INSERT INTO "sqlite_sequence" VALUES('dgs_changes',17);
INSERT INTO "sqlite_sequence" VALUES('dgs_quality_results',1);
INSERT INTO "sqlite_sequence" VALUES('dgs_reviews',14);
INSERT INTO "sqlite_sequence" VALUES('dgs_sightings',31);
INSERT INTO "sqlite_sequence" VALUES('dgs_removed',27);
INSERT INTO "sqlite_sequence" VALUES('dgs_findings',2);
INSERT INTO "sqlite_sequence" VALUES('dgs_link_reviews',2);
INSERT INTO "sqlite_sequence" VALUES('dgs_legal_holds',2);
INSERT INTO "sqlite_sequence" VALUES('dgs_kept_versions',1);
INSERT INTO "sqlite_sequence" VALUES('dgs_purge_targets',4);
INSERT INTO "sqlite_sequence" VALUES('dgs_purge_rounds',4);
INSERT INTO "sqlite_sequence" VALUES('dgs_purge_parts',4);
INSERT INTO "sqlite_sequence" VALUES('dgs_purge_backups',2);
INSERT INTO "sqlite_sequence" VALUES('dgs_retentions',1);
INSERT INTO "sqlite_sequence" VALUES('dgs_sweeps',1);
INSERT INTO "sqlite_sequence" VALUES('dgs_export_groups',10);
COMMIT;
