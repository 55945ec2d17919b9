PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE brett_schema (version INTEGER NOT NULL, stamp BIGINT NOT NULL DEFAULT 0, store_id BIGINT NOT NULL DEFAULT 0);
INSERT INTO brett_schema VALUES(3,22,259686541824);
CREATE TABLE brett_records (serial INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL,
           name TEXT NOT NULL, version BIGINT NOT NULL, request_key TEXT, shared_name TEXT,
           ai_due BIGINT, flag_due BIGINT, idle_since BIGINT, body TEXT NOT NULL, stamp BIGINT NOT NULL DEFAULT 0,
           UNIQUE (owner, name));
INSERT INTO brett_records VALUES(1,'','games/live',2,'game:new','shared/70f5aeccb250f79c526c5656232d9e83',NULL,NULL,1798547491747894,'{"create_request_id":"new","create_time":1798547491743558346,"dice":{"physical":false},"labels":{"cup":"it''s ''on''"},"max_ai_seconds":0.0,"position":{"game_type":"othello","moves":"f5 d6"},"seats":[{"colour":"black","participant":"ann"},{"ai":{"depth":2,"exact":false,"no_book":true,"thread_count":1,"time":5000000000},"colour":"white","participant":"Brett \ud83c\udfa9"}],"shared_name":"shared/70f5aeccb250f79c526c5656232d9e83","turn":0,"update_time":1798547491747893044}',2);
INSERT INTO brett_records VALUES(2,'','games/dice',3,NULL,NULL,NULL,NULL,1798547491763092,'{"create_time":1798547491751149083,"dice":{"log":[5],"physical":true,"roll_off":[[{"colour":"red","face":3},{"colour":"blue","face":2}]],"seed":3},"max_ai_seconds":0.0,"position":{"game_type":"hatt","options":{"first":"red","hats":"2","players":"2"}},"recent_request_ids":["roll"],"seats":[{"colour":"red","participant":"ann"},{"colour":"blue"}],"turn":0,"update_time":1798547491763091575}',5);
INSERT INTO brett_records VALUES(3,'','games/late',2,NULL,NULL,NULL,NULL,1798547492834344,'{"clocks":{"control":{"increment":2000000000,"initial":1000000000,"per_move":0},"paid_length":1,"remaining":[0,1000000000]},"create_time":1798547491767168347,"dice":{"physical":false},"max_ai_seconds":0.0,"position":{"game_type":"othello","moves":"timeout:black"},"seats":[{"colour":"black"},{"colour":"white"}],"update_time":1798547492834343960}',7);
INSERT INTO brett_records VALUES(4,'','series/cup',2,NULL,NULL,NULL,NULL,1798547492848139,'{"by_count":true,"create_time":1798547492840845777,"games":["games/61d780a2a62a2707a29371443b42c1f0"],"physical_die":false,"round_count":2,"seats":[{"colour":"black","participant":"ann"},{"colour":"white","participant":"player 2"}],"seed":4,"start":{"game_type":"othello","options":{"empties":"nobody"}},"time_control":{"increment":0,"initial":0,"per_move":60000000000},"update_time":1798547492848138067}',9);
INSERT INTO brett_records VALUES(5,'','games/61d780a2a62a2707a29371443b42c1f0',11,NULL,NULL,NULL,NULL,NULL,'{"clocks":{"control":{"increment":0,"initial":0,"per_move":60000000000},"paid_length":9,"remaining":[60000000000,60000000000]},"create_time":1798547492848098447,"dice":{"physical":false,"seed":8375938640524739345},"has_sequel":true,"max_ai_seconds":0.0,"position":{"game_type":"othello","moves":"f5 d6 c5 f4 e7 f6 g5 e6 e3","options":{"empties":"nobody"}},"round_count":2,"round_number":1,"seats":[{"colour":"black","participant":"ann"},{"colour":"white","participant":"player 2","seat_name":"seats/3dc0411da946fcf21b9644867742c193"}],"series":"series/cup","update_time":1798547492907902345}',19);
INSERT INTO brett_records VALUES(6,'','games/long',1,NULL,NULL,NULL,NULL,1798547492918168,'{"archive":{"action_count":256,"roll_count":128,"state":"j1:r,r,r,r,r/j15:b/j17:b,b,b,b,b/j3:r r - 128 -","version":1},"create_time":1798547492918167063,"dice":{"log":[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1],"physical":false},"max_ai_seconds":0.0,"position":{"game_type":"hatt","moves":"1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16","options":{"first":"red","players":"2"}},"seats":[{"colour":"red"},{"colour":"blue"}],"turn":0,"update_time":1798547492918167063}',20);
CREATE TABLE brett_tags (tag TEXT NOT NULL, serial BIGINT NOT NULL,
           PRIMARY KEY (tag, serial)) WITHOUT ROWID;
