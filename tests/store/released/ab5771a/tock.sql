BEGIN TRANSACTION;
CREATE TABLE events (
    seq     INTEGER PRIMARY KEY,  -- the only order there is
    at_ms   INTEGER NOT NULL,     -- the wall clock, which a Pi may have wrong
    game    TEXT NOT NULL,
    game_id INTEGER NOT NULL,
    type    TEXT NOT NULL,
    data    TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1798696031022,'boom',1,'game_started','{"players":[],"rounds":13,"rematch":false}');
INSERT INTO "events" VALUES(2,1798696031022,'boom',1,'players_named','{"players":[]}');
INSERT INTO "events" VALUES(3,1798696031022,'boom',1,'language_chosen','{"language":"de"}');
INSERT INTO "events" VALUES(4,1798696031082,'tock',1,'arranged','{"bots":"greedy","fold":"hand","fuse":null,"seats":[{"person":null,"away":false,"heir":null},{"person":null,"away":false,"heir":null},{"person":null,"away":false,"heir":null},{"person":null,"away":false,"heir":null}]}');
INSERT INTO "events" VALUES(5,1798696031091,'tock',1,'arranged','{"bots":"greedy","fold":"hand","fuse":null,"seats":[{"person":["ana","bfd4b992a2d0"],"away":false,"heir":null},{"person":null,"away":false,"heir":null},{"person":null,"away":false,"heir":null},{"person":null,"away":false,"heir":null}]}');
INSERT INTO "events" VALUES(6,1798696031099,'tock',1,'arranged','{"bots":"greedy","fold":"hand","fuse":null,"seats":[{"person":["ana","bfd4b992a2d0"],"away":false,"heir":null},{"person":["jo","76bdd7f6851f"],"away":false,"heir":null},{"person":null,"away":false,"heir":null},{"person":null,"away":false,"heir":null}]}');
INSERT INTO "events" VALUES(7,1798696031107,'tock',1,'arranged','{"bots":"greedy","fold":"hand","fuse":null,"seats":[{"person":["ana","bfd4b992a2d0"],"away":false,"heir":null},{"person":["jo","76bdd7f6851f"],"away":false,"heir":null},{"person":null,"away":false,"heir":null},{"person":null,"away":false,"heir":null}]}');
INSERT INTO "events" VALUES(8,1798696031107,'tock',1,'dealt','{"hands":[["JOKER","A","7","6","3","10"],["7","5","K","10","5","5"],["K","9","5","4","Q","9"],["7","8","8","9","2","10"]]}');
INSERT INTO "events" VALUES(9,1798696031126,'tock',1,'offered','{"seat":2,"card":"4"}');
INSERT INTO "events" VALUES(10,1798696031139,'tock',1,'offered','{"seat":3,"card":"8"}');
INSERT INTO "events" VALUES(11,1798696031151,'tock',1,'offered','{"seat":0,"card":"3"}');
INSERT INTO "events" VALUES(12,1798696031163,'tock',1,'offered','{"seat":1,"card":"10"}');
INSERT INTO "events" VALUES(13,1798696031171,'tock',1,'played','{"seat":0,"card":"A","rank":"A","steps":[[0,"0!"]],"board":[["0!","home","home","home"],["home","home","home","home"],["home","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(14,1798696031179,'tock',1,'played','{"seat":1,"card":"K","rank":"K","steps":[[4,"16!"]],"board":[["0!","home","home","home"],["16!","home","home","home"],["home","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(15,1798696031192,'tock',1,'played','{"seat":2,"card":"K","rank":"K","steps":[[8,"32!"]],"board":[["0!","home","home","home"],["16!","home","home","home"],["32!","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(16,1798696031199,'tock',1,'folded','{"seat":3,"cards":["7","8","9","2","10","10"]}');
INSERT INTO "events" VALUES(17,1798696031213,'tock',1,'played','{"seat":0,"card":"JOKER","rank":"K","steps":[[0,"13"]],"board":[["13","home","home","home"],["16!","home","home","home"],["32!","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(18,1798696031224,'tock',1,'played','{"seat":1,"card":"5","rank":"5","steps":[[4,"21"]],"board":[["13","home","home","home"],["21","home","home","home"],["32!","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(19,1798696031238,'tock',1,'played','{"seat":2,"card":"Q","rank":"Q","steps":[[8,"44"]],"board":[["13","home","home","home"],["21","home","home","home"],["44","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(20,1798696031244,'tock',1,'played','{"seat":0,"card":"6","rank":"6","steps":[[0,"19"]],"board":[["19","home","home","home"],["21","home","home","home"],["44","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(21,1798696031282,'tock',1,'played','{"seat":1,"card":"7","rank":"7","steps":[[4,"22"],[4,"23"],[4,"24"],[4,"25"],[4,"26"],[4,"27"],[4,"28"]],"board":[["19","home","home","home"],["28","home","home","home"],["44","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(22,1798696031288,'tock',1,'played','{"seat":2,"card":"9","rank":"9","steps":[[8,"53"]],"board":[["19","home","home","home"],["28","home","home","home"],["53","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(23,1798696031298,'tock',1,'played','{"seat":0,"card":"4","rank":"4","steps":[[0,"15"]],"board":[["15","home","home","home"],["28","home","home","home"],["53","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(24,1798696031308,'tock',1,'played','{"seat":1,"card":"5","rank":"5","steps":[[4,"33"]],"board":[["15","home","home","home"],["33","home","home","home"],["53","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(25,1798696031322,'tock',1,'played','{"seat":2,"card":"9","rank":"9","steps":[[8,"62"]],"board":[["15","home","home","home"],["33","home","home","home"],["62","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(26,1798696031337,'tock',1,'played','{"seat":0,"card":"10","rank":"10","steps":[[0,"25"]],"board":[["25","home","home","home"],["33","home","home","home"],["62","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(27,1798696031344,'tock',1,'played','{"seat":1,"card":"5","rank":"5","steps":[[4,"38"]],"board":[["25","home","home","home"],["38","home","home","home"],["62","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(28,1798696031352,'tock',1,'played','{"seat":2,"card":"5","rank":"5","steps":[[8,"3"]],"board":[["25","home","home","home"],["38","home","home","home"],["3","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(29,1798696031376,'tock',1,'played','{"seat":0,"card":"7","rank":"7","steps":[[0,"26"],[0,"27"],[0,"28"],[0,"29"],[0,"30"],[0,"31"],[0,"32"]],"board":[["32","home","home","home"],["38","home","home","home"],["3","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(30,1798696031388,'tock',1,'played','{"seat":1,"card":"8","rank":"8","steps":[[4,"46"]],"board":[["32","home","home","home"],["46","home","home","home"],["3","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(31,1798696031396,'tock',1,'played','{"seat":2,"card":"3","rank":"3","steps":[[8,"6"]],"board":[["32","home","home","home"],["46","home","home","home"],["6","home","home","home"],["home","home","home","home"]]}');
INSERT INTO "events" VALUES(32,1798696031403,'tock',1,'dealt','{"hands":[["4","J","2","A","5"],["Q","6","9","K","7"],["J","2","JOKER","J","2"],["10","A","K","7","4"]]}');
INSERT INTO "events" VALUES(33,1798696031407,'tock',1,'offered','{"seat":0,"card":"4"}');
INSERT INTO "events" VALUES(34,1798696031418,'tock',1,'offered','{"seat":1,"card":"K"}');
INSERT INTO "events" VALUES(35,1798696031428,'tock',1,'offered','{"seat":2,"card":"2"}');
INSERT INTO "events" VALUES(36,1798696031440,'tock',1,'offered','{"seat":3,"card":"10"}');
INSERT INTO "events" VALUES(37,1798696031447,'tock',1,'played','{"seat":1,"card":"6","rank":"6","steps":[[4,"52"]],"board":[["32","home","home","home"],["52","home","home","home"],["6","home","home","home"],["home","home","home","home"]]}');
CREATE TABLE names (player TEXT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "names" VALUES('bfd4b992a2d0','Ana');
INSERT INTO "names" VALUES('76bdd7f6851f','Jürgen');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "notes" VALUES('game','{"value": "tock", "over": null}');
INSERT INTO "notes" VALUES('journal.edits','2');
CREATE TABLE seals (
    game          TEXT NOT NULL,
    game_id       INTEGER NOT NULL,
    rows_checksum INTEGER NOT NULL,
    played        INTEGER NOT NULL,
    date          TEXT,
    checksum      INTEGER NOT NULL,
    PRIMARY KEY (game, game_id)
) WITHOUT ROWID;
INSERT INTO "seals" VALUES('boom',1,1110576284,0,NULL,1216019517);
INSERT INTO "seals" VALUES('tock',1,2377707923,1,'2026-12-24',4261460942);
CREATE TABLE spare_names (key TEXT NOT NULL, value TEXT NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "spare_names" VALUES('bfd4b992a2d0','Ana',1090808224);
INSERT INTO "spare_names" VALUES('76bdd7f6851f','Jürgen',2610766105);
CREATE TABLE spare_notes (key TEXT NOT NULL, value TEXT NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "spare_notes" VALUES('game','{"value": "tock", "over": null}',2601453445);
INSERT INTO "spare_notes" VALUES('journal.edits','2',1469475614);
CREATE INDEX events_by_game ON events (game, game_id);
COMMIT;
PRAGMA application_id = 1651469571;
PRAGMA user_version = 3;
