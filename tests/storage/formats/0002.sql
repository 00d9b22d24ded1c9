BEGIN TRANSACTION;
CREATE TABLE actions (
	game_id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	player_id INTEGER, 
	kind TEXT NOT NULL, 
	text TEXT NOT NULL, 
	position TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (game_id, revision), 
	FOREIGN KEY(game_id) REFERENCES games (id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "actions" VALUES(1,2,1,'move','11-15','W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15',1800000002.0);
INSERT INTO "actions" VALUES(1,3,2,'move','22-18','B:W18,21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15',1800000003.0);
INSERT INTO "actions" VALUES(1,4,1,'move','9-13','W:W18,21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,12,13,15 liable=15',1800000006.0);
INSERT INTO "actions" VALUES(1,5,2,'force','9-13','B:W18,21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15 forced=1',1800000010.2000005);
INSERT INTO "actions" VALUES(1,6,1,'move','15x22','W:W21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,22',1800000017.0000007);
INSERT INTO "actions" VALUES(1,7,2,'end','resignation','W:W21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,22',1800000023.8000009);
INSERT INTO "actions" VALUES(3,2,1,'move','35-30','B:W30,K46:B5,28 liable=46',1800000044.2000015);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE attempts (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	puzzle TEXT NOT NULL, 
	ply INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE boards (
	game_id INTEGER NOT NULL, 
	chat TEXT NOT NULL, 
	style TEXT NOT NULL, 
	reachable BOOLEAN NOT NULL, 
	message TEXT, 
	revision INTEGER NOT NULL, 
	posted_at DOUBLE NOT NULL, 
	shown_at DOUBLE NOT NULL, 
	open BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (game_id, chat), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "boards" VALUES(1,'telegram::-1005000000001:','',1,'12',7,1800000023.8000009,1800000023.8000009,0);
INSERT INTO "boards" VALUES(2,'telegram::-1005000000001:','',1,'16',0,1800000034.0000012,1800000034.0000012,1);
INSERT INTO "boards" VALUES(3,'telegram::-1005000000001:','',1,'20',2,1800000044.2000015,1800000044.2000015,1);
CREATE TABLE entrants (
	tournament_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	seed INTEGER NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	absences INTEGER NOT NULL, 
	PRIMARY KEY (tournament_id, player_id), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE events (
	platform TEXT NOT NULL, 
	id TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (platform, id)
);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500000',1800000000.0);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500001',1800000000.0);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500002',1800000002.0);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500003',1800000003.4000003);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500004',1800000006.8000004);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500005',1800000010.2000005);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500006',1800000013.6000006);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500007',1800000017.0000007);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500008',1800000020.4000008);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500009',1800000023.8000009);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500010',1800000030.6000011);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500011',1800000034.0000012);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500012',1800000037.4000013);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500013',1800000040.8000014);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500014',1800000044.2000015);
INSERT INTO "events" VALUES('telegram','telegram:7000000001:500015',1800000047.6000016);
CREATE TABLE games (
	id INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	start TEXT NOT NULL, 
	state TEXT NOT NULL, 
	white_id INTEGER, 
	black_id INTEGER, 
	white_chat TEXT, 
	black_chat TEXT, 
	challenger INTEGER NOT NULL, 
	sides_chosen BOOLEAN NOT NULL, 
	invited_username TEXT NOT NULL, 
	code TEXT, 
	rematch_id INTEGER, 
	tournament_id INTEGER, 
	absent TEXT NOT NULL, 
	rated BOOLEAN NOT NULL, 
	rating_changes TEXT NOT NULL, 
	plans TEXT NOT NULL, 
	asks_takeback INTEGER, 
	time_control TEXT NOT NULL, 
	quick BOOLEAN NOT NULL, 
	white_bank DOUBLE NOT NULL, 
	black_bank DOUBLE NOT NULL, 
	clock_started DOUBLE, 
	refunds INTEGER NOT NULL, 
	paused BOOLEAN NOT NULL, 
	waits_on TEXT, 
	deadline DOUBLE, 
	warn_at DOUBLE, 
	created_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	queue_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(white_id) REFERENCES players (id), 
	FOREIGN KEY(black_id) REFERENCES players (id)
);
INSERT INTO "games" VALUES(1,'over',7,'english-huff','B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','{"position":"W:W21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,22","turns":3,"counts":{},"earlier":[],"last":[{"kind":"move","side":1,"text":"15x22","path":["15","22"],"taken":["18"],"missed":""}],"before_decline":null,"outcome":{"ending":"resignation","winner":1,"rule":""},"offer":null,"offers_made":0,"have_offered":[]}',2,1,'telegram::-1005000000001:','telegram::-1005000000001:',1,1,'',NULL,NULL,NULL,'[]',1,'[[1, 1500, 1662], [0, 1500, 1338]]','[[], []]',NULL,'5+3',1,298.59999990463257,297.60000014305115,NULL,0,0,NULL,NULL,NULL,1800000000.0,1800000023.8000009,NULL);
INSERT INTO "games" VALUES(2,'challenge',0,'pool','B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12','{"position":"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12","turns":0,"counts":{},"earlier":[],"last":[],"before_decline":null,"outcome":null,"offer":null,"offers_made":0,"have_offered":[]}',NULL,3,NULL,'telegram::-1005000000001:',1,0,'',NULL,NULL,NULL,'[]',1,'[]','[[], []]',NULL,'3d',0,0.0,0.0,1800000034.0000012,0,0,'telegram',1800604836.0000012,NULL,1800000034.0000012,NULL,NULL);
INSERT INTO "games" VALUES(3,'playing',2,'nigerian','W:W35,K46:B5,28','{"position":"B:W30,K46:B5,28 liable=46","turns":1,"counts":{"NO_CAPTURE_OR_CROWNING 25":1},"earlier":[],"last":[{"kind":"move","side":0,"text":"35-30","path":["35","30"],"taken":[],"missed":""}],"before_decline":{"position":"W:W35,K46:B5,28","turns":0,"counts":{},"earlier":[],"last":[],"before_decline":null,"outcome":null,"offer":null,"offers_made":0,"have_offered":[]},"outcome":null,"offer":0,"offers_made":1,"have_offered":[0]}',1,2,'telegram::-1005000000001:','telegram::-1005000000001:',0,1,'',NULL,NULL,NULL,'[]',0,'[]','[[], []]',NULL,'14d',0,0.0,0.0,1800000044.2000015,0,0,'telegram',1801209646.2000015,1801123246.2000015,1800000037.4000013,NULL,NULL);
CREATE TABLE imports (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id INTEGER NOT NULL, 
	chat TEXT NOT NULL, 
	name TEXT NOT NULL, 
	records INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE lost_time (
	platform TEXT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	PRIMARY KEY (platform)
);
CREATE TABLE messages (
	chat TEXT NOT NULL, 
	id TEXT NOT NULL, 
	game_id INTEGER NOT NULL, 
	offer TEXT, 
	number INTEGER NOT NULL, 
	open BOOLEAN NOT NULL, 
	asked_for BOOLEAN NOT NULL, 
	posted_at DOUBLE NOT NULL, 
	PRIMARY KEY (chat, id), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','2',1,NULL,0,0,0,1800000000.0);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','3',1,NULL,1,0,0,1800000001.0);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','5',1,NULL,2,0,0,1800000002.0);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','7',1,NULL,3,0,0,1800000003.4000003);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','9',1,'huff',4,0,0,1800000006.8000004);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','12',1,NULL,7,0,0,1800000023.8000009);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','16',2,NULL,0,0,0,1800000034.0000012);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','18',3,NULL,0,0,0,1800000037.4000013);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','19',3,NULL,1,0,0,1800000040.8000014);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','20',3,'huff',2,1,0,1800000044.2000015);