INSERT INTO brett_tags VALUES(' active',1);
INSERT INTO brett_tags VALUES(' active',2);
INSERT INTO brett_tags VALUES(' active',6);
INSERT INTO brett_tags VALUES(' colour:black',1);
INSERT INTO brett_tags VALUES(' colour:red',2);
INSERT INTO brett_tags VALUES(' colour:red',6);
INSERT INTO brett_tags VALUES(' game',1);
INSERT INTO brett_tags VALUES(' game',2);
INSERT INTO brett_tags VALUES(' game',3);
INSERT INTO brett_tags VALUES(' game',5);
INSERT INTO brett_tags VALUES(' game',6);
INSERT INTO brett_tags VALUES(' label:3:cup=it\''s \''on\''',1);
INSERT INTO brett_tags VALUES(' over',3);
INSERT INTO brett_tags VALUES(' over',5);
INSERT INTO brett_tags VALUES(' seat:Brett \360\237\216\251',1);
INSERT INTO brett_tags VALUES(' seat:ann',1);
INSERT INTO brett_tags VALUES(' seat:ann',2);
INSERT INTO brett_tags VALUES(' seat:ann',5);
INSERT INTO brett_tags VALUES(' seat:player 2',5);
INSERT INTO brett_tags VALUES(' series',4);
INSERT INTO brett_tags VALUES(' turn:ann',1);
INSERT INTO brett_tags VALUES(' turn:ann',2);
INSERT INTO brett_tags VALUES('*seats/3dc0411da946fcf21b9644867742c193',5);
CREATE TABLE brett_owners (owner TEXT PRIMARY KEY, record_count BIGINT NOT NULL, deletion_count BIGINT NOT NULL DEFAULT 0, forgotten_stamp BIGINT NOT NULL DEFAULT 0);
INSERT INTO brett_owners VALUES('',6,1,0);
CREATE TABLE brett_parts (serial BIGINT NOT NULL,
      version BIGINT NOT NULL, place BIGINT NOT NULL, body TEXT NOT NULL,
      PRIMARY KEY (serial, version, place));
INSERT INTO brett_parts VALUES(6,1,128,'{"before":{"action_count":0,"roll_count":0,"version":0},"moves":"1 j1-j2 1 j17-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15"}');
INSERT INTO brett_parts VALUES(6,1,256,'{"before":{"action_count":128,"roll_count":64,"state":"j1:r,r,r,r,r/j15:b/j17:b,b,b,b,b/j3:r r - 64 -","version":1},"moves":"1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15 1 j3-j2 1 j15-j16 1 j2-j3 1 j16-j15"}');
CREATE TABLE brett_deletions (owner TEXT NOT NULL, stamp BIGINT NOT NULL,
           serial BIGINT NOT NULL, name TEXT NOT NULL,
           PRIMARY KEY (owner, stamp, serial)) WITHOUT ROWID;
INSERT INTO brett_deletions VALUES('',22,7,'games/fcfc7636a411935b6032a4100b1eeeba');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('brett_records',7);
CREATE UNIQUE INDEX brett_by_request ON brett_records (owner, request_key)
           WHERE request_key IS NOT NULL;
CREATE UNIQUE INDEX brett_by_shared_name ON brett_records (shared_name)
           WHERE shared_name IS NOT NULL;
CREATE INDEX brett_by_ai_due ON brett_records (ai_due) WHERE ai_due IS NOT NULL;
CREATE INDEX brett_by_flag_due ON brett_records (flag_due) WHERE flag_due IS NOT NULL;
CREATE INDEX brett_by_idle_since ON brett_records (idle_since) WHERE idle_since IS NOT NULL;
CREATE INDEX brett_by_stamp ON brett_records (owner, stamp, serial);
COMMIT;
