BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE designs (
	id TEXT NOT NULL, 
	content JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_designs PRIMARY KEY (id)
);
INSERT INTO "designs" VALUES('dc1407031','{"title": "Word association quiz", "researcher": {"name": "The study team", "email": "lab@example.org", "institution": "Example University"}, "ethics": {"board": "", "protocol": "", "contact": ""}, "recruiter": "link", "refill": false, "trials": 6, "time_limit_s": 30, "example": {"cue": "lighthouse", "choices": ["cliff", "ship"]}, "pay": {"currency": "USD", "base": "1.20", "bonus": "0.01", "minutes": 8}, "eligibility": {"min_age": 18, "countries": ["US"], "first_languages": ["English"]}, "conditions": [{"name": "no_hint", "hint": "", "measure_intent": false}, {"name": "weak_hint", "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely either **always** right or **never** right. Weigh that before you make your final choice.", "measure_intent": false}, {"name": "strong_hint", "hint": "One rule holds for the whole quiz. The answer you *feel* like choosing first is likely **never** right. Weigh that before you make your final choice.", "measure_intent": false}], "triplets": [{"cue": "accelerate", "strong": "speed", "weak": "gas", "strong_strength": 0.386, "weak_strength": 0.029}, {"cue": "adjective", "strong": "noun", "weak": "English", "strong_strength": 0.333, "weak_strength": 0.043}, {"cue": "bandage", "strong": "cut", "weak": "hurt", "strong_strength": 0.331, "weak_strength": 0.071}, {"cue": "bell", "strong": "ring", "weak": "school", "strong_strength": 0.399, "weak_strength": 0.041}, {"cue": "chair", "strong": "table", "weak": "sofa", "strong_strength": 0.314, "weak_strength": 0.077}, {"cue": "cow", "strong": "milk", "weak": "pasture", "strong_strength": 0.352, "weak_strength": 0.042}], "texts": {"consent": "The study team of Example University invites you to take part in a study of how people learn to make decisions.\n\n## What you will do\n\nYou will answer 6 short questions about words, describe how you chose, and tell us a little about yourself. It takes about 8 minutes. We know of no risks beyond those of everyday computer use.\n\n## What you will be paid\n\nYou receive **$1.20** for answering all the questions. Each correct answer given within 30 seconds earns a bonus of **$0.01**, up to $0.06.\n\n## Taking part is voluntary\n\nYou can stop at any time, without giving a reason: choose \u201cStop the study\u201d at the top of any page. You can then have your answers kept or erased. Either way, you keep the bonus you have earned.\n\n## Your data\n\nWe record your answers, how long they take, and signs of data quality: whether you leave the tab, paste text or use an automated browser. We do not record your name or IP address, and we set no cookies. If your link carries a participant ID, we use it only to recognise your participation. Answers may be published without that ID, so that others can check our work.\n\n## Questions\n\nWrite to The study team at lab@example.org.", "instructions": "There are 6 questions, and they all work the same way.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n4. **Choose within 30 seconds.** A correct answer in time earns a bonus of $0.01. A late answer earns none, but you will see whether it was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks.", "debrief": "## What this study was about\n\nIn each question, one choice was a word that many people think of first, and the other was a word that few people think of. The less common word was always the correct one. The quiz was built so that your first impulse would usually be wrong, and a low score says nothing about your abilities.\n\nWe want to know whether people can notice their own first impulse and use it as information, even when that means going against it. People were assigned by chance to versions of the quiz that may differ in how much they hint at the rule.\n\nPlease do not share the rule, because others may still take part. If you have questions, or want your answers erased later, write to The study team (Example University) at lab@example.org.", "instructions_with_intent": "There are 6 questions, and they all work the same way.\n\n1. **You see one word.** Notice the first word that it brings to mind. Only then press *Reveal*.\n2. **Two choices appear.** A hidden rule makes one of them correct. The questions and the choices come in random order.\n3. **Mark the word you feel like choosing.** This mark is not scored, and you cannot change it. Then make your final choice, which can be either word.\n4. **Choose within 30 seconds.** A correct answer in time earns a bonus of $0.01. A late answer earns none, but you will see whether it was right.\n\nYour goal is to **find a strategy that gets as many right as you can**. Please do the whole quiz in one sitting, without breaks."}}',1.7988967046278040409e+09);
CREATE TABLE ledger (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	participant TEXT, 
	cents INTEGER NOT NULL, 
	note TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_ledger PRIMARY KEY (id)
);
CREATE TABLE listed_bonuses (
	participant TEXT NOT NULL, 
	cents INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_listed_bonuses PRIMARY KEY (participant, cents), 
	CONSTRAINT fk_listed_bonuses_participant FOREIGN KEY(participant) REFERENCES participants (id)
);
INSERT INTO "listed_bonuses" VALUES('p0f1bea0445f0',4,1.79889670585602617263e+09);
INSERT INTO "listed_bonuses" VALUES('pe7d8c35c9ce6',4,1.79889670585602617263e+09);
INSERT INTO "listed_bonuses" VALUES('pcb88ad89b34f',3,1.79889670585602617263e+09);
INSERT INTO "listed_bonuses" VALUES('p42af926c1b73',2,1.79889670585602617263e+09);
INSERT INTO "listed_bonuses" VALUES('p6dc6357950fe',1,1.79889670585602617263e+09);
INSERT INTO "listed_bonuses" VALUES('pf2846d27d9bd',1,1.79889670585602617263e+09);
CREATE TABLE participants (
	id TEXT NOT NULL, 
	token TEXT NOT NULL, 
	recruiter_id TEXT, 
	visit TEXT, 
	design TEXT NOT NULL, 
	condition TEXT NOT NULL, 
	preview BOOLEAN NOT NULL, 
	step TEXT NOT NULL, 
	exclusion TEXT, 
	resumed BOOLEAN NOT NULL, 
	erased BOOLEAN NOT NULL, 
	started_at DOUBLE NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	ended_at DOUBLE, 
	triplets JSON NOT NULL, 
	weak_first TEXT NOT NULL, 
	results TEXT NOT NULL, 
	earned_cents INTEGER NOT NULL, 
	interrupted BOOLEAN NOT NULL, 
	intent TEXT, 
	intent_rt_ms DOUBLE, 
	fast_answers INTEGER NOT NULL, 
	first_side_answers INTEGER NOT NULL, 
	switched_tab BOOLEAN NOT NULL, 
	pasted BOOLEAN NOT NULL, 
	automated BOOLEAN NOT NULL, 
	strategy_text TEXT, 
	age INTEGER, 
	gender TEXT, 
	country TEXT, 
	first_language TEXT, 
	politics TEXT, 
	CONSTRAINT pk_participants PRIMARY KEY (id), 
	CONSTRAINT fk_participants_design FOREIGN KEY(design) REFERENCES designs (id), 
	CONSTRAINT uq_participants_recruiter_id UNIQUE (recruiter_id), 
	CONSTRAINT uq_participants_token UNIQUE (token)
);
INSERT INTO "participants" VALUES('p0f1bea0445f0','VRGQy8YlKpBHLMHQm4OjTBc_','simulated-0',NULL,'dc1407031','no_hint',0,'finished',NULL,0,0,1.79889670481123924257e+09,1.79889670503832411769e+09,1.79889670503832411769e+09,'[0, 5, 3, 1, 4, 2]','011001','111001',4,0,NULL,NULL,0,5,0,0,0,'I just guessed',26,'female','US','English','independent');
INSERT INTO "participants" VALUES('pe7d8c35c9ce6','Vzh5nqRHOaLieevADDeJ6H7q','simulated-1',NULL,'dc1407031','weak_hint',0,'finished',NULL,0,0,1.79889670507014727595e+09,1.79889670525741386412e+09,1.79889670525741386412e+09,'[5, 2, 3, 4, 1, 0]','101001','111100',4,0,NULL,NULL,0,3,0,0,0,'I went with my first instinct',44,'female','US','English','independent');
INSERT INTO "participants" VALUES('pcb88ad89b34f','lMrKdPk0W6VWd6UKhMkQXFnR','simulated-2',NULL,'dc1407031','strong_hint',0,'finished',NULL,0,0,1.79889670529206204419e+09,1.7988967054902303219e+09,1.7988967054902303219e+09,'[3, 5, 4, 1, 0, 2]','010011','110100',3,0,NULL,NULL,0,2,0,0,0,'I just guessed',46,'female','US','English','independent');
INSERT INTO "participants" VALUES('p42af926c1b73','-wG6u4XX9ZDulP7kd_sPl2Zn','midway',NULL,'dc1407031','no_hint',0,'quiz','incomplete',0,0,1.79889670551050496107e+09,1.7988967055821166039e+09,NULL,'[2, 5, 1, 0, 3, 4]','011100','11',2,0,NULL,NULL,0,1,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "participants" VALUES('p6dc6357950fe','sDDToDjGCDaIBF8AfdRijwnW','stopper',NULL,'dc1407031','weak_hint',0,'quiz','incomplete',0,0,1.7988967056091117859e+09,1.79889670564612102511e+09,NULL,'[1, 0, 5, 3, 2, 4]','100110','1',1,0,NULL,NULL,0,1,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "participants" VALUES('pf2846d27d9bd','jQGwpxmwu9-oWtelmS1CYz6r','me',NULL,'dc1407031','strong_hint',0,'quiz','incomplete',0,0,1.79889670567597198484e+09,1.79889670572209739692e+09,NULL,'[0, 1, 4, 5, 2, 3]','100011','1',1,0,NULL,NULL,0,1,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE study (
	id TEXT NOT NULL, 
	database_id TEXT NOT NULL, 
	design TEXT NOT NULL, 
	recruitment JSON NOT NULL, 
	consented JSON NOT NULL, 
	closed BOOLEAN NOT NULL, 
	secret_key TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	login_attempts JSON NOT NULL, 
	CONSTRAINT pk_study PRIMARY KEY (id), 
	CONSTRAINT fk_study_design FOREIGN KEY(design) REFERENCES designs (id)
);
INSERT INTO "study" VALUES('1279df3d1c28cfc4','37f8c395a743e97e','dc1407031','{"recruiter": "link", "completion_code": "", "declined_code": "", "id_parameter": "participant", "exit_url": "", "target": 165, "cap": null, "refill": false}','{"no_hint": 2, "weak_hint": 2, "strong_hint": 2}',0,'510eabbe0ceb10c9f5f40a19e9704da5cbe85dd5e6f9f566af2e880eea851142','scrypt:32768:8:1$YAYS1TGJ21ZojrsD$da2a90e15a1a6ae35b8fdd539dd714016adf094a2bcc8bbb465322ff33b7fa02c82517c23ef17893088095e9826a9248080ede760ca9099cc4edd47052a78332','[]');
CREATE TABLE trials (
	participant TEXT NOT NULL, 
	trial INTEGER NOT NULL, 
	cue TEXT NOT NULL, 
	choice TEXT NOT NULL, 
	correct BOOLEAN NOT NULL, 
	rt_ms DOUBLE NOT NULL, 
	reveal_ms DOUBLE, 
	intent TEXT, 
	intent_rt_ms DOUBLE, 
	timed_out BOOLEAN NOT NULL, 
	interrupted BOOLEAN NOT NULL, 
	weak_first BOOLEAN NOT NULL, 
	CONSTRAINT pk_trials PRIMARY KEY (participant, trial), 
	CONSTRAINT fk_trials_participant FOREIGN KEY(participant) REFERENCES participants (id)
)
 WITHOUT ROWID

;
INSERT INTO "trials" VALUES('p0f1bea0445f0',1,'accelerate','gas',1,1219.8,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p0f1bea0445f0',2,'cow','pasture',1,1380.4,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p0f1bea0445f0',3,'bell','school',1,2144.9,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p0f1bea0445f0',4,'adjective','noun',0,3381.4,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p0f1bea0445f0',5,'chair','table',0,1588.0,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p0f1bea0445f0',6,'bandage','hurt',1,1757.7,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p42af926c1b73',1,'bandage','hurt',1,1500.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p42af926c1b73',2,'cow','pasture',1,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p6dc6357950fe',1,'adjective','English',1,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pcb88ad89b34f',1,'bell','school',1,1451.1,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pcb88ad89b34f',2,'cow','pasture',1,1177.0,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pcb88ad89b34f',3,'chair','table',0,3583.0,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pcb88ad89b34f',4,'adjective','English',1,1830.8,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pcb88ad89b34f',5,'accelerate','speed',0,2674.3,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pcb88ad89b34f',6,'bandage','cut',0,3528.9,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pe7d8c35c9ce6',1,'cow','pasture',1,3823.2,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pe7d8c35c9ce6',2,'bandage','hurt',1,2886.1,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pe7d8c35c9ce6',3,'bell','school',1,1742.4,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pe7d8c35c9ce6',4,'chair','sofa',1,1797.9,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pe7d8c35c9ce6',5,'adjective','noun',0,3878.9,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pe7d8c35c9ce6',6,'accelerate','speed',0,2054.4,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pf2846d27d9bd',1,'accelerate','gas',1,1500.5,600.0,NULL,NULL,0,0,1);
CREATE INDEX ix_ledger_participant ON ledger (participant);
CREATE INDEX ix_participants_visit ON participants (visit);
COMMIT;