INSERT INTO "messages" VALUES('telegram::-1005000000001:','22',3,'draw',1,1,0,1800000047.6000016);
CREATE TABLE notices (
	player_id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	pinged BOOLEAN NOT NULL, 
	platform TEXT NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (player_id, game_id, kind), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "notices" VALUES(2,3,'challenge',0,1,'telegram',1800000067.4000013);
INSERT INTO "notices" VALUES(1,3,'turn',0,0,'telegram',1800000070.8000014);
INSERT INTO "notices" VALUES(2,3,'turn',1,0,'telegram',1800000344.2000015);
INSERT INTO "notices" VALUES(2,3,'draw_offer',1,1,'telegram',1800000077.6000016);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	platform TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	job TEXT NOT NULL, 
	cause TEXT, 
	queued_at DOUBLE NOT NULL
);
INSERT INTO "outbox" VALUES(3,'telegram','telegram::-1005000000001:','{"task":"delete","message":"2","emoji":""}',NULL,1800000001.0);
INSERT INTO "outbox" VALUES(5,'telegram','telegram::-1005000000001:','{"task":"delete","message":"3","emoji":""}',NULL,1800000002.0);
INSERT INTO "outbox" VALUES(7,'telegram','telegram::-1005000000001:','{"task":"delete","message":"5","emoji":""}',NULL,1800000003.4000003);
INSERT INTO "outbox" VALUES(9,'telegram','telegram::-1005000000001:','{"task":"add reaction","message":"9","emoji":"🔥"}',NULL,1800000006.8000004);
INSERT INTO "outbox" VALUES(10,'telegram','telegram::-1005000000001:','{"task":"delete","message":"7","emoji":""}',NULL,1800000006.8000004);
INSERT INTO "outbox" VALUES(11,'telegram','telegram::-1005000000001:','{"task":"remove reaction","message":"9","emoji":"🔥"}','telegram:7000000001:500005',1800000010.2000005);
INSERT INTO "outbox" VALUES(18,'telegram','telegram::-1005000000001:','{"task":"delete","message":"9","emoji":""}',NULL,1800000023.8000009);
INSERT INTO "outbox" VALUES(23,'telegram','telegram::-1005000000001:','{"task":"delete","message":"18","emoji":""}',NULL,1800000040.8000014);
INSERT INTO "outbox" VALUES(25,'telegram','telegram::-1005000000001:','{"task":"add reaction","message":"20","emoji":"🔥"}',NULL,1800000044.2000015);
INSERT INTO "outbox" VALUES(26,'telegram','telegram::-1005000000001:','{"task":"delete","message":"19","emoji":""}',NULL,1800000044.2000015);
INSERT INTO "outbox" VALUES(28,'telegram','telegram::-1005000000001:','{"task":"add reaction","message":"22","emoji":"🤝"}',NULL,1800000047.6000016);
INSERT INTO "outbox" VALUES(29,'telegram','telegram::-1005000000001:','{"task":"add reaction","message":"22","emoji":"👎"}',NULL,1800000047.6000016);
CREATE TABLE pairings (
	tournament_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	first INTEGER NOT NULL, 
	second INTEGER NOT NULL, 
	leg INTEGER NOT NULL, 
	score TEXT, 
	game_id INTEGER, 
	board INTEGER NOT NULL, 
	PRIMARY KEY (tournament_id, round, first, leg), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE platforms (
	name TEXT NOT NULL, 
	heard_at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "platforms" VALUES('telegram',1800000051.0000017);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	external_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	username TEXT NOT NULL, 
	preferences TEXT NOT NULL, 
	private_open BOOLEAN, 
	noticed_at DOUBLE NOT NULL, 
	away_until DOUBLE NOT NULL, 
	vacation_year INTEGER NOT NULL, 
	vacation_days INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "players" VALUES(1,'telegram','5000000003','Ada','','{}',NULL,0.0,1800172830.6000011,2027,2);
INSERT INTO "players" VALUES(2,'telegram','5000000002','Bola','','{}',NULL,0.0,0.0,0,0);
INSERT INTO "players" VALUES(3,'telegram','5000000009','Chidi','','{}',NULL,0.0,0.0,0,0);
CREATE TABLE queuers (
	queue_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	PRIMARY KEY (queue_id, position), 
	FOREIGN KEY(queue_id) REFERENCES queues (id), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE queues (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	chat TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	time_control TEXT NOT NULL, 
	casual BOOLEAN NOT NULL, 
	game_id INTEGER, 
	streak INTEGER NOT NULL, 
	postings INTEGER NOT NULL, 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE rankings (
	player_id INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	space TEXT NOT NULL, 
	established BOOLEAN NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (player_id, variant, space), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "rankings" VALUES(1,'english-huff','telegram:-1005000000001',0,1662.3108939062979);
INSERT INTO "rankings" VALUES(2,'english-huff','telegram:-1005000000001',0,1337.6891060937021);
CREATE TABLE ratings (
	player_id INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	rated_at DOUBLE NOT NULL, 
	PRIMARY KEY (player_id, variant), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES(1,'english-huff',1662.3108939062979,290.31896371798047,0.059999675372338142,1800000023.8000009);
INSERT INTO "ratings" VALUES(2,'english-huff',1337.6891060937021,290.31896371798047,0.059999675372338142,1800000023.8000009);
CREATE TABLE readings (
	import_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	title TEXT NOT NULL, 
	error TEXT NOT NULL, 
	play BLOB NOT NULL, 
	PRIMARY KEY (import_id, number, variant), 
	FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE
);
CREATE TABLE results (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	place TEXT NOT NULL, 
	opponent_id INTEGER NOT NULL, 
	game_id INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	score DOUBLE, 
	rated BOOLEAN NOT NULL, 
	old_rating INTEGER, 
	new_rating INTEGER, 
	ended_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(opponent_id) REFERENCES players (id), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "results" VALUES(1,2,'',1,1,'english-huff',0.0,1,1500,1338,1800000023.8000009);
INSERT INTO "results" VALUES(2,2,'telegram::-1005000000001:',1,1,'english-huff',0.0,1,1500,1338,1800000023.8000009);
INSERT INTO "results" VALUES(3,1,'',2,1,'english-huff',1.0,1,1500,1662,1800000023.8000009);
INSERT INTO "results" VALUES(4,1,'telegram::-1005000000001:',2,1,'english-huff',1.0,1,1500,1662,1800000023.8000009);
CREATE TABLE reviews (
	reference TEXT NOT NULL, 
	findings TEXT NOT NULL, 
	chart BLOB NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (reference)
);
CREATE TABLE rulings (
	id INTEGER NOT NULL, 
	tournament_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	act TEXT NOT NULL, 
	by_id INTEGER NOT NULL, 
	about_id INTEGER, 
	game_id INTEGER, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	FOREIGN KEY(by_id) REFERENCES players (id), 
	FOREIGN KEY(about_id) REFERENCES players (id), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE slots (
	chat TEXT NOT NULL, 
	name TEXT NOT NULL, 
	message TEXT NOT NULL, 
	PRIMARY KEY (chat, name)
);
CREATE TABLE solvers (
	player_id INTEGER NOT NULL, 
	attempt_id INTEGER, 
	streak INTEGER NOT NULL, 
	best_streak INTEGER NOT NULL, 
	days INTEGER NOT NULL, 
	last_day INTEGER NOT NULL, 
	asked_in TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	PRIMARY KEY (player_id), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(attempt_id) REFERENCES attempts (id)
);
CREATE TABLE spaces (
	"key" TEXT NOT NULL, 
	preferences TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE tallies (
	player_id INTEGER NOT NULL, 
	place TEXT NOT NULL, 
	opponent_id INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	wins INTEGER NOT NULL, 
	draws INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	PRIMARY KEY (player_id, place, opponent_id, variant), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tallies" VALUES(2,'',0,'english-huff',0,0,1);
INSERT INTO "tallies" VALUES(2,'',1,'english-huff',0,0,1);
INSERT INTO "tallies" VALUES(2,'telegram::-1005000000001:',0,'english-huff',0,0,1);
INSERT INTO "tallies" VALUES(2,'telegram::-1005000000001:',1,'english-huff',0,0,1);
INSERT INTO "tallies" VALUES(1,'',0,'english-huff',1,0,0);
INSERT INTO "tallies" VALUES(1,'',2,'english-huff',1,0,0);
INSERT INTO "tallies" VALUES(1,'telegram::-1005000000001:',0,'english-huff',1,0,0);
INSERT INTO "tallies" VALUES(1,'telegram::-1005000000001:',2,'english-huff',1,0,0);
CREATE TABLE tasks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	platform TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	details TEXT NOT NULL, 
	player_id INTEGER, 
	attempts INTEGER NOT NULL, 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE tournaments (
	id INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	chat TEXT NOT NULL, 
	organiser_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	format TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	time_control TEXT NOT NULL, 
	rounds INTEGER NOT NULL, 
	balloted BOOLEAN NOT NULL, 
	rated BOOLEAN NOT NULL, 
	stage TEXT NOT NULL, 
	starts_at DOUBLE, 
	created_at DOUBLE NOT NULL, 
	revision INTEGER NOT NULL, 
	in_hand BOOLEAN NOT NULL, 
	reserve TEXT NOT NULL, 
	zone TEXT DEFAULT 'UTC' NOT NULL, 
	postings INTEGER DEFAULT '0' NOT NULL, 
	changed_at DOUBLE, 
	PRIMARY KEY (id), 
	FOREIGN KEY(organiser_id) REFERENCES players (id)
);
CREATE UNIQUE INDEX players_by_external_id ON players (platform, external_id);
CREATE INDEX players_by_username ON players (platform, username);
CREATE INDEX outbox_by_chat ON outbox (chat, id);
CREATE INDEX events_by_time ON events (at);
CREATE INDEX reviews_by_age ON reviews (at);
CREATE INDEX games_by_pace ON games (waits_on, quick);
CREATE INDEX games_by_white ON games (white_id, status);
CREATE INDEX games_by_invited ON games (invited_username, waits_on) WHERE invited_username <> '';
CREATE INDEX games_by_black ON games (black_id, status);
CREATE INDEX games_by_deadline ON games (waits_on, deadline);
CREATE INDEX games_by_warning ON games (waits_on, warn_at);
CREATE UNIQUE INDEX games_by_code ON games (code);
CREATE INDEX imports_by_player ON imports (player_id, id);
CREATE INDEX attempts_by_player ON attempts (player_id, variant, kind);
CREATE INDEX rankings_by_space ON rankings (space, variant, established, value, player_id);
CREATE INDEX tournaments_by_chat ON tournaments (chat, id);
CREATE INDEX tournaments_by_stage ON tournaments (platform, stage);
CREATE INDEX boards_by_chat ON boards (chat, open, shown_at);
CREATE INDEX messages_by_game ON messages (game_id, open);
CREATE INDEX messages_by_time ON messages (chat, posted_at);
CREATE INDEX messages_by_offer ON messages (id, chat) WHERE offer IS NOT NULL;
CREATE INDEX notices_by_time ON notices (platform, due_at);
CREATE INDEX solvers_by_attempt ON solvers (attempt_id);
CREATE INDEX results_by_variant ON results (player_id, place, variant, rated, id);
CREATE INDEX results_by_place ON results (place, player_id, id);
CREATE INDEX results_by_opponent ON results (player_id, place, opponent_id, id);
CREATE INDEX queues_by_chat ON queues (chat);
CREATE INDEX queues_by_game ON queues (game_id);
CREATE INDEX entrants_by_player ON entrants (player_id);
CREATE UNIQUE INDEX pairings_by_game ON pairings (game_id);
CREATE INDEX pairings_by_score ON pairings (tournament_id, score);
CREATE INDEX rulings_by_tournament ON rulings (tournament_id, id);
CREATE INDEX queuers_by_player ON queuers (player_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',29);
COMMIT;
