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
INSERT INTO "ledger" VALUES('cb5ac34bf155351f','payment','p0f1bea0445f0',4,'',1.79889670617520260813e+09);
INSERT INTO "ledger" VALUES('9dec857a561b6e17','payment','pe7d8c35c9ce6',4,'',1.79889670617618131634e+09);
INSERT INTO "ledger" VALUES('df4972900ea5afac','payment','pcb88ad89b34f',3,'',1.79889670617646050447e+09);
INSERT INTO "ledger" VALUES('0f0f1c0ba1732bbe','payment','p42af926c1b73',2,'',1.79889670617672848707e+09);
INSERT INTO "ledger" VALUES('8b43189b45c4da76','payment','p6dc6357950fe',1,'',1.79889670617694950099e+09);
INSERT INTO "ledger" VALUES('1f9cb1163038706d','payment','pf2846d27d9bd',1,'',1.79889670617714858059e+09);
CREATE TABLE listed_bonuses (
	participant TEXT NOT NULL, 
	cents INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT pk_listed_bonuses PRIMARY KEY (participant, cents), 
	CONSTRAINT fk_listed_bonuses_participant FOREIGN KEY(participant) REFERENCES participants (id)
);
INSERT INTO "listed_bonuses" VALUES('p42af926c1b73',1,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('pcaee3d5bdf88',4,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('p744d744636cf',4,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('p6ea7891ada4c',2,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('pf4ffce8919c2',4,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('p2d09f7e69027',6,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('pa378dafde575',3,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('pb6a5023088c5',5,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('p4485036be373',4,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('pbc8dcbaf46ad',4,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('pb91699766c20',1,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('p651f731cc1e5',5,1.79889670929392671587e+09);
INSERT INTO "listed_bonuses" VALUES('pbbe5a7c3d291',3,1.79889670929392671587e+09);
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
INSERT INTO "participants" VALUES('p42af926c1b73','-wG6u4XX9ZDulP7kd_sPl2Zn','midway',NULL,'dc1407031','no_hint',0,'quiz','incomplete',1,0,1.79889670551050496107e+09,1.79889670933415031428e+09,NULL,'[2, 5, 1, 0, 3, 4]','011100','1111',4,0,NULL,NULL,0,3,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "participants" VALUES('p6dc6357950fe','sDDToDjGCDaIBF8AfdRijwnW','stopper',NULL,'dc1407031','weak_hint',0,'quiz','withdrawn',0,0,1.7988967056091117859e+09,1.79889670564612102511e+09,1.79889670623654103279e+09,'[1, 0, 5, 3, 2, 4]','100110','1',1,0,NULL,NULL,0,1,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "participants" VALUES('pf2846d27d9bd','jQGwpxmwu9-oWtelmS1CYz6r',NULL,NULL,'dc1407031','strong_hint',1,'quiz','preview',0,0,1.79889670567597198484e+09,1.79889670572209739692e+09,NULL,'[0, 1, 4, 5, 2, 3]','100011','1',1,0,NULL,NULL,0,1,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "participants" VALUES('pcaee3d5bdf88','EyaBGi4BEz2kZZsv13Jbzb66','simulated-3',NULL,'dc1407031','strong_hint',0,'finished',NULL,0,0,1.79889670638653588292e+09,1.7988967065866994858e+09,1.7988967065866994858e+09,'[0, 5, 4, 3, 1, 2]','011001','111100',4,0,NULL,NULL,0,3,0,0,0,'I just guessed',32,'female','US','English','independent');
INSERT INTO "participants" VALUES('p744d744636cf','RHzXjMj1W56ZQ3CEgyuUJS7c','simulated-4',NULL,'dc1407031','no_hint',0,'finished',NULL,0,0,1.79889670661512470241e+09,1.79889670681461739543e+09,1.79889670681461739543e+09,'[1, 4, 0, 3, 2, 5]','011100','101110',4,0,NULL,NULL,0,3,0,0,0,'I went with my first instinct',57,'female','US','English','independent');
INSERT INTO "participants" VALUES('p6ea7891ada4c','gvpZiIi6wvzfuEEgWyvCYFGB','simulated-5',NULL,'dc1407031','strong_hint',0,'finished',NULL,0,0,1.79889670684152507777e+09,1.79889670703789544109e+09,1.79889670703789544109e+09,'[2, 5, 4, 1, 3, 0]','101010','011000',2,0,NULL,NULL,0,3,0,0,0,'I went with my first instinct',40,'female','US','English','independent');
INSERT INTO "participants" VALUES('pf4ffce8919c2','ji9UzZeo8OMec7jA1dFfemDM','simulated-6',NULL,'dc1407031','weak_hint',0,'finished',NULL,0,0,1.79889670706431746482e+09,1.7988967072764396667e+09,1.7988967072764396667e+09,'[1, 5, 4, 2, 3, 0]','111000','010111',4,0,NULL,NULL,0,1,0,0,0,'I went with my first instinct',56,'female','US','English','independent');
INSERT INTO "participants" VALUES('p2d09f7e69027','Aq4Q6EZBzw0cztGhYABX_DOE','simulated-7',NULL,'dc1407031','weak_hint',0,'finished',NULL,0,0,1.79889670730650353433e+09,1.7988967075141475201e+09,1.7988967075141475201e+09,'[0, 3, 1, 5, 2, 4]','010101','111111',6,0,NULL,NULL,0,3,0,0,0,'I just guessed',58,'female','US','English','independent');
INSERT INTO "participants" VALUES('pa378dafde575','fy5mjx1fi2U9NFMon5eZkfHZ','simulated-8',NULL,'dc1407031','no_hint',0,'finished',NULL,0,0,1.79889670753420901293e+09,1.79889670774607133866e+09,1.79889670774607133866e+09,'[2, 1, 3, 5, 4, 0]','011010','011100',3,0,NULL,NULL,0,4,0,0,0,'I just guessed',48,'female','US','English','independent');
INSERT INTO "participants" VALUES('pb6a5023088c5','T_nrHNKaepEMTUeBxLpbtYJh','simulated-9',NULL,'dc1407031','strong_hint',0,'finished',NULL,0,0,1.79889670777869200711e+09,1.79889670798337602619e+09,1.79889670798337602619e+09,'[4, 2, 3, 0, 1, 5]','010101','110111',5,0,NULL,NULL,0,4,0,0,0,'I went with my first instinct',29,'female','US','English','independent');
INSERT INTO "participants" VALUES('p4485036be373','W6OetUXk0aQtzy2RRh8bLCow','simulated-10',NULL,'dc1407031','no_hint',0,'finished',NULL,0,0,1.79889670800085210797e+09,1.79889670822230410577e+09,1.79889670822230410577e+09,'[0, 5, 1, 2, 3, 4]','100101','111001',4,0,NULL,NULL,0,3,0,0,0,'I just guessed',41,'female','US','English','independent');
INSERT INTO "participants" VALUES('pbc8dcbaf46ad','Ov9rHDg0bSIQaBK2krO--dam','simulated-11',NULL,'dc1407031','strong_hint',0,'finished',NULL,0,0,1.79889670824830627442e+09,1.7988967084404737949e+09,1.7988967084404737949e+09,'[1, 4, 0, 3, 5, 2]','101001','101011',4,0,NULL,NULL,0,5,0,0,0,'I went with my first instinct',60,'female','US','English','independent');
INSERT INTO "participants" VALUES('pb91699766c20','HrR0Po8uZ6RdC_nNxsZbPHf0','simulated-12',NULL,'dc1407031','weak_hint',0,'finished',NULL,0,0,1.79889670847095417974e+09,1.79889670867578268056e+09,1.79889670867578268056e+09,'[5, 3, 4, 2, 1, 0]','100110','000100',1,0,NULL,NULL,0,4,0,0,0,'I just guessed',20,'female','US','English','independent');
INSERT INTO "participants" VALUES('p651f731cc1e5','FBQ22A9BE59orIXbDgKYWPI5','simulated-13',NULL,'dc1407031','no_hint',0,'finished',NULL,0,0,1.79889670870244812962e+09,1.79889670892100667952e+09,1.79889670892100667952e+09,'[4, 5, 2, 1, 3, 0]','001011','101111',5,0,NULL,NULL,0,4,0,0,0,'I picked the longer word',53,'female','US','English','independent');
INSERT INTO "participants" VALUES('pbbe5a7c3d291','_ckkerGz4nOKVn60t6Ad6WPJ','simulated-14',NULL,'dc1407031','weak_hint',0,'finished',NULL,0,0,1.79889670895444512364e+09,1.79889670915202021595e+09,1.79889670915202021595e+09,'[5, 1, 4, 2, 3, 0]','101100','101010',3,0,NULL,NULL,0,4,0,0,0,'I went with my first instinct',24,'female','US','English','independent');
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
INSERT INTO "study" VALUES('1279df3d1c28cfc4','37f8c395a743e97e','dc1407031','{"recruiter": "link", "completion_code": "", "declined_code": "", "id_parameter": "participant", "exit_url": "", "target": 165, "cap": null, "refill": false}','{"no_hint": 6, "weak_hint": 6, "strong_hint": 5}',0,'510eabbe0ceb10c9f5f40a19e9704da5cbe85dd5e6f9f566af2e880eea851142','scrypt:32768:8:1$YAYS1TGJ21ZojrsD$da2a90e15a1a6ae35b8fdd539dd714016adf094a2bcc8bbb465322ff33b7fa02c82517c23ef17893088095e9826a9248080ede760ca9099cc4edd47052a78332','[]');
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
INSERT INTO "trials" VALUES('p2d09f7e69027',1,'accelerate','gas',1,1038.9,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p2d09f7e69027',2,'bell','school',1,3329.6,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p2d09f7e69027',3,'adjective','English',1,1800.0,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p2d09f7e69027',4,'cow','pasture',1,3943.4,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p2d09f7e69027',5,'bandage','hurt',1,1544.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p2d09f7e69027',6,'chair','sofa',1,1071.3,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p42af926c1b73',1,'bandage','hurt',1,1500.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p42af926c1b73',2,'cow','pasture',1,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p42af926c1b73',3,'adjective','English',1,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p42af926c1b73',4,'accelerate','gas',1,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p4485036be373',1,'accelerate','gas',1,3662.2,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p4485036be373',2,'cow','pasture',1,1262.3,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p4485036be373',3,'adjective','English',1,3884.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p4485036be373',4,'bandage','cut',0,3599.8,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p4485036be373',5,'bell','ring',0,1025.6,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p4485036be373',6,'chair','sofa',1,2233.3,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p651f731cc1e5',1,'chair','sofa',1,1385.9,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p651f731cc1e5',2,'cow','milk',0,1697.8,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p651f731cc1e5',3,'bandage','hurt',1,3286.3,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p651f731cc1e5',4,'adjective','English',1,1589.2,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p651f731cc1e5',5,'bell','school',1,3848.0,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p651f731cc1e5',6,'accelerate','gas',1,2785.7,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p6dc6357950fe',1,'adjective','English',1,1500.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p6ea7891ada4c',1,'bandage','cut',0,1636.0,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p6ea7891ada4c',2,'cow','pasture',1,1450.4,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p6ea7891ada4c',3,'chair','sofa',1,1032.7,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p6ea7891ada4c',4,'adjective','noun',0,3677.4,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p6ea7891ada4c',5,'bell','ring',0,3178.1,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p6ea7891ada4c',6,'accelerate','speed',0,956.4,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p744d744636cf',1,'adjective','English',1,3731.9,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p744d744636cf',2,'chair','table',0,2267.6,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p744d744636cf',3,'accelerate','gas',1,2251.4,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p744d744636cf',4,'bell','school',1,2866.7,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('p744d744636cf',5,'bandage','hurt',1,1903.0,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('p744d744636cf',6,'cow','milk',0,3095.3,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pa378dafde575',1,'bandage','cut',0,1363.9,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pa378dafde575',2,'adjective','English',1,2421.1,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pa378dafde575',3,'bell','school',1,3992.7,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pa378dafde575',4,'cow','pasture',1,2540.6,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pa378dafde575',5,'chair','table',0,2168.9,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pa378dafde575',6,'accelerate','speed',0,2381.1,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pb6a5023088c5',1,'chair','sofa',1,1014.3,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pb6a5023088c5',2,'bandage','hurt',1,1670.6,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pb6a5023088c5',3,'bell','ring',0,3476.2,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pb6a5023088c5',4,'accelerate','gas',1,998.1,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pb6a5023088c5',5,'adjective','English',1,1651.4,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pb6a5023088c5',6,'cow','pasture',1,1617.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pb91699766c20',1,'cow','milk',0,1038.1,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pb91699766c20',2,'bell','ring',0,1295.7,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pb91699766c20',3,'chair','table',0,2968.3,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pb91699766c20',4,'bandage','hurt',1,1418.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pb91699766c20',5,'adjective','noun',0,2664.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pb91699766c20',6,'accelerate','speed',0,3775.2,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pbbe5a7c3d291',1,'cow','pasture',1,1144.9,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pbbe5a7c3d291',2,'adjective','noun',0,1250.0,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pbbe5a7c3d291',3,'chair','sofa',1,1696.5,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pbbe5a7c3d291',4,'bandage','cut',0,1028.3,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pbbe5a7c3d291',5,'bell','school',1,3625.1,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pbbe5a7c3d291',6,'accelerate','speed',0,1820.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pbc8dcbaf46ad',1,'adjective','English',1,2360.8,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pbc8dcbaf46ad',2,'chair','table',0,1876.6,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pbc8dcbaf46ad',3,'accelerate','gas',1,1567.2,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pbc8dcbaf46ad',4,'bell','ring',0,3383.4,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pbc8dcbaf46ad',5,'cow','pasture',1,2115.8,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pbc8dcbaf46ad',6,'bandage','hurt',1,3561.7,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pcaee3d5bdf88',1,'accelerate','gas',1,1793.4,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pcaee3d5bdf88',2,'cow','pasture',1,1623.0,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pcaee3d5bdf88',3,'chair','sofa',1,3371.9,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pcaee3d5bdf88',4,'bell','school',1,2334.3,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pcaee3d5bdf88',5,'adjective','noun',0,2508.5,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pcaee3d5bdf88',6,'bandage','cut',0,3072.7,600.0,NULL,NULL,0,0,1);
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
INSERT INTO "trials" VALUES('pf4ffce8919c2',1,'adjective','noun',0,3303.2,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pf4ffce8919c2',2,'cow','pasture',1,3824.3,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pf4ffce8919c2',3,'chair','table',0,3435.6,600.0,NULL,NULL,0,0,1);
INSERT INTO "trials" VALUES('pf4ffce8919c2',4,'bandage','hurt',1,1493.4,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pf4ffce8919c2',5,'bell','school',1,1323.0,600.0,NULL,NULL,0,0,0);
INSERT INTO "trials" VALUES('pf4ffce8919c2',6,'accelerate','gas',1,3881.6,600.0,NULL,NULL,0,0,0);
CREATE INDEX ix_ledger_participant ON ledger (participant);
CREATE INDEX ix_participants_visit ON participants (visit);
COMMIT;
